"""Taking in a file: what was understood, how to change that, and which column holds the texts."""

import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import TypeVar

import pandas as pd
import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.components.widgets import counted, hint, notice
from wtc_core.errors import WTCError
from wtc_core.project.matching import same_column
from wtc_core.tables import (
    INPUT_SUFFIXES,
    ReadOptions,
    Table,
    column_texts,
    doubt_about_text_column,
    guess_text_column,
    read_table,
)
from wtc_core.tables.atomic import write_error

T = TypeVar("T")
_SEPARATORS = {",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Bar", "": "None: one column"}
_ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp1254", "cp1256", "gb18030", "big5", "cp932")


@dataclass(frozen=True)
class ReadFile:
    id: str  # differs with the file and the way it is read
    file_id: str  # the browser's
    name: str
    table: Table

    @property
    def stem(self) -> str:
        """The name without its endings, such as `.csv.gz`."""
        path = PurePath(self.name)
        while path.suffix.lower() in INPUT_SUFFIXES:
            path = path.with_suffix("")
        return path.name


@dataclass(frozen=True)
class Upload(ReadFile):
    text_column: str  # `id` differs with it too


def read_upload(file: UploadedFile, read: Callable[[Path], T]) -> T:
    """Readers take a path. Of the name that the browser sent, only a familiar suffix goes into it."""
    suffixes = [suffix for suffix in Path(file.name.lower()).suffixes[-2:] if suffix in INPUT_SUFFIXES]
    name = "upload" + "".join(suffixes)
    try:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, name).write_bytes(file.getbuffer())
            return read(Path(folder, name))
    except OSError as error:
        raise write_error(Path(tempfile.gettempdir(), name), error) from error
    except WTCError as error:
        raise WTCError(str(error).replace(f"“{name}”", f"“{file.name}”")) from error


def upload_table(key: str) -> ReadFile | None:
    """Asks for a file, and reads it. Draw `reading_options` beside the result."""
    file = st.file_uploader(
        "CSV, Excel, SPSS, JSON, Parquet, or a text file with one text per line. It may be zipped.", key=key
    )
    if file is None:
        st.session_state.pop(f"{key} read", None)
        return None
    names = ("sheet", "header_row", "separator", "encoding")
    options = ReadOptions(*(st.session_state.get(f"{file.file_id} {name}") for name in names))
    table = _read_once(key, file, options)
    if not isinstance(table, Table):
        notice(table, "error")
        reading_options(file.file_id, None)
        return None
    return ReadFile(f"{file.file_id} {options}", file.file_id, file.name, table)


def upload_texts(
    key: str, action: str, usual_columns: Sequence[str] = (), ask_more: Callable[[Upload], None] | None = None
) -> Upload | None:
    """The whole dialogue. Returns the upload when the button called `action` is clicked.

    `usual_columns` held the texts so far. If the file has none of them, the user must confirm a column.
    """
    read = upload_table(key)
    if read is None:
        return None
    table = read.table
    choices, view = st.columns([1, 2], gap="medium")
    with view:
        hint(f"{counted(len(table), 'row')} and {counted(len(table.columns), 'column')}")
        shown = st.container()
        reading_options(read.file_id, table)
    with choices:
        usual = same_column(table, usual_columns)
        column = st.selectbox(
            "Which column holds the texts?",
            table.columns,
            table.columns.index(usual or guess_text_column(table)),
            column_titles(table).__getitem__,
        )
        upload = Upload(f"{read.id} {column}", read.file_id, read.name, table, column)
        doubt = doubt_about_text_column(table, column)
        if usual_columns and not (usual or doubt):
            doubt = f"The texts so far were in the column “{usual_columns[0]}”, and this file has none of that name."
        if doubt:
            notice(doubt, "warning")
        is_sure = not doubt or st.checkbox("Yes, label this column", key=f"{upload.id} sure")
        if ask_more:
            ask_more(upload)
        is_clicked = st.button(action, f"{key} go", type="primary", disabled=not is_sure)
    with shown:
        preview(table, column)
        for note in table.notes:
            notice(note)
    return upload if is_clicked else None


def column_titles(table: Table) -> dict[str, str]:
    """A survey export names a column “Q7”, and has the question in a second header row."""
    below = table.header_rows[1] if len(table.header_rows) > 1 else [""] * len(table.columns)
    pairs = zip(table.columns, below, strict=True)
    return {name: f"{name}: {more[:150]}" if more.strip() not in ("", name) else name for name, more in pairs}


def preview(table: Table, text_column: str, first: tuple[str, ...] = (), height: int = 282) -> None:
    """The top rows as text, so that `007` and long ids look as they are. The texts come first."""
    top = table.take(range(min(len(table), 100)))
    order = list(dict.fromkeys([text_column, *first, *top.columns]))[:60]
    st.dataframe(
        pd.DataFrame({name: [cell[:1000] for cell in column_texts(top, name)] for name in order}),
        height=min(height, 38 + 35 * len(top)),
        row_height=35,
        hide_index=True,
        column_config={1: st.column_config.TextColumn(width=380)},  # type: ignore[dict-item]  # by position
    )


def _read_once(key: str, file: UploadedFile, options: ReadOptions) -> Table | str:
    """The table, or why there is none."""
    if st.session_state.get(f"{key} read", [None])[0] != (file.file_id, options):
        try:
            with st.spinner("Reading the file…"):
                table: Table | str = read_upload(file, lambda path: read_table(path, options))
        except WTCError as error:
            table = str(error)
        st.session_state[f"{key} read"] = (file.file_id, options), table
    return st.session_state[f"{key} read"][1]


def reading_options(file_id: str, table: Table | None) -> None:
    found = table.options if table is not None else ReadOptions()
    if table is not None:  # kept, so that another sheet can be chosen after an unreadable one
        st.session_state[f"{file_id} sheets"] = table.sheets
    sheets = st.session_state.get(f"{file_id} sheets", ())
    is_open = table is None or len(sheets) > 1
    with st.expander("Not right? Change how the file is read", is_open), st.container(horizontal=True):
        if sheets:
            st.selectbox("Sheet", sheets, None, key=f"{file_id} sheet", placeholder=found.sheet)
        st.number_input(
            "Header row",
            0,
            value=None,
            key=f"{file_id} header_row",
            placeholder=str(found.header_row) if found.header_row is not None else "Automatic",
            help="The row with the columns' names, or 0 if they have none.",
        )
        if not sheets:
            st.selectbox(
                "Separator",
                list(_SEPARATORS),
                None,
                _SEPARATORS.__getitem__,
                f"{file_id} separator",
                placeholder=_SEPARATORS.get(found.separator) if found.separator is not None else "Automatic",
            )
            st.selectbox(
                "Encoding",
                _ENCODINGS,
                None,
                key=f"{file_id} encoding",
                placeholder=found.encoding or "Automatic",
                accept_new_options=True,
                help="Try another if accents look wrong.",
            )
