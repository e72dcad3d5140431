import pandas as pd

from wtc_core.cli import main


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def test_corrected_sentiments_win_and_a_saved_model_gives_the_rest(label):
    table = read("texts.csv").assign(fixed="", tone="")
    table.loc[0, ["fixed", "tone"]] = "Space|Sport", "positive|negative"
    table.loc[1, ["fixed", "tone"]] = "Space|Sport", "negative|neutral"
    table.to_csv("texts.csv", index=False)
    options = "--multi-label", "--corrections-column", "fixed", "--sentiments-column", "tone", "--save", "model"
    assert not label(*options)
    labelled = read("out.csv")
    assert labelled["predicted_label"][:2].tolist() == ["Sport|Space"] * 2
    assert labelled["sentiment"][:4].tolist()[:2] == ["negative|positive", "neutral|negative"]
    assert labelled["sentiment"].str.count(r"\w+").equals(labelled["predicted_label"].str.count(r"\w+"))
    assert not main(["predict", "model", "texts.csv", "-o", "new.csv", "--sentiment"])
    assert read("new.csv")["sentiment"][2:].equals(labelled["sentiment"][2:])


def test_an_unsure_text_has_no_sentiment(label):
    assert not label("--asks-for", "complaints", "--cut-off", "0.9")
    labelled = read("out.csv")
    has_none = labelled["predicted_label"].isin(["unsure", ""])
    assert 1 < has_none.sum() < len(labelled)
    assert (labelled["sentiment"] == "").equals(has_none)


def test_mistakes_are_named(label, capsys):
    assert label("--sentiments-column", "topic")
    assert "--corrections-column" in capsys.readouterr().err
    assert label("--corrections-column", "topic", "--sentiments-column", "id")
    assert "“0000” is no sentiment" in capsys.readouterr().err
    assert not label("--save", "model")
    assert "sentiment" not in read("out.csv")
    assert main(["predict", "model", "texts.csv", "-o", "new.csv", "--sentiment"])
    assert "gives no sentiment" in capsys.readouterr().err
