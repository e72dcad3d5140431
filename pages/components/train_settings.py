"""The settings of the next run. Each is saved as it is changed."""

from collections.abc import Collection
from functools import partial
from typing import Any

import streamlit as st

from pages.components.actions import bound, safely
from pages.components.widgets import hint
from wtc_core.model.settings import PRESETS
from wtc_core.project.question import Question

_METHODS = {
    "default": "Standard: accurate, and quick on a laptop",
    "paper-static": "As in the paper, with BERT left unchanged",
    "paper-finetuned": "As in the paper, with BERT fine-tuned (for a GPU)",
}
_ASKS_FOR = {
    "": "The question is open to praise or complaints",
    "complaints": "The question asks for complaints",
    "praise": "The question asks for praise",
}
_DEVICES = ("auto", "cpu", "cuda", "mps")
_ADVANCED = ("encoder", "device", "fine_tune", "eta", "gamma", "epochs", "learning_rate", "seed")


def labelling_options(question: Question) -> None:
    settings = question.choices.settings()
    with st.container(horizontal=True, gap="medium"):
        st.checkbox(
            "Some texts fit none of these classes",
            help="They get a class that needs no words. Otherwise each gets the nearest class.",
            **bound("fits none", bool(settings.other), partial(_switch_fits_none, question)),
        )
        st.checkbox(
            "A text can have several labels",
            help="For texts that touch on more than one subject. Otherwise each gets exactly one label.",
            **bound("several", settings.multi_label, question.classes.set_several),
        )
    _sentiment_options(question)
    if settings.other or settings.reads_passages:
        with st.container(horizontal=True, gap="medium"):
            if settings.other:
                rename = question.classes.set_fits_none
                st.text_input("Call those that fit none", width=190, **bound("other", settings.other, rename))
            outcome = "the fewer labels a text gets" if settings.reads_passages else "the more texts fit none"
            label = f"How strict: the higher, {outcome}"
            st.slider(label, 0.0, 1.0, step=0.05, **_saved(question, "strictness", float(settings.strictness)))


def method_settings(question: Question) -> None:
    settings, chosen = question.choices.settings(), question.choices.read()
    left, right = st.columns(2, gap="large")
    with left:
        st.radio(
            "Method",
            format_func=lambda name: _METHODS.get(name, name),
            **_saved(question, "preset", settings.preset, PRESETS),
        )
        labelling_options(question)
    with right, st.expander("Advanced", any(name in chosen for name in _ADVANCED)):
        st.text_input(
            "Encoder",
            placeholder="The method's own, for the language of your texts",
            help="The name of a model on Hugging Face, or a folder on this computer.",
            **_saved(question, "encoder", chosen.get("encoder", "")),
        )
        grid = st.grid(3)
        grid.selectbox("Device", **_saved(question, "device", question.choices.device(), _DEVICES))
        grid.number_input("Seed", 0, 2**32 - 1, **_saved(question, "seed", settings.seed))
        grid.number_input("Epochs", 0, **_saved(question, "epochs", settings.epochs))
        numbers = {
            "eta": "η, regulariser's weight",
            "gamma": "γ, Sinkhorn's sharpness",
            "learning_rate": "Learning rate",
        }
        for name, label in numbers.items():
            value = float(getattr(settings, name))
            grid.number_input(
                label,
                0.0,
                step=0.001 if name == "learning_rate" else 1.0,
                format="%g",
                **_saved(question, name, value),
            )
        st.checkbox("Fine-tune the encoder", **_saved(question, "fine_tune", settings.fine_tune))
        hint("Fine-tuning takes minutes on a GPU, and can take hours without one.")
        reset = safely(lambda: question.choices.change(None, **dict.fromkeys(_ADVANCED)))
        st.button("Back to the method's own values", on_click=reset, size="small")


def _sentiment_options(question: Question) -> None:
    settings = question.choices.settings()
    with st.container(horizontal=True, gap="medium", vertical_alignment="center"):
        st.checkbox(
            "Find each label's sentiment",
            help="“Cold food but lovely nurses” is negative for Food and positive for Staff. A mere mention, such as "
            "“parking”, is neutral unless you say that the question asks for complaints or for praise.",
            **_saved(question, "sentiment", settings.sentiment),
        )
        if settings.sentiment:
            st.selectbox(
                "What the question asks for",
                format_func=_ASKS_FOR.__getitem__,
                label_visibility="collapsed",
                width=330,
                **_saved(question, "asks_for", settings.asks_for or "", _ASKS_FOR),
            )


def _switch_fits_none(question: Question, is_on: bool) -> None:
    name = "Other" if question.classes.read().find("Other") is None else "Fits none"
    question.classes.set_fits_none(name if is_on else None)


def _saved(question: Question, name: str, value: object, options: Collection[str] | None = None) -> dict[str, Any]:
    """The arguments that tie a widget to a setting."""
    seen = question.choices.read()

    def save(new: object) -> None:
        question.choices.change(seen, **{name: (new.strip() or None) if isinstance(new, str) else new})

    return bound(f"setting {name}", value, save, options)
