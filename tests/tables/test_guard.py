import pandas as pd
import pytest

from wtc_core.tables import Table, column_texts, count_guarded, read_table, write_table

TEXTS = ["@shop my parcel is late", "- too slow", "+1 to that", "'=quoted by its author", "-5", "fine"]


def labelled(texts, title="text"):
    return Table(pd.DataFrame({title: texts})).with_columns({"predicted_label": ["-ve"] * len(texts)})


@pytest.mark.parametrize("name", ["a.csv", "a.tsv.gz"])
@pytest.mark.parametrize("title", ["text", "- Why?\nSay"])
def test_labelling_an_export_again_leaves_the_texts_as_they_were(tmp_path, name, title):
    table = labelled(TEXTS, title)
    for _ in range(2):
        write_table(table, tmp_path / name)
        table = read_table(tmp_path / name).with_columns({"predicted_label": ["x"] * len(TEXTS)})
        assert column_texts(table, title) == TEXTS
        assert "taken off in 6 rows" in " ".join(table.notes)


def test_an_exact_export_keeps_what_only_looks_guarded(tmp_path):
    write_table(Table(pd.DataFrame({"text": ["'=1+1"], "predicted_label": ["a"]})), tmp_path / "a.csv", exact=True)
    assert column_texts(read_table(tmp_path / "a.csv"), "text") == ["'=1+1"]


@pytest.mark.parametrize(
    "content",
    [
        "\ufefftext,label\r\n'=1+1,a\r\n",
        "text,predicted_label\r\n'=1+1,a\r\n",
        "\ufefftext,predicted_label\r\n'=1+1,a\r\n" + "plain,a\r\n" * 2_000 + "@unguarded,a\r\n",
    ],
    ids=["other columns", "no mark", "an unguarded cell"],
)
def test_other_files_keep_their_apostrophes(saved, content):
    assert column_texts(read_table(saved(content)), "text")[0] == "'=1+1"


def test_the_count_is_of_the_cells_that_differ_from_the_exact_file(tmp_path):
    table = labelled(TEXTS, "=title").with_columns({"mixed": pd.Series([-1, "=a", None, -0.5, "b", [1]])})
    (note,) = write_table([table.take([0, 1]), table.take([2, 3, 4, 5])], tmp_path / "guarded.csv")
    assert write_table(table, tmp_path / "exact.csv", exact=True) == ()
    guarded, exact = (pd.read_csv(tmp_path / name, header=None).fillna("") for name in ("guarded.csv", "exact.csv"))
    assert count_guarded(table) == (guarded != exact).sum().sum() == 12
    assert "12 cells" in note
