"""What the texts suggest: words for each class, and topics that could be classes."""

from dataclasses import dataclass
from html import escape

import numpy as np
import streamlit as st

from pages.components.actions import safely
from pages.components.widgets import hint, quote
from wtc_core.discover.suggestions import StrayWord, Suggestion, stray_words, suggest_words
from wtc_core.discover.themes import Theme, find_themes
from wtc_core.project.codebook import Codebook
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.words.index import WordIndex

IDEAS_TAB = "New classes"


@dataclass(frozen=True)
class Advice:
    suggestions: list[Suggestion]
    strays: list[StrayWord]


def word_advice(question: Question, book: Codebook, index: WordIndex) -> dict[int, Advice]:
    labels = question.labels()
    key = question.derived.word_index_path(), book.version, labels and labels.run.id
    return _advice(str(key), question, book, index, labels)


def class_ideas(question: Question, book: Codebook, index: WordIndex) -> None:
    labels = question.labels()
    settings = labels.run.settings if labels else question.choices.settings()
    embeddings = question.derived.embeddings(settings)
    if embeddings is None:
        hint("Topics found in your texts will appear here as soon as the texts are read.")
        return
    if labels is None:
        hint("Topics found in your texts. Add the ones that you want as classes.")
    else:
        hint("Topics among the texts that fit your classes least.")
    key = f"{question.derived.word_index_path()} {labels and labels.run.id}"
    themes = [t for t in _themes(key, question, index, embeddings, labels) if book.find(t.name) is None]
    if not themes:
        hint("There is no clear topic left to add.")
    texts = question.rows().texts
    with st.container(height=430 if book.ids else "content", border=False, gap="xsmall"):
        for theme in themes:
            with st.container(border=True, gap="xsmall"):
                with st.container(horizontal=True, vertical_alignment="center", wrap=False):
                    words, size = escape(", ".join(theme.words)), f"about {theme.texts:,} texts"
                    st.html(f'<span class="tag">{words}</span><span class="hint beside">{size}</span>')
                    st.button("Add", f"theme {theme.name}", on_click=_add, args=[question, theme], size="small")
                examples = [texts[row] for row in theme.example_rows[:2]]
                st.html("".join(quote(text, theme.words, index.language, 140) for text in examples))


@safely
def _add(question: Question, theme: Theme) -> None:
    question.classes.add(theme.name, theme.words)
    st.session_state["tab"] = IDEAS_TAB  # the first class brings the tabs, and more topics may be wanted


@st.cache_resource(max_entries=8, show_spinner=False)
def _advice(
    key: object, _question: Question, _book: Codebook, _index: WordIndex, _labels: Labels | None
) -> dict[int, Advice]:
    predictions = _labels.raw if _labels else None
    suggested = suggest_words(_index, _question.rows().texts, _book.classes, predictions)
    strays = stray_words(_index, _book.classes, predictions) if predictions else []
    # A word that was added since the run has had no chance to draw its texts.
    trained = _labels.run.codebook.by_id if _labels else {}
    return {
        class_id: Advice(
            suggestions,
            [
                s
                for s in strays
                if s.class_name == each.name and class_id in trained and s.word in trained[class_id].words
            ],
        )
        for (class_id, each), suggestions in zip(_book.by_id.items(), suggested, strict=True)
    }


@st.cache_resource(max_entries=8, show_spinner="Looking for topics…")
def _themes(
    key: object, _question: Question, _index: WordIndex, _embeddings: np.ndarray, _labels: Labels | None
) -> list[Theme]:
    rows = _labels.poorly_fitting_rows() if _labels else None
    return find_themes(_index, _question.rows().texts, _embeddings, rows)
