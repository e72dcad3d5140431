import subprocess
import sys

import pandas as pd
import pyreadstat
import pytest

from tests.tiny import CLASSES
from wtc_core import WTCClassifier
from wtc_core.cli import main, predict


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def test_label_adds_its_columns_and_agrees_with_the_api(label, tiny_encoder, capsys):
    assert label("--known-column", "topic") == 0
    given, out = read("texts.csv"), read("out.csv")
    assert list(out.columns) == [*given.columns, "predicted_label", "confidence", "no_label_reason"]
    assert out[given.columns].equals(given)
    model = WTCClassifier(CLASSES, encoder=tiny_encoder).fit(given.text)
    assert out.predicted_label.tolist() == model.predict(given.text).tolist()
    assert (out.predicted_label[3], out.confidence[3]) == ("", "")
    assert "On the 279 texts with a known label" in capsys.readouterr().out


def test_predict_streams_the_same_labels(label, folder, monkeypatch):
    monkeypatch.setattr(predict, "_ROWS_PER_PIECE", 50)
    label("--save", "model", "--other", "Rest", "--multi-label", "--probabilities")
    assert main(["predict", "model", "texts.csv", "-o", "again.csv", "--probabilities"]) == 0
    pd.testing.assert_frame_equal(pd.read_csv("again.csv"), pd.read_csv("out.csv"), atol=2e-4)
    assert "probability_Rest" in read("again.csv")


def test_themes_come_from_label_and_from_the_saved_model(label, folder):
    parents = dict(zip(CLASSES, ["Near", "Near", "Far", ""], strict=True))
    rows = "".join(f"{name},{words[0]},{parents[name]}\n" for name, words in CLASSES.items())
    (folder / "classes.csv").write_text("class,words,parent\n" + rows)
    assert label("--save", "model") == main(["predict", "model", "texts.csv", "-o", "again.csv"]) == 0
    for out in read("out.csv"), read("again.csv"):
        assert out.predicted_theme.tolist() == [parents.get(name, "") for name in out.predicted_label]
        assert set(out.predicted_theme) == {"Near", "Far", ""}


def test_corrections_win_and_are_marked(label):
    table = read("texts.csv").assign(fixed="")
    table.loc[0, "fixed"] = "space" if table.topic[0] != "Space" else "food"
    table.to_csv("texts.csv", index=False)
    label("--corrections-column", "fixed")
    out = read("out.csv")
    assert (out.predicted_label[0], out.confidence[0]) == (table.fixed[0].title(), "1.0")
    assert out.label_source[:4].tolist() == ["correction", "model", "model", ""]


@pytest.mark.parametrize(
    ("options", "none"), [([], ""), (["--multi-label"], ""), (["--other", "Rest"], "Rest")], ids=str
)
def test_a_correction_can_say_no_class(label, options, none):
    table = read("texts.csv").assign(fixed="")
    table.loc[[0, 1, 2], "fixed"] = ["No class", "none of these ", "(none)"]
    table.to_csv("texts.csv", index=False)
    assert label("--corrections-column", "fixed", "--cut-off", "0.999", "--indicators", *options) == 0
    columns = ["predicted_label", "confidence", "label_source", "is_Sport"]
    assert read("out.csv")[columns][:3].to_numpy().tolist() == [[none, "1.0", "correction", "0"]] * 3


def test_the_sheet_of_shares_counts_corrections_and_the_cut_off_as_the_table_does(label):
    table = read("texts.csv").assign(fixed="")
    table.loc[10:48, "fixed"] = "Space"
    table.to_csv("texts.csv", index=False)
    assert label("--corrections-column", "fixed", "--cut-off", "0.9", "-o", "out.xlsx") == 0
    table, shares = (pd.read_excel("out.xlsx", sheet, engine="calamine") for sheet in (0, "Shares"))
    counts = table.predicted_label.replace("unsure", "(unsure)").value_counts().to_dict()
    assert "(unsure)" in counts and counts.items() <= shares.set_index("class").texts.to_dict().items()


@pytest.mark.parametrize("cell", ["None", "no class|Sport"])
def test_a_doubtful_no_class_is_asked_about(label, capsys, cell):
    read("texts.csv").assign(fixed=cell).to_csv("texts.csv", index=False)
    assert label("--corrections-column", "fixed") == 1
    assert "write “no class” alone" in capsys.readouterr().err


def test_predict_reads_the_column_that_was_trained_on(label, folder, capsys):
    label("--save", "model")
    table, expected = read("texts.csv"), read("out.csv").predicted_label.tolist()
    table["comment"] = [f"Thanks for writing in about your rocket, we will reply on ticket {n}. " * 3 for n in table.id]

    def predict(new, *options):
        new.to_csv("new.csv", index=False)
        code = main(["predict", "model", "new.csv", "-o", "again.csv", *options])
        return code or read("again.csv").predicted_label.tolist()

    assert predict(table) == predict(table.rename(columns={"text": "Text "})) == expected
    assert predict(table[["text"]][:3].rename(columns={"text": "message"})) == expected[:3]
    renamed = table.rename(columns={"text": "body"})
    assert predict(renamed) == 1
    assert "trained on the column “text”" in capsys.readouterr().err
    assert predict(renamed, "--text-column", "body") == expected


def test_the_report_and_the_sheet_of_shares(label, folder):
    assert label("--report", "report.html", "-o", "out.xlsx") == 0
    assert "football" in (folder / "report.html").read_text(encoding="utf-8")
    assert pd.read_excel("out.xlsx", "Shares")["texts"].sum() == 279


def test_a_cross_tab_by_two_columns(label, folder):
    pd.read_csv("texts.csv").assign(side=["a", "b"] * 140, w=2).to_csv("texts.csv", index=False)
    assert label("--by", "topic", "--by", "SIDE", "--weight", "w", "-o", "out.xlsx") == 0
    sheet = pd.read_excel("out.xlsx", "Cross-tab", header=2, index_col=0)
    assert set(sheet) == {"Total", "Sport", "Money", "Food", "Space", "a", "b"}
    assert sheet.loc[["Unweighted base", "Weighted base"], "Total"].tolist() == [279, 558]


def test_label_and_predict_write_the_same_spss_codes(label, folder):
    assert label("--save", "model", "-o", "out.sav") == main(["predict", "model", "texts.csv", "-o", "again.sav"]) == 0
    (first, about), (again, _) = map(pyreadstat.read_sav, ("out.sav", "again.sav"))
    assert about.variable_value_labels["predicted_label"][1] == "Sport"
    assert first["predicted_label"].equals(again["predicted_label"])
    assert first["is_Sport"].sum() == first["predicted_label"].eq(1).sum() > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--by", "topic"], "with .xlsx, or add --report"),
        (["--by", "text", "-o", "out.xlsx"], "holds the texts"),
        (["--by", "town", "-o", "out.xlsx"], "no column “town”"),
        (["--weight", "topic", "-o", "out.xlsx"], "cannot be the weight"),
        (["--date", "topic", "--report", "r.html"], "does not hold dates"),
        (["--mean", "topic", "--report", "r.html"], "neither numbers"),
        (["-o", "texts.csv"], "is an input"),
        (["-o", "nowhere/out.csv"], "no folder"),
        (["--report", "classes.csv"], "is an input"),
        (["--report", "out.csv"], "place of their own"),
        (["--save", "texts.csv"], "not a saved model"),
        (["--text-column", "id"], "Did you mean “text”"),
        (["--text-column", "body"], "no column “body”"),
        (["--corrections-column", "id"], "name no class"),
        (["--preset", "best"], "no preset"),
        (["--cut-off", "80"], "between 0 and 1"),
    ],
)
def test_mistakes_are_reported_before_training(label, folder, capsys, monkeypatch, options, message):
    monkeypatch.delattr(WTCClassifier, "fit")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert label(*options) == 1
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("command", "shown", "unwanted"),
    [(["--help"], "coverage", "numpy"), (["coverage", "texts.csv", "--classes", "classes.csv"], "football", "torch")],
)
def test_light_commands_load_nothing_heavy(folder, command, shown, unwanted):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "wtc_core", *command], capture_output=True, text=True
    )
    assert done.returncode == 0
    assert shown in done.stdout
    assert f" {unwanted}\n" not in done.stderr
