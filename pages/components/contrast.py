"""What sets each class's texts apart, worked out once for the clouds and the explanations."""

from functools import lru_cache

from wtc_core.discover.sampling import rows_by_class
from wtc_core.discover.telling import Contrast
from wtc_core.project.labels import Labels
from wtc_core.words.index import WordIndex


@lru_cache(maxsize=2)
def class_contrast(labels: Labels, index: WordIndex) -> Contrast:
    return Contrast(index, rows_by_class(labels.final.chosen))
