import pandas as pd
import pytest

from tests.tiny import CLASSES, tiny_texts
from wtc_core.cli import main


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with texts.csv and classes.csv in it."""
    texts, labels = tiny_texts()
    texts[3] = ""
    table = {"id": [f"{n:04}" for n in range(len(texts))], "text": texts, "topic": labels}
    pd.DataFrame(table).to_csv(tmp_path / "texts.csv", index=False)
    (tmp_path / "classes.csv").write_text("class,words\n" + "".join(f"{k},{v[0]}\n" for k, v in CLASSES.items()))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def label(folder, tiny_encoder):
    def label(*options):
        return main(
            ["label", "texts.csv", "--classes", "classes.csv", "-o", "out.csv", "--encoder", tiny_encoder, *options]
        )

    return label
