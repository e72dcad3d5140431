"""Earlier runs: pinning one, going back to its words, or deleting it."""

from itertools import pairwise

import pandas as pd
import streamlit as st

from pages.components.actions import delete_button, safely, tell
from pages.components.widgets import when
from wtc_core.project.codebook import Codebook
from wtc_core.project.question import Question
from wtc_core.project.runs import Run


def run_history(project: Question) -> None:
    runs, pinned, in_use = project.runs.all(), project.runs.pinned(), project.runs.in_use()
    changes = ["first run" if runs[0].id == 1 else "oldest run kept", *(_changes(*pair) for pair in pairwise(runs))]
    listed = [
        {
            "Run": str(run.id) + (" (pinned)" if run.id == pinned else " (in use)" if run == in_use else ""),
            "When": when(run.created),
            "What changed": change + ", on a sample" * run.is_sample,
            "Classes": len(run.recipe.class_ids),
            "Corrections": len(run.recipe.corrections),
        }
        for run, change in zip(runs, changes, strict=True)
    ]
    left, right = st.columns([3, 2], gap="large")
    left.dataframe(pd.DataFrame(listed[::-1]), hide_index=True)
    with right:
        run = project.runs.get(pick_run("Run", runs, runs[-1]))
        with st.container(horizontal=True):
            is_pinned = run.id == pinned
            st.button(
                "Unpin" if is_pinned else "Pin this run",
                help="It then serves every page, the export and new files, however often you train.",
                on_click=safely(project.runs.pin),
                args=[None if is_pinned else run.id],
                icon=":material/keep:",
                disabled=run.is_sample,
            )
            book = project.classes.read()
            is_same = book.by_id == run.codebook.by_id
            st.button("Go back to its words", on_click=_restore, args=[project, run, book], disabled=is_same)
            _delete_control(project, run, is_in_use=run == in_use)
        words = [(each.name, ", ".join(each.words)) for each in run.codebook.classes]
        st.dataframe(pd.DataFrame(words, columns=["Class", "Words"]), hide_index=True)


def pick_run(label: str, runs: list[Run], default: Run) -> int:
    names = {run.id: f"Run {run.id}, {when(run.created)}" for run in reversed(runs)}
    return st.selectbox(label, names, list(names).index(default.id), names.__getitem__, width=300)


def _changes(before: Run, after: Run) -> str:
    return ", ".join(after.recipe.differences(before.recipe)) or ("all texts" if before.is_sample else "nothing")


def _delete_control(project: Question, run: Run, is_in_use: bool) -> None:
    after = ""
    if is_in_use and len(project.runs.ids()) == 1:
        after = "There are then no labels until you train again."
    elif is_in_use:
        after = "The pages and the export then use the latest run that is left."
    question = f"Delete run {run.id} with its model and labels? Your words, corrections and checks stay. {after}"
    delete_button(f"run-{run.id}", question, lambda: project.runs.delete(run.id), f"Run {run.id} was deleted.")


@safely
def _restore(project: Question, run: Run, book: Codebook) -> None:
    project.classes.restore(run.codebook, f"go back to the words of run {run.id}", book)
    tell(f"The words are those of run {run.id} again.")
