"""Find each cell's number format, which the library that reads the values leaves out."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree
from xml.parsers import expat

from wtc_core.tables.number_formats import built_in_format
from wtc_core.tables.workbook_size import column_number

Found = Callable[[int, int, str], None]  # A row and a column, both from 0, and the format's code.
_FIRST_CUSTOM_FORMAT = 164


def find_formats(path: Path, sheet: str, shape: tuple[int, int], found: Found) -> None:
    """Call `found` for the cells that have a format, within so many rows and columns."""

    def within(row: int, column: int, code: str) -> None:
        if 0 <= row < shape[0] and 0 <= column < shape[1] and code.casefold() not in ("", "general"):
            found(row, column, code)

    with path.open("rb") as file:
        if file.read(2) != b"PK":
            return _in_xls(path, sheet, within)
    with zipfile.ZipFile(path) as archive:
        if {"xl/workbook.xml", "xl/styles.xml"} <= set(archive.namelist()):
            _in_xlsx(archive, sheet, within)
        elif "content.xml" in archive.namelist():
            _in_ods(archive, sheet, within)
    return None


def _in_xlsx(archive: zipfile.ZipFile, sheet: str, found: Found) -> None:
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    custom = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/*")}
    numbers = [style.get("numFmtId", "0") for style in styles.iterfind("{*}cellXfs/*")]
    codes = {str(place): _code(int(number), custom.get(number)) for place, number in enumerate(numbers)}
    if not any(codes.values()):
        return
    row = column = -1

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        if tag == "c" or tag.endswith(":c"):
            address = attributes.get("r")
            column = column_number(address.rstrip("0123456789").encode()) - 1 if address else column + 1
            if code := codes.get(attributes.get("s", "0")):
                found(row, column, code)
        elif tag == "row" or tag.endswith(":row"):
            row, column = int(attributes.get("r", row + 2)) - 1, -1

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with archive.open(_sheet_part(archive, sheet)) as part:
        parser.ParseFile(part)


def _sheet_part(archive: zipfile.ZipFile, sheet: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    entry = {each.get("name"): each for each in sheets}[sheet]
    (link,) = (value for key, value in entry.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = {each.get("Id"): each.get("Target", "") for each in links}[link]
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _in_xls(path: Path, sheet: str, found: Found) -> None:
    import xlrd

    with xlrd.open_workbook(path, io.StringIO(), use_mmap=False, formatting_info=True, on_demand=True) as book:
        custom = {number: each.format_str for number, each in book.format_map.items() if number >= _FIRST_CUSTOM_FORMAT}
        codes = [_code(style.format_key, custom.get(style.format_key)) for style in book.xf_list]
        for row, cells in enumerate(book.sheet_by_name(sheet).get_rows()):
            for column, cell in enumerate(cells):
                found(row, column, codes[cell.xf_index])


def _code(number: int, custom: str | None) -> str:
    return custom or (built_in_format(number) if number < _FIRST_CUSTOM_FORMAT else "")


def _in_ods(archive: zipfile.ZipFile, sheet: str, found: Found) -> None:
    """OpenDocument has no codes, but keeps each cell's text as it was shown."""
    row = 0
    for cells, height in _ods_rows(archive, sheet):
        column = 0
        for cell in cells:
            width = int(_attribute(cell, "number-columns-repeated") or 1)
            if code := _code_from_text(_attribute(cell, "value-type"), "".join(cell.itertext()).strip()):
                for place in range(height * width):
                    found(row + place // width, column + place % width, code)
            column += width
        row += height


def _ods_rows(archive: zipfile.ZipFile, sheet: str) -> Iterator[tuple[ElementTree.Element, int]]:
    name = None
    with archive.open("content.xml") as part:
        for event, element in ElementTree.iterparse(part, ("start", "end")):
            if event == "start" and element.tag.endswith("}table"):
                name = _attribute(element, "name")
            elif event == "end" and element.tag.endswith("}table-row"):
                if name == sheet:
                    yield element, int(_attribute(element, "number-rows-repeated") or 1)
                element.clear()


def _code_from_text(kind: str, shown: str) -> str:
    if kind == "percentage":
        places = re.search(r"[.,](\d+)\s*%", shown)
        return f"0.{'0' * len(places[1])}%" if places else "0%"
    is_padded = kind == "float" and re.fullmatch(r"0\d[\d -]*", shown)
    return re.sub(r"\d", "0", shown) if is_padded else ""


def _attribute(element: ElementTree.Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")
