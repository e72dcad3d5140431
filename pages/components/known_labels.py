"""Labels that the table already has: scoring with them, or teaching with them."""

from functools import partial

import streamlit as st

from pages.components.actions import bound, safely, tell
from pages.components.corrections import answer_names
from pages.components.widgets import counted, hint, literal, notice, paged
from wtc_core.labels.column import ColumnLabels
from wtc_core.project.browse import column_values
from wtc_core.project.codebook import Codebook
from wtc_core.project.question import Question
from wtc_core.words.index import WordIndex
from wtc_core.words.spelling import with_forms

_MOST_NEW_CLASSES = 200
_LEFT_OUT = -2  # a select box takes None for "nothing chosen"


def known_labels(project: Question) -> None:
    rows = project.rows()
    left, right = st.columns([2, 3], gap="large")
    with left:
        others = [name for name in rows.table.columns if name != rows.column]
        st.selectbox(
            "Column with known labels",
            format_func=lambda name: "(none)" if name == "" else name,
            **bound(
                "known",
                project.known.column() or "",
                lambda name: project.known.choose(name or None),
                ["", *others],
            ),
        )
        hint("Each run is scored on these labels, and never learns from them. Rows may be blank, or say “no class”.")
        known = project.known.read()
        if imported := project.corrections.count_from("import"):
            label = f"Undo the import of {counted(imported, 'correction')}"
            st.button(label, on_click=safely(project.known.undo_import), icon=":material/undo:")
        if known is None:
            return
        if left_out := unscored(known):
            notice(left_out, "warning")
        offer_classes(project, known)
        st.subheader("Or teach with them", anchor=False)
        hint("Imported as corrections, they win in the export and train the next run. They then stop scoring.")
        has_class = any(class_id is not None for class_id in known.class_of.values())
        st.button("Import as corrections", on_click=_import, args=[project, known.column], disabled=not has_class)
    with right:
        _mapping(project, known)


def offer_classes(project: Question, known: ColumnLabels) -> None:
    if 0 < len(loose := known.unknown) <= _MOST_NEW_CLASSES:
        label = f"Make {counted(len(loose), 'class', 'classes')} from the known labels"
        st.button(label, on_click=_make_classes, args=[project, loose], icon=":material/add:")


def texts_judged(project: Question, known: ColumnLabels | None, book: Codebook, index: WordIndex) -> dict[int, int]:
    """By class id, the texts that its words find and that have a known label. A blank is neither right nor wrong."""
    if known is None or not book.ids:
        return {}
    places, values = column_values(project.rows(), known.column)
    is_given = (values != "")[places]
    counts = is_given.astype(int) @ index.class_counts(with_forms(book.classes, index)).astype(bool)
    return dict(zip(book.ids, counts.tolist(), strict=True))


def unscored(known: ColumnLabels) -> str | None:
    """A sentence on the known labels that no class stands for."""
    loose = known.unknown
    if not loose:
        return None
    named = ", ".join(f"“{label[:40]}”" for label in loose[:2]) + f" and {len(loose) - 2:,} more" * bool(loose[2:])
    return f"No class stands for the known label{'s' * bool(loose[1:])} {named}, which the score leaves out."


def _mapping(project: Question, known: ColumnLabels) -> None:
    book = project.classes.read()
    names = answer_names(project) | {_LEFT_OUT: "(leave out)"}
    hint("Which class does each label stand for?")
    grid = st.grid(2)
    doubtful_first = sorted(known.counts, key=lambda label: book.find(label) is not None)
    for label in paged(doubtful_first, 10, "labels"):
        class_id = known.class_of[label]
        chosen = _LEFT_OUT if class_id is None else class_id
        grid.selectbox(
            literal(f"{label[:60]} ({known.counts[label]:,})"),
            format_func=names.__getitem__,
            **bound(f"label {label}", chosen, partial(_map, project, label), names),
        )


def _map(project: Question, label: str, class_id: int) -> None:
    project.known.map({label: None if class_id == _LEFT_OUT else class_id})


@safely
def _make_classes(project: Question, labels: list[str]) -> None:
    project.known.make_classes(labels)
    tell("The classes were added. Now give each a few words.")


@safely
def _import(project: Question, column: str) -> None:
    imported = project.known.import_as_corrections(column)
    tell(f"{counted(imported, 'correction')} imported. Train to learn from them.")
