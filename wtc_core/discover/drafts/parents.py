"""A handful of themes over the drafted classes."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from wtc_core.discover.drafts import word_lists
from wtc_core.discover.drafts.naming import OPINIONS, Namer
from wtc_core.discover.drafts.vocabulary import Vocabulary

OTHER_TOPICS = "Other topics"
_MOST_THEMES = 8
_CLASSES_PER_THEME = 3
_UNRELATED = 0.3
_NEARLY = 0.6
_KINDRED = 0.22


def themes_of(groups: list[np.ndarray], vocabulary: Vocabulary, namer: Namer, language: str, beside: int) -> list[str]:
    """For each class, the weightiest first, which will stand `beside` so many others. A few need no themes."""
    count = min(_MOST_THEMES, (len(groups) + beside) // _CLASSES_PER_THEME)
    if count < 2:
        return [""] * len(groups)
    if language == "en":
        return _nearest_headings(groups, vocabulary, count)
    if len(groups) < 2 * _CLASSES_PER_THEME:
        return [""] * len(groups)
    centres = np.array([vocabulary.centre(terms) for terms in groups])
    numbers = fcluster(linkage(centres, "ward"), min(count, len(groups) // _CLASSES_PER_THEME), "maxclust")
    names = {
        number: namer.of_several([groups[k] for k in np.flatnonzero(numbers == number)]) for number in set(numbers)
    }
    return [names[number] for number in numbers]


def _nearest_headings(groups: list[np.ndarray], vocabulary: Vocabulary, count: int) -> list[str]:
    """The headings are chosen one by one, each to bring the classes as much nearer to one as it can."""
    listed = list(word_lists.HEADINGS.values())
    likeness = vocabulary.own @ vocabulary.embed([word for words in listed for word in words]).T
    nearest = np.maximum.reduceat(likeness, np.cumsum([0, *map(len, listed[:-1])]), 1)
    fits = np.array([np.average(nearest[terms], 0, vocabulary.weights[terms]) for terms in groups])
    is_opinion = np.isin([vocabulary.kinds[terms[0]] for terms in groups], list(OPINIONS))
    themes, best = np.full(len(groups), OTHER_TOPICS, object), np.full(len(groups), _UNRELATED)
    # Better no theme than one that is far from the class's own.
    fits[is_opinion[:, None] | (fits < _NEARLY * fits.max(1, keepdims=True))] = 0
    sizes = np.sqrt([vocabulary.weights[terms].sum() for terms in groups])
    for _ in range(count):
        chosen = (sizes @ np.sqrt((fits - best[:, None]).clip(0))).argmax()
        themes[fits[:, chosen] > best] = list(word_lists.HEADINGS)[chosen]
        best = np.maximum(best, fits[:, chosen])
    # “Sushi” is near no heading's words, but is spoken of as “Fish” is.
    centres, is_placed = np.array([vocabulary.centre(terms) for terms in groups]), best > _UNRELATED
    kinship = centres @ centres.T * is_placed
    has_kin = ~is_placed & (kinship.max(1) > _KINDRED) & (fits.max(1) < 2 * _UNRELATED)
    themes[has_kin] = themes[kinship.argmax(1)[has_kin]]
    themes[is_opinion] = "Overall opinion"
    return themes.tolist()
