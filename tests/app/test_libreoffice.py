"""What the Export page gives, as a real spreadsheet program reads it."""

import shutil
import subprocess

import openpyxl
import pytest

from tests.project.helpers import tiny_project, tiny_table, train

PROGRAM = shutil.which("soffice")
pytestmark = pytest.mark.skipif(not PROGRAM, reason="LibreOffice is not installed")
AWKWARD = ["=1+1 football", 'a "rocket", then\na new line', "Grüße 蓝牙 😀 dinner", "+44 bank", "_x0041_ football"]
# Commas, double quotes and UTF-8, and last that formulas are run.
CSV_DIALOG = "CSV:44,34,76,1,,1033,false,false,false,false,false,0,true"


def as_libreoffice_reads(path, *options):
    """By sheet, its rows of cells, after LibreOffice has opened the file and saved it again."""
    folder = path.parent / path.suffix.strip(".")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = [PROGRAM, profile, "--headless", *options, "--convert-to", "xlsx", "--outdir", folder, path]
    subprocess.run(command, check=True, timeout=120, capture_output=True)
    return {sheet.title: list(sheet.rows) for sheet in openpyxl.load_workbook(folder / f"{path.stem}.xlsx")}


def columns(rows):
    assert all(cell.data_type not in "fe" for row in rows for cell in row)  # no formula, and no error
    return {head.value: [cell.value for cell in cells] for head, *cells in zip(*rows, strict=True)}


def test_both_downloads_open_with_every_text_and_label(app, tiny_encoder, tmp_path):
    table = tiny_table((8, 6, 4, 2))
    table.frame.loc[: len(AWKWARD) - 1, "text"] = AWKWARD
    project = tiny_project(tiny_encoder, table)
    train(project)
    project.corrections.give([0], [3])
    final, texts = project.labels().final, table.frame["text"].tolist()
    page = app.open("export", project)
    for button, name in (("Download Excel", "labels.xlsx"), ("Download CSV", "labels.csv")):
        with page.expect_download() as download:
            app.click(button)
        download.value.save_as(tmp_path / name)

    sheets = as_libreoffice_reads(tmp_path / "labels.xlsx")
    excel = columns(next(iter(sheets.values())))
    (csv,) = map(columns, as_libreoffice_reads(tmp_path / "labels.csv", f"--infilter={CSV_DIALOG}").values())
    assert list(excel) == list(csv)
    assert excel["id"] == table.frame["id"].tolist()  # with their leading zeros
    assert excel["text"] == texts
    assert csv["text"] == [f"'{text}" if text[0] in "=+" else text for text in texts]
    for read in (excel, csv):
        assert read["predicted_label"] == final.labels.tolist()
        assert read["confidence"] == pytest.approx(final.confidence.tolist(), abs=1e-3)
    shares = columns(sheets["Shares"])
    counts = next(values for title, values in shares.items() if title.startswith("texts"))
    assert counts[shares["class"].index("Space")] == excel["predicted_label"].count("Space")
