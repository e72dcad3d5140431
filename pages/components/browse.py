"""The Review page's list of texts: search, filters, and why each got its label."""

from html import escape

import numpy as np
import streamlit as st

from pages.components.clouds import class_contrast
from pages.components.corrections import correct_control, texts_table
from pages.components.widgets import class_tag, counted, hint, notice, quote
from wtc_core.insights.explain import explain
from wtc_core.project.browse import Filter, column_values, filter_rows, search_term
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.project.report import trained_classes
from wtc_core.words.index import WordIndex

_PER_PAGE = 100
_MOST_LISTED_VALUES = 500
_ORDERS = {"As in the file": 0, "Least sure first": 1, "Surest first": -1}
_SOURCES = {"Anyone": None, "The model": False, "You": True}


def browse(project: Project, labels: Labels, index: WordIndex) -> None:
    wanted = _filter(project, labels)
    found = filter_rows(project, labels, index, wanted)
    if not len(found):
        notice("No text fits. Change the search or loosen a filter.")
        return
    listing, details = st.columns([3, 2], gap="medium")
    with listing:
        table = st.container()
        with st.container(horizontal=True, vertical_alignment="center"):
            pages = -(-len(found) // _PER_PAGE)
            take_all = st.checkbox(f"Select all {counted(len(found), 'text')}", key=f"all-{wanted}")
            st.space("stretch")
            page = st.pagination(pages, max_visible_pages=5, key=f"page-{wanted}-{pages}") if pages > 1 else 1
        shown = found[(page - 1) * _PER_PAGE : page * _PER_PAGE]
        with table:
            # A selection is a list of places, so it must not outlive the rows that it was made among.
            picked = texts_table(
                project,
                labels,
                shown,
                text_width=470,
                height=400,
                key=f"texts-{hash(shown.tobytes())}",
                on_select="rerun",
                selection_mode=["multi-row", "single-cell"],
            ).selection
    places = picked.rows or [cell[0] for cell in picked.cells] or [0]
    rows = (found if take_all else shown[places]).tolist()
    with details:
        correct_control(project, labels, rows, "browse")
        if len(rows) > 1:
            hint(f"{len(rows):,} texts are selected. Select one alone to see why it got its label.")
        else:
            _explanation(project, labels, index, rows[0], wanted.search)


def _filter(project: Project, labels: Labels) -> Filter:
    names = dict(zip(labels.class_ids, labels.names, strict=True))
    cells = st.columns([3, 3, 2.4, 2, 1.7], vertical_alignment="bottom")
    search = cells[0].text_input("Search", placeholder="A word or phrase", icon=":material/search:")
    class_ids = cells[1].multiselect("Class", names, format_func=names.__getitem__, placeholder="Any")
    least, most = cells[2].slider("Confidence", 0, 100, (0, 100), 5, "%d%%")
    order = cells[3].selectbox("Order", _ORDERS)
    values, contains = [], ""
    is_filtered = any(st.session_state.get(key) not in (None, "Anyone") for key in ("column", "labelled by"))
    with cells[4].popover("More filters" + " (on)" * is_filtered, width="stretch", key="more filters"):
        source = st.segmented_control(
            "Labelled by", _SOURCES, default="Anyone", required=True, key="labelled by"
        )
        rows = project.batches.rows()
        column = st.selectbox("A column of your table", rows.table.columns, None, key="column")
        if column is not None:
            choices = column_values(rows, column)[1]
            if len(choices) <= _MOST_LISTED_VALUES:
                values = st.multiselect("is one of", choices, format_func=lambda value: value or "(blank)")
            else:
                contains = st.text_input("contains")
    confidence = least / 100, most / 100
    return Filter(search, class_ids, confidence, _SOURCES[source], column, values, contains, _ORDERS[order])


def _explanation(project: Project, labels: Labels, index: WordIndex, row: int, search: str) -> None:
    texts, meaning = project.batches.rows().texts, project.derived.meaning(labels.run.settings)
    why = explain(
        row, texts, trained_classes(project, labels), labels.raw, class_contrast(labels, index), meaning
    )
    ids = dict(zip(labels.names, labels.class_ids, strict=True))

    def tags(chosen: np.ndarray) -> str:
        return " &nbsp;".join(class_tag(labels.names[k], labels.class_ids[k]) for k in np.flatnonzero(chosen))

    matched = (
        f"{escape(', '.join(words))} → {class_tag(name, ids[name])}" for name, words in why.matched.items()
    )
    facts = {
        "Your answer": tags(labels.final.chosen[row]) if labels.is_corrected[row] else "",
        "The model says": f"{tags(labels.raw.chosen[row]) or 'no class'}, {labels.raw.confidence[row]:.0%} sure",
        "Runner-up": class_tag(why.runner_up, ids[why.runner_up]) if why.runner_up else "",
        "Your words": "<br>".join(matched) or "None occurs, so it goes by meaning",
        "Telling words": escape(", ".join(why.telling)),
    }
    lines = "".join(
        f'<span class="hint">{name}</span><span>{fact}</span>' for name, fact in facts.items() if fact
    )
    marked = [*(word for words in why.matched.values() for word in words), search_term(search)]
    with st.container(border=True):
        st.html(
            f'<p class="hint">Row {row + 1:,}</p>'
            f'<div style="max-height:11em;overflow:auto">{quote(texts[row], marked, index.language, 20_000)}</div>'
            f'<div style="display:grid;grid-template-columns:auto 1fr;gap:.2rem 1rem;align-items:baseline">{lines}</div>'
        )
        if why.similar_rows:
            similar = (tags(labels.final.chosen[r]) + quote(texts[r], most=160) for r in why.similar_rows)
            st.html('<p class="hint">Similar texts</p>' + "".join(similar))
