"""The settings of the next run. Each is saved as it is changed."""

from typing import Any

import streamlit as st

from pages.components.widgets import forget_typed, hint, mirror, safely
from wtc_core.model.settings import PRESETS
from wtc_core.project.project import Project

_METHODS = {
    "default": "Standard: accurate, and quick on a laptop",
    "thorough": "Thorough: slower, and a little more accurate",
    "paper-static": "As in the paper, with BERT left unchanged",
    "paper-finetuned": "As in the paper, with BERT fine-tuned (for a GPU)",
}
_ADVANCED = ("encoder", "device", "fine_tune", "eta", "gamma", "epochs", "learning_rate", "seed")


def labelling_options(project: Project) -> None:
    settings, seen = project.choices.settings(), project.choices.read()
    with st.container(border=True, gap="xsmall"):
        st.checkbox(
            "Some texts fit none of these classes",
            key=mirror("fits none", bool(settings.other)),
            help="They get a class that needs no words. Otherwise each gets the nearest class.",
            on_change=_switch_fits_none,
            args=[project, seen],
        )
        if settings.other:
            with st.container(horizontal=True, gap="large"):
                st.text_input(
                    "Call them",
                    key=mirror("other name", settings.other),
                    on_change=safely(lambda: project.set_fits_none(st.session_state["other name"], seen)),
                    width=190,
                )
                label = "How strict: the higher, the more texts fit none"
                st.slider(
                    label, 0.0, 1.0, step=0.05, **_saved(project, "strictness", float(settings.strictness))
                )
        st.checkbox("A text can have several labels", **_saved(project, "multi_label", settings.multi_label))


def method_settings(project: Project) -> None:
    settings, chosen = project.choices.settings(), project.choices.read()
    left, right = st.columns(2, gap="large")
    with left:
        st.radio(
            "Method",
            PRESETS,
            format_func=lambda name: _METHODS.get(name, name),
            **_saved(project, "preset", settings.preset),
        )
        labelling_options(project)
    with right, st.expander("Advanced", any(name in chosen for name in _ADVANCED)):
        st.text_input(
            "Encoder",
            placeholder="The method's own, for the language of your texts",
            help="The name of a model on Hugging Face, or a folder on this computer.",
            **_saved(project, "encoder", chosen.get("encoder", "")),
        )
        grid = st.grid(3)
        device = project.choices.device()
        grid.selectbox(
            "Device",
            dict.fromkeys(["auto", "cpu", "cuda", "mps", device]),
            **_saved(project, "device", device),
        )
        grid.number_input("Seed", 0, 2**32 - 1, **_saved(project, "seed", settings.seed))
        grid.number_input("Epochs", 0, **_saved(project, "epochs", settings.epochs))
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
                **_saved(project, name, value),
            )
        st.checkbox("Fine-tune the encoder", **_saved(project, "fine_tune", settings.fine_tune))
        hint("Fine-tuning takes minutes on a GPU, and can take hours without one.")
        reset = safely(lambda: project.choices.change(None, **dict.fromkeys(_ADVANCED)))
        st.button("Back to the method's own values", on_click=reset, size="small")


@safely
def _switch_fits_none(project: Project, seen: dict[str, Any]) -> None:
    name = "Other" if project.classes.read().find("Other") is None else "Fits none"
    forget_typed("fits none")
    project.set_fits_none(name if st.session_state["fits none"] else None, seen)


def _saved(project: Project, name: str, value: object) -> dict[str, Any]:
    """The arguments that tie a widget to a setting."""
    key, seen = mirror(f"setting {name}", value), project.choices.read()

    @safely
    def save() -> None:
        new = st.session_state[key]
        forget_typed(key)
        project.choices.change(seen, **{name: (new.strip() or None) if isinstance(new, str) else new})

    return {"key": key, "on_change": save}
