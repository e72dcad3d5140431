"""What sets each class's texts apart, worked out once for the clouds and the explanations."""

import streamlit as st

from wtc_core.discover.sampling import rows_by_class
from wtc_core.discover.telling import Contrast
from wtc_core.project.labels import Labels
from wtc_core.words.index import WordIndex


def class_contrast(labels: Labels, index: WordIndex) -> Contrast:
    """Of the model's own labels, so a correction does not make it stale."""
    run, labelled = labels.run, int(labels.is_labelled.sum())
    return _contrast(f"{run.folder} {run.created} {labels.class_ids} {labelled} {len(index.tokens)}", labels, index)


@st.cache_resource(max_entries=2, show_spinner=False)
def _contrast(key: str, _labels: Labels, _index: WordIndex) -> Contrast:
    return Contrast(_index, rows_by_class(_labels.raw.chosen))
