"""What the texts say of each class's words: some to add, and some that stray."""

from dataclasses import dataclass

import streamlit as st

from wtc_core.discover.suggestions import StrayWord, Suggestion, stray_words, suggest_words
from wtc_core.project.codebook import Codebook
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.words.index import WordIndex


@dataclass(frozen=True)
class Advice:
    suggestions: list[Suggestion]
    strays: list[StrayWord]


def word_advice(question: Question, book: Codebook, index: WordIndex) -> dict[int, Advice]:
    labels = question.labels()
    key = question.derived.word_index_path(), book.version, labels and labels.run.id
    return _advice(str(key), question, book, index, labels)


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
