"""The Report tab: what goes into the report, and its download."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.components.actions import bound, safely
from pages.components.breakdowns import pick_breakdowns
from pages.components.classes import colours_of
from pages.components.widgets import counted, file_stem, hint, literal, notice, paged, quote
from wtc_core.discover.quotes import QuoteFinder
from wtc_core.errors import WTCError
from wtc_core.figures.crosstab_sheet import COUNTED
from wtc_core.figures.report.render import PLAIN_TITLE
from wtc_core.figures.report.themes import Found, heads, report_quotes
from wtc_core.project.analysis import analysis_of, saved_scope
from wtc_core.project.labels import Labels
from wtc_core.project.library import open_project
from wtc_core.project.question import Question
from wtc_core.project.report import question_report, report_breakdowns
from wtc_core.project.samples import Scope, scopes
from wtc_core.stats.analysis import Analysis
from wtc_core.stats.findings import percent

_WITH_TEXTS = "Quotes have names, addresses and numbers masked. A mask can miss one, so read them before you send it."
_WITHOUT_TEXTS = (
    "The report holds figures, what you type here, and the names of your classes and groups. "
    "It has no word from your texts, and no file's name."
)
_PER_PAGE = 10


def report(question: Question, labels: Labels, scope: Scope) -> None:
    analysis = analysis_of(question, labels, scope)
    try:
        _ = analysis.overview, analysis.means()
    except WTCError as error:  # a download cannot show a message
        notice(str(error), "error")
        return
    left, right = st.columns(2, gap="large")
    with left:
        _contents(question, labels, scope, analysis)
        if question.report.has_texts():
            _starred(question, labels)
    with right:
        _lines(question, labels, analysis)


def _contents(question: Question, labels: Labels, scope: Scope, analysis: Analysis) -> None:
    plan, name, own = question.report, open_project(question.project_id).name(), _own(question)
    hint(
        "One file for a director, with the findings first and the method last. It opens in any browser, "
        "offline, and prints to PDF."
    )
    title = bound(f"report title {own}", plan.title(), plan.set_title)
    st.text_input("Title", placeholder=PLAIN_TITLE, max_chars=200, **title)
    pick_breakdowns(question, "Compare groups by", report_breakdowns(question), plan.set_breakdowns)
    choices = analysis.choices
    uses = {"a trend by": choices.date, "the mean of": choices.number, "weights from": choices.weight}
    if taken := [f"{use} “{column}”" for use, column in uses.items() if column]:
        hint(f"From the other tabs it takes {', '.join(taken)}.")
    # Saved with the project: a box that forgot its tick would put the texts into the next download.
    st.checkbox("Include texts and their words", **bound(f"report texts {own}", plan.has_texts(), plan.set_has_texts))
    hint(_WITH_TEXTS if plan.has_texts() else _WITHOUT_TEXTS)
    st.download_button(
        "Download the report",
        partial(question_report, name, question, labels, colours_of(question, labels), scope),
        f"{file_stem(plan.title() or name)}-report.html" if plan.has_texts() else "report-without-texts.html",
        "text/html",
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )
    if not any(each.check and each.check.answers for each in scopes(question)):
        notice("Without an accuracy check, the report marks its figures as unchecked.", "warning")


def _lines(question: Question, labels: Labels, analysis: Analysis) -> None:
    plan, overview = question.report, analysis.overview
    lines, has_themes = plan.lines(labels.book), any(topic.kind == "theme" for topic in overview.topics)
    st.subheader(f"Your line on each {'theme' if has_themes else 'class'}", anchor=False)
    shows_quotes = plan.has_texts() and st.toggle("Show the quotes that the report picks, to swap any")
    found = _found_quotes(question, labels, analysis) if shows_quotes else {}
    if shows_quotes and (struck := plan.struck.read()):
        label = f"Bring back {counted(len(struck), 'swapped quote')}"
        st.button(label, on_click=safely(plan.struck.mark), args=[struck, False], type="tertiary")
    for head in paged(heads(overview.topics), _PER_PAGE, "report lines"):
        name = overview.topics[head].name
        st.text_input(
            literal(f"{name} ({percent(overview.shares.value[head])})"),
            placeholder="What should the reader take from this? Optional",
            max_chars=600,
            **bound(f"report line {_own(question)} {name}", lines[name], partial(plan.set_line, labels.book, name)),
        )
        for sentiment, quoted in found.get(head, {}).items():
            for each, _ in quoted:
                about = f"{COUNTED[sentiment]}: " if sentiment else ""
                _quote_line(about + each.text, "Swap", f"swap-{each.row}", partial(plan.struck.mark, [each.row]))


def _found_quotes(question: Question, labels: Labels, analysis: Analysis) -> dict[int, Found]:
    plan, trained = question.report, replace(analysis, classes=labels.trained_classes)
    starred, struck = plan.starred.read(), plan.struck.read()
    # Kept, or every line that is typed would wait for them.
    key = labels, analysis.choices, saved_scope(question).file_ids, starred, struck
    if st.session_state.get("report quotes", [None])[0] != key:
        quotes = report_quotes(trained, question.rows().texts, labels.run.language, starred, True, struck)
        st.session_state["report quotes"] = key, quotes.found
    return st.session_state["report quotes"][1]


def _quote_line(text: str, verb: str, key: str, act: Callable[[], None]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(quote(text, most=2_000))
        st.button(verb, key, on_click=safely(act), type="tertiary")


def _starred(question: Question, labels: Labels) -> None:
    plan, rows = question.report, question.report.starred.read()
    st.subheader(counted(len(rows), "starred quote") if rows else "Starred quotes", anchor=False)
    if not rows:
        hint("Click a text in Review and star it, to have it quoted under its theme. The report picks the others.")
        return
    masks = bound(f"report masks {_own(question)}", plan.masks_starred(), plan.set_masks_starred)
    st.checkbox("Mask names, addresses and numbers in these too", **masks)
    finder = _finder((_own(question), question.files.all().ids, labels.run.id, labels.names), question, labels)
    for row in paged(rows, _PER_PAGE, "starred"):
        text = finder.starred(row, plan.masks_starred()).text
        _quote_line(text, "Remove", f"unstar-{row}", partial(plan.starred.mark, [row], False))


@st.cache_resource(max_entries=1, show_spinner=False)
def _finder(key: object, _question: Question, _labels: Labels) -> QuoteFinder:
    return QuoteFinder(_question.rows().texts, _labels.final, _labels.quoter)


def _own(question: Question) -> str:
    return f"{question.project_id} {question.id}"
