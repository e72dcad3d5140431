"""The project's files: adding, replacing and removing one."""

from collections.abc import Sequence
from functools import partial
from html import escape

import numpy as np
import streamlit as st

from pages.components.actions import delete_button, safely, tell
from pages.components.upload import ReadFile, column_titles, preview, reading_options, upload_table
from pages.components.widgets import counted, hint, literal, notice, when
from wtc_core.errors import WTCError
from wtc_core.project.files import File
from wtc_core.project.library import open_project
from wtc_core.project.matching import ColumnMap
from wtc_core.project.project import Project  # keeps Project
from wtc_core.project.question import Question
from wtc_core.tables import Table, doubt_about_text_column

_REPLACING = "file to replace"
_MOST_COLUMNS_ASKED = 60
_ABSENT = ""  # no column has this name


def show_files(question: Question) -> None:
    project = open_project(question.project_id)
    files = project.files.all()
    old = next((file for file in files if file.id == st.session_state.get(_REPLACING)), None)
    with st.container(gap="xsmall", height=200 if len(files) > 3 else "content", border=False):
        for file in [old] if old else files:
            _listed(project, file, is_only=len(files) == 1, is_replacing=old is not None)
    if old:
        hint("Choose the file to take its place. Answers stay with every text that is in both.")
    elif run := question.runs.in_use():
        hint(f"Add next month's texts. Run {run.id} labels them, so a trend reflects the texts and not a new model.")
    else:
        hint("Add more texts. They are labelled with the others when you train.")
    if read := upload_table(f"file {files.ids} {old and old.id}"):
        _take_in(project, read, old)


def _listed(project: Project, file: File, is_only: bool, is_replacing: bool) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"saved-file-{file.id}"):
        about = f"{counted(file.size, 'row')} · added {when(file.added)}"
        st.html(f'<span class="tag">{file.number}. {escape(file.name)}</span> &nbsp;<span class="hint">{about}</span>')
        label, choice = ("Keep it", None) if is_replacing else ("Replace", file.id)
        st.button(label, f"replace-{file.id}", on_click=st.session_state.update, args=[{_REPLACING: choice}])
        if not (is_only or is_replacing):
            question = f"Remove “{file.name}” with the answers to its rows? Classes and other files' answers stay."
            remove = partial(project.remove_file, file)
            delete_button(f"file-{file.id}", question, remove, f"“{file.name}” was removed.", verb="Remove")


def _take_in(project: Project, read: ReadFile, old: File | None) -> None:
    choices, view = st.columns(2, gap="large")
    table, questions = read.table, [each.column for each in project.questions()]
    with choices:
        mapping = _column_map(project, read, questions)
        texts = [own for own, name in mapping.items() if name in questions]
        doubts = [doubt for own in texts if (doubt := doubt_about_text_column(table, own))]
        for doubt in doubts:
            notice(doubt, "warning")
        is_sure = not doubts or st.checkbox("Yes, label this column", key=f"{read.id} {texts} sure")
        repeated = _repeated(read.id, mapping, project.files.all().ids, old, project, table) if texts else np.empty(0)
        kept = _rows_to_add(read, repeated)
        label = "Replace the file" if old else "Add to the project"
        arguments = [project, read, kept, mapping, old]
        st.button(label, type="primary", on_click=_add, args=arguments, disabled=not (texts and is_sure and kept))
    with view:
        shown = table
        if repeated.any() and st.toggle("Show the rows that the project has already"):
            shown = table.take(np.flatnonzero(repeated)[:100])
        hint(f"{counted(len(table), 'row')} and {counted(len(table.columns), 'column')}")
        preview(shown, next(iter(texts), table.columns[0]), height=212)
        for note in table.notes:
            notice(note)
        reading_options(read.file_id, table)


def _column_map(project: Project, read: ReadFile, questions: list[str]) -> dict[str, str | None]:
    """Asks where the texts are, and for each other column of the project that the file lacks by name."""
    table, titles = read.table, column_titles(read.table) | {_ABSENT: "(not in this file)"}
    guess = {name: own for own, name in project.match_columns(table).items() if name}
    mapping: dict[str, str | None] = dict.fromkeys(table.columns)
    grid = st.grid(2)

    def ask(name: str, label: str) -> None:
        options = [_ABSENT, *(own for own in table.columns if mapping[own] is None)]
        at = options.index(guess[name]) if guess.get(name) in options else 0
        if options[1:] and (
            own := grid.selectbox(literal(label), options, at, titles.__getitem__, f"{read.id} {name}")
        ):
            mapping[own] = name

    for name in questions:
        ask(name, f"Column with the texts of “{name[:60]}”")
    others = [name for name in project.columns() if name not in questions]
    alike = [name for name in others if name in mapping and mapping[name] is None]
    mapping |= {name: name for name in alike}
    missing = sorted((name for name in others if name not in alike), key=lambda name: name not in guess)
    for name in missing[:_MOST_COLUMNS_ASKED]:
        ask(name, f"Column for “{name[:60]}”")
    new = [own for own, name in mapping.items() if name is None]
    hint(f"Matched by name: {_some(alike)}. " * bool(alike) + f"New to the project: {_some(new)}." * bool(new))
    if lacking := [name for name in questions if name not in mapping.values()]:
        notice(f"No texts for {_some(lacking)} yet. If the file has them, choose their column above.", "warning")
    return mapping


def _some(names: list[str]) -> str:
    return ", ".join(f"“{name[:40]}”" for name in names[:4]) + f" and {len(names) - 4:,} more" * bool(names[4:])


@st.cache_resource(max_entries=2, show_spinner="Looking for rows that the project has already…")
def _repeated(
    read_id: str, mapping: ColumnMap, file_ids: tuple[int, ...], old: File | None, _project: Project, _table: Table
) -> np.ndarray:
    return _project.repeated_rows(_table, mapping, old)


def _rows_to_add(read: ReadFile, repeated: np.ndarray) -> Sequence[int]:
    """Empty until the user has chosen: only they know whether two people gave the same answer."""
    if not repeated.any():
        return range(len(read.table))
    if repeated.all():
        notice("The project has all of these rows already.", "warning")
    skip, keep = f"Skip them, and add the other {np.count_nonzero(~repeated):,}", "Add them too: they are new answers"
    label = f"{counted(int(repeated.sum()), 'row is', 'rows are')} in the project already, going by the shared columns"
    choice = st.radio(
        label, [keep] if repeated.all() else [skip, keep], None, key=f"{read.id} {repeated.sum()} repeats"
    )
    if choice is None:
        return []
    return range(len(read.table)) if choice == keep else np.flatnonzero(~repeated).tolist()


@safely
def _add(project: Project, read: ReadFile, rows: Sequence[int], mapping: ColumnMap, old: File | None) -> None:
    if st.session_state.get("file added") == read.id:  # a double click
        return
    table = read.table if len(rows) == len(read.table) else read.table.take(rows)
    # Marked first: a second click stops this callback at its next use of the session's state.
    st.session_state["file added"] = read.id
    try:
        file = project.add_file(table, read.name, mapping, old)
    except WTCError:
        del st.session_state["file added"]
        raise
    tell(
        f"“{old.name}” was replaced by “{file.name}”."
        if old
        else f"{counted(file.size, 'row')} added from “{file.name}”."
    )
