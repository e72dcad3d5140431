import pandas as pd
import pytest

from tests.tiny import TOPICS
from wtc_core import draft_classes, read_classes
from wtc_core.cli import main
from wtc_core.words.classes import as_classes


@pytest.fixture
def themes(folder, tiny_encoder):
    return lambda *options: main(["themes", "texts.csv", "--encoder", tiny_encoder, *options])


def test_the_draft_is_the_apis_and_can_be_labelled_with(themes, label, folder, tiny_encoder, capsys):
    typed = (folder / "classes.csv").read_text()
    assert themes("-o", "classes.csv") == 0
    drafted = draft_classes(pd.read_csv("texts.csv").text, encoder=tiny_encoder)
    assert read_classes("classes.csv") == as_classes(drafted)
    written = pd.read_csv("classes.csv")
    assert written["texts"].tolist() == [each.size for each in drafted]
    assert written["example 1"].tolist() == [each.examples[0] for each in drafted]
    assert drafted[0].name in capsys.readouterr().out
    assert (folder / "classes-old-1.csv").read_text() == typed
    assert label("--multi-label") == 0


def test_new_classes_follow_the_given_ones(themes, folder):
    sport, food = (", ".join(TOPICS[name].split()) for name in ("Sport", "Food"))
    (folder / "mine.csv").write_text(f'class,words\nHobbies,"{sport}, {food}"\n')
    assert themes("--classes", "mine.csv", "-o", "more.csv") == 0
    mine, *more = read_classes("more.csv")
    assert [mine] == read_classes("mine.csv")
    assert {"bank", "rocket"} <= {word for each in more for word in each.words}
    assert themes("--classes", "mine.csv", "--split", "Hobbies", "-o", "parts.xlsx") == 0
    rest, *parts = read_classes("parts.xlsx")
    assert {each.parent for each in (rest, *parts)} == {"Hobbies"}
    assert len(parts) > 1
    assert not {word for part in parts for word in part.words} & set(rest.words)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "texts.csv"], "is an input"),
        (["-o", "new.csv", "--split", "Sport"], "needs --classes"),
        (["-o", "new.csv", "--most", "0"], "whole number"),
    ],
)
def test_mistakes_write_nothing(themes, folder, capsys, options, message):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert themes(*options) == 1
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
