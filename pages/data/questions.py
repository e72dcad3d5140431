"""A survey's open questions: adding one, removing one, and changing its column."""

from functools import partial
from html import escape

import streamlit as st

from pages.components.actions import safely, tell
from pages.components.setup import go_to, switch_question
from pages.components.upload import column_titles
from pages.components.widgets import counted, hint, notice, quote
from wtc_core.project.library import open_project
from wtc_core.project.project import Project  # keeps Project
from wtc_core.project.question import Question
from wtc_core.tables import Table, column_texts, doubt_about_text_column


def show_questions(current: Question) -> None:
    project, table = open_project(current.project_id), current.rows().table
    questions = project.questions()
    titles = column_titles(table)
    free = {name: title for name, title in titles.items() if all(name != each.column for each in questions)}
    listing, adding = st.columns([3, 2], gap="large")
    with listing, st.container(gap="xsmall"):
        hint("Each question has its own classes, answers and runs. One export holds them all.")
        for question in questions:
            classes, runs = len(question.classes.read().ids), len(question.runs.ids())
            texts = int(question.rows().has_text.sum())
            about = f"{counted(texts, 'text')} · {counted(classes, 'class', 'classes')} · {counted(runs, 'run')}"
            with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"saved-q{question.id}"):
                st.html(f'<span class="tag">{escape(titles[question.column])}</span><p class="hint">{about}</p>')
                _change_column(project, question, table, free)
                if len(questions) > 1:
                    st.button("Remove", f"remove-{question.id}", on_click=_remove, args=[project, question])
    with adding, st.container(border=True):
        _add_question(project, questions, table, free)


def _add_question(project: Project, questions: list[Question], table: Table, free: dict[str, str]) -> None:
    st.subheader("Add a question", anchor=False)
    column, doubt = _choose_column("Column to label", table, free, "new question")
    sources = {each.id: each for each in questions if each.classes.read().ids}
    is_former = any(each.column == column for each in project.questions(with_removed=True))
    like = None
    if is_former:
        hint("This was a question before. It comes back with its classes, answers and runs.")
    elif sources:
        names = {0: "Start with none"} | {i: f"Copy those of “{each.column}”" for i, each in sources.items()}
        like = sources.get(st.selectbox("Classes", names, format_func=names.__getitem__))
    if st.button("Add it anyway" if doubt else "Add the question", type="primary", disabled=not column):
        go_to("pages/words/page.py", project.id, project.add_question(str(column), like).id)


def _change_column(project: Project, question: Question, table: Table, free: dict[str, str]) -> None:
    with st.popover("Change column", key=f"change-{question.id}"), st.container(width=400):
        column, _ = _choose_column("The right column", table, free, f"column {question.id}")
        hint("The classes carry over. Answers and runs were about the old column, and return if you change back.")
        change = partial(_change, project, question, str(column))
        st.button("Use this column", f"use-{question.id}", on_click=change, type="primary", disabled=not column)


def _choose_column(label: str, table: Table, free: dict[str, str], key: str) -> tuple[str | None, str | None]:
    """Also why it may not hold texts."""
    column = st.selectbox(label, free, None, free.__getitem__, key, placeholder="Choose a column")
    doubt = doubt_about_text_column(table, column) if column else None
    if doubt:
        notice(doubt, "warning")
    elif column:
        st.html(quote(next(filter(str.strip, column_texts(table, column)), ""), most=200))
    return column, doubt


@safely
def _change(project: Project, question: Question, column: str) -> None:
    switch_question(project.change_text_column(question, column).id)
    tell(f"The texts are now those of “{column}”. Train to label them.")


@safely
def _remove(project: Project, question: Question) -> None:
    project.remove_question(question)
    tell(f"“{question.column}” is no question any more. Add it again, and all its work comes back.")
