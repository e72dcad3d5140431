"""The card on which a person answers one text after another, by mouse or keyboard."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import streamlit as st

from pages.components.actions import tell
from pages.components.classes import NO_THEME, SENTIMENT_SIGNS, Palette, by_theme
from pages.components.corrections import answer_names
from pages.components.sources import component_sources
from pages.components.text_list import label_passages
from pages.components.widgets import quote
from wtc_core.errors import WTCError
from wtc_core.figures.finding_figures import TONE_COLOURS
from wtc_core.labels.sentiment import Sentiment
from wtc_core.project.answers import Answer, Answers
from wtc_core.project.codebook import OTHER, Codebook
from wtc_core.project.database import ConflictError
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question

_TEXTS_AHEAD = 40
_LIKELIEST = 5
_LEAST_CHANCE = 0.005
_LONGEST_TEXT = 20_000
_SOURCES = component_sources(__file__)
_Sent = dict[str, int]  # sentiments by class id, as the browser has them


@dataclass
class CardState:
    """What the app remembers of the answers given on one card."""

    saved: dict[str, int] = field(default_factory=dict)  # answers received, by the browser's id for its card
    skipped: set[int] = field(default_factory=set)


def card_state(key: str) -> CardState:
    return st.session_state.setdefault(f"{key}-state", CardState())


def queue_card(question: Question, labels: Labels, rows: Sequence[int], key: str) -> None:
    """Offers `rows` in order, each with the model's guess, and saves the answers as corrections."""
    texts, several, ahead = question.rows().texts, labels.several, rows[:_TEXTS_AHEAD]
    stored, living = question.corrections.read(), answer_names(question)
    items = [
        {
            "row": row,
            "html": quote(texts[row], most=_LONGEST_TEXT, passages=passages, named=several),
            "stored": stored.get(row),
            **_guess(labels, row, living),
        }
        for row, passages in zip(ahead, label_passages(question, labels, np.array(ahead, int)), strict=True)
    ]
    _card(question, question.corrections, key, items=items, done=list(labels.corrections), isBlind=False)


def blind_card(
    question: Question, answers: Answers, rows: Sequence[int], waiting: Collection[int], key: str, start: int | None
) -> None:
    """All of a check's `rows`, from `start` or else the first that is `waiting`. Nothing of the model's is sent."""
    texts, stored = question.rows().texts, answers.read()
    items = [
        {
            "row": row,
            "html": quote(texts[row], most=_LONGEST_TEXT),
            "stored": stored.get(row),
            "answer": None if row in waiting else stored.get(row),
        }
        for row in rows
    ]
    _card(question, answers, key, items=items, done=[], isBlind=True, start=start)


def keys_hint(question: Question) -> str:
    book = question.classes.read()
    is_many = any(key[1:] for key in _keys(len(book.ids)))
    press = "Type a class's number, or part of its name and Enter," if is_many else "Press a class's number"
    if question.choices.settings().sentiment:
        action = "turn it on or off" if book.several else "choose it"
        return f"{press} to {action}, then +, = or − for its sentiment.{' Enter confirms.' * book.several}"
    return f"{press} to {'turn it on or off. Enter confirms' if book.several else 'choose it'}."


def _card(question: Question, answers: Answers, key: str, **data: Any) -> None:
    book, files = question.classes.read(), question.files.all()
    stored = answers.sentiments()
    for item in data["items"]:
        item["sentiments"] = {str(i): int(each) for i, each in stored.get(item["row"], {}).items()}
    data |= {
        "sentiments": _sentiment_buttons() if question.choices.settings().sentiment else [],
        "classes": _choices(book),
        "none": {"id": OTHER, "name": answer_names(question)[OTHER]},
        "several": book.several,
        "saved": card_state(key).saved,
    }

    def receive() -> None:
        if question.files.all()[: len(files)] == files:
            _receive(answers, key, keeps_skips=data["isBlind"])
        else:  # the card's rows have other numbers now
            tell(str(ConflictError("The project's files were")), "error")

    card = st.components.v2.component("answer_card", **_SOURCES)
    card(key=key, data=data, on_answers_change=receive)


def _choices(book: Codebook) -> list[dict[str, Any]]:
    palette, groups = Palette(book), by_theme(book)
    ids = [class_id for members in groups.values() for class_id in members]
    return [
        {
            "id": class_id,
            "key": key,
            "name": each.name,
            "theme": each.parent or NO_THEME * any(groups),
            "colour": palette[class_id],
            "hint": f"{each.name}: {each.description or ', '.join(each.words)}",
        }
        for class_id, each, key in zip(ids, map(book.by_id.__getitem__, ids), _keys(len(ids)), strict=True)
    ]


def _sentiment_buttons() -> list[dict[str, Any]]:
    return [
        {"value": int(each), "key": sign, "name": each.label.capitalize(), "colour": TONE_COLOURS[each.label]}
        for each, sign in SENTIMENT_SIGNS.items()
    ]


def _keys(count: int) -> list[str]:
    """Numbers of equal length, so that none is the start of another and the last digit chooses."""
    first = 1
    while count > 9 * first:
        first *= 10
    return [str(first + place) for place in range(count)]


def _guess(labels: Labels, row: int, living: Collection[int]) -> dict[str, Any]:
    ids, probabilities = np.array(labels.class_ids), labels.raw.probabilities[row]
    order = [k for k in np.argsort(-probabilities) if probabilities[k] >= _LEAST_CHANCE]
    return {
        "guess": [i for i in ids[labels.raw.chosen[row]].tolist() if i in living],
        "likely": ids[order[: max(_LIKELIEST, labels.raw.chosen[row].sum())]].tolist(),
        "chances": {str(ids[k]): f"{probabilities[k]:.0%}" for k in order},
        "guessedSentiments": {str(ids[k]): int(each) for k, each in enumerate(labels.raw.sentiment[row]) if each},
    }


def _receive(answers: Answers, key: str, keeps_skips: bool) -> None:
    """The browser sends an answer again until it hears that it is saved."""
    state, sent = card_state(key), st.session_state.get(key, {}).get("answers")
    if not sent:
        return
    already = max(state.saved.get(sent["card"], 0) - sent["from"], 0)
    for number, given in enumerate(sent["given"][already:], sent["from"] + already + 1):
        try:
            if given["answer"] or keeps_skips:
                _save(answers, **given)
            else:
                state.skipped.add(given["row"])
        except WTCError as error:
            tell(str(error), "error")
        state.saved[sent["card"]] = number


def _save(answers: Answers, row: int, answer: Answer, replaces: Answer | None, sentiments: _Sent, shown: _Sent) -> None:
    """Refuses to overwrite an answer that the card has not shown."""
    seen, stored = answers.serial(), answers.read().get(row)
    theirs = {str(i): each for i, each in answers.sentiments().get(row, {}).items()}
    is_unseen = any(theirs[i] not in (sentiments[i], shown.get(i)) for i in theirs.keys() & sentiments)
    if is_unseen or (stored and set(stored) not in (set(answer), set(replaces or ()))):
        raise ConflictError("The answer for this text was")
    answers.give([row], answer, seen, {int(i): Sentiment(each) for i, each in sentiments.items()})
