"""What the words find: totals, example texts, and texts that several classes claim."""

import numpy as np
import streamlit as st

from pages.components.classes import Palette, listed
from pages.components.widgets import counted, hint, quote
from wtc_core.discover.sampling import at_most
from wtc_core.project.codebook import Codebook
from wtc_core.project.question import Question
from wtc_core.words.coverage import Coverage
from wtc_core.words.index import WordIndex
from wtc_core.words.spelling import with_forms

_EXAMPLES = 15
_HEIGHT = 300


def coverage_summary(coverage: Coverage, truth: np.ndarray | None) -> None:
    with st.container(horizontal=True):
        st.metric(
            "Texts with a word",
            f"{coverage.matched / max(coverage.texts, 1):.0%}",
            help=f"{coverage.matched:,} of {coverage.texts:,}. The others are labelled by their meaning.",
        )
        st.metric("In several classes", f"{len(coverage.contested_rows):,}", help="See them under Overlaps.")
        if coverage.right is not None and truth is not None:
            share = f"{coverage.right / np.count_nonzero(truth.any(1)):.0%}"
            st.metric("With a right word", share, help="Texts that hold a word of their known class.")
    if unused := coverage.unused_words:
        named = ", ".join(f"“{word}”" for word in unused[:2]) + " and more" * bool(unused[2:])
        hint(f"{counted(len(unused), 'word')} never found: {named}. The meaning still counts.")


def matching_texts(question: Question, book: Codebook, index: WordIndex) -> None:
    names = listed(book, {class_id: each.name for class_id, each in book.by_id.items()})
    classes = with_forms(book.classes, index)
    with st.container(horizontal=True, gap="xsmall"):
        class_id = st.selectbox("Examples of", names, 0, names.__getitem__, "examples of", label_visibility="collapsed")
        chosen = classes[book.ids.index(class_id)]
        word = st.selectbox("Word", chosen.terms, None, placeholder="All its words", label_visibility="collapsed")
    words = [word] if word else chosen.terms
    if not words:
        hint("Give this class a few words, and the texts that hold them appear here.")
        return
    rows = np.unique(np.concatenate([np.empty(0, int), *(index.find(each).rows for each in words)]))
    rows = np.setdiff1d(rows, index.ruled_out([chosen]).nonzero()[0])
    if not len(rows):
        hint("No text holds these words. The class can still be learnt from what they mean.")
        return
    texts = question.rows().texts
    examples = dict.fromkeys(texts[row] for row in at_most(rows, _EXAMPLES))
    st.container(height=_HEIGHT, border=False).html("".join(quote(t, words, index.language) for t in examples))


def overlapping_texts(question: Question, book: Codebook, index: WordIndex, coverage: Coverage) -> None:
    if not len(coverage.contested_rows):
        hint("No text holds words of more than one class.")
        return
    hint(f"{counted(len(coverage.contested_rows), 'text')} with words of several classes. A few are normal.")
    by_id = dict(zip(book.ids, with_forms(book.classes, index), strict=True))
    texts, counts, parts = question.rows().texts, index.class_counts(list(by_id.values())), []
    palette = Palette(book)
    for row in at_most(coverage.contested_rows, _EXAMPLES):
        claimants = [book.ids[column] for column in counts[[row]].indices]
        parts.append(f'<p class="tags">{"".join(palette.tag(book.by_id[i].name, i) for i in claimants)}</p>')
        parts.append(quote(texts[row], [w for i in claimants for w in by_id[i].terms], index.language))
    st.container(height=_HEIGHT, border=False).html("".join(parts))
