import pandas as pd

from wtc_core.cli import main


def test_the_commands_say_what_they_ignore_and_can_be_overruled(label, capsys):
    table = pd.read_csv("texts.csv", dtype=str, keep_default_na=False)
    table.loc[10:100, "text"] += "\nSent from the football stadium"
    table.loc[:1, "text"] = "n/a"
    table.to_csv("texts.csv", index=False)
    assert label("--save", "model") == 0
    out, err = capsys.readouterr()
    assert "in 33% of the texts: Sent from the football stadium" in err
    assert ["(no", "answer)", "2"] in [line.split() for line in out.splitlines()]
    assert main(["predict", "model", "texts.csv", "-o", "again.csv"]) == 0
    assert "2 with no answer" in capsys.readouterr().err
    assert pd.read_csv("again.csv").equals(pd.read_csv("out.csv"))

    def texts_with_football(*options):
        assert main(["coverage", "texts.csv", "--classes", "classes.csv", *options]) == 0
        return next(int(line.split()[1]) for line in capsys.readouterr().out.splitlines() if "football" in line)

    assert texts_with_football() < 91 < texts_with_football("--keep-boilerplate", "football stadium")
    assert label("--keep-boilerplate", "cricket") != 0
    assert "No boilerplate has the words “cricket”" in capsys.readouterr().err
