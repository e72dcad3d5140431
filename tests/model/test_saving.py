import json
import shutil
import subprocess
import sys
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.model import stored
from tests.tiny import CLASSES, tiny_texts
from wtc_core import Corpus, WTCClassifier, WTCError
from wtc_core.model.constants import CONSTANTS
from wtc_core.model.files import INDEX, WEIGHTS, read_index, saved_cleaning, write_index

ROOT = Path(__file__).parents[2]
STORED = sorted(path.parent for path in stored.FOLDER.glob(f"*/*/{INDEX}"))
TEXTS = tiny_texts((14, 10, 8, 8))[0]


@pytest.fixture(autouse=True)
def in_the_repository(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture(scope="module")
def saved(tiny_encoder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved") / "model"
    WTCClassifier(CLASSES, encoder=tiny_encoder).fit(pd.Series(TEXTS, name="problem")).save(folder)
    return folder


@pytest.mark.parametrize("folder", STORED, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_stored_model_says_what_it_said_also_when_saved_again(folder, tmp_path):
    stored_words = json.loads((folder.parent / "said.json").read_bytes())
    expected = stored_words["models"][folder.name]
    WTCClassifier.load(folder, "cpu").save(tmp_path / "again")
    for path in (folder, tmp_path / "again"):
        predictions = WTCClassifier.load(path, "cpu").label(stored_words["texts"])
        assert predictions.labels.tolist() == expected["labels"]
        # Int8 arithmetic differs a little between processors.
        assert predictions.probabilities == pytest.approx(np.array(expected["probabilities"]), abs=0.03)


def test_only_a_format_1_model_reads_a_negation_as_two_words(saved):
    texts = ["the won't goal", "the won t goal"]
    for folder, are_read_alike in (STORED[0], True), (saved, False):
        words = Corpus(texts).read_as(saved_cleaning(folder)).words
        assert words.find("won").rows.tolist() == ([0, 1] if are_read_alike else [1])
        assert words.find("won't").rows.tolist() == ([0, 1] if are_read_alike else [0])


def test_format_1_has_a_value_for_every_constant():
    assert read_index(STORED[0])["constants"].keys() == asdict(CONSTANTS).keys()


@pytest.mark.parametrize("name", ["prior_weight", "second_encoder_weight", "lexical_weight", "several_labels_cut"])
def test_a_model_labels_by_its_own_constants_and_not_by_the_programs(name, tmp_path):
    model = WTCClassifier.load(stored.FOLDER / "1/several-labels", "cpu")
    model.save(tmp_path / "model")
    retuned = replace(model._labeller.trained.constants, **{name: 0.01})
    write_index(tmp_path / "model", read_index(tmp_path / "model") | {"constants": asdict(retuned)})
    before, after = (each.label(stored.TEXTS) for each in (model, WTCClassifier.load(tmp_path / "model", "cpu")))
    assert (before.chosen != after.chosen).any() or np.abs(before.probabilities - after.probabilities).max() > 0.05


def test_the_text_column_is_recorded(saved):
    assert WTCClassifier.load(saved).text_column_ == "problem"
    assert WTCClassifier.load(STORED[0]).text_column_ is None


@pytest.mark.parametrize("name", [INDEX, WEIGHTS])
def test_any_changed_bit_is_refused(saved, tmp_path, name):
    path = shutil.copytree(saved, tmp_path / "model") / name
    whole, random = path.read_bytes(), np.random.default_rng(0)
    for place in random.integers(len(whole), size=40):
        content = bytearray(whole)
        content[place] ^= 1
        path.write_bytes(content)
        with pytest.raises(WTCError, match=r"damaged|newer"):
            WTCClassifier.load(path.parent)


def test_an_index_cannot_pass_for_format_1_but_may_be_laid_out_anew(saved, tmp_path):
    path = shutil.copytree(saved, tmp_path / "model") / INDEX
    index = json.loads(path.read_bytes())
    path.write_text(json.dumps(index, indent=2, sort_keys=True), newline="\r\n")
    assert WTCClassifier.load(path.parent).classes_ == list(CLASSES)
    path.write_text(json.dumps(index | {"format_version": 1}))
    with pytest.raises(WTCError, match="damaged"):
        WTCClassifier.load(path.parent)


@pytest.mark.parametrize("filling", [bytes(4096), b"\xff" * 4096, np.random.default_rng(0).bytes(4096)], ids=range(3))
def test_a_lost_block_in_format_1_is_refused(tmp_path, filling):
    path = shutil.copytree(stored.FOLDER / "1/fits-none", tmp_path / "model") / WEIGHTS
    whole = path.read_bytes()
    for start in range(0, len(whole) - 4096, 4096):
        path.write_bytes(whole[:start] + filling + whole[start + 4096 :])
        with pytest.raises(WTCError, match="damaged"):
            WTCClassifier.load(path.parent)


@pytest.mark.parametrize("part", ["classes", "terms"])
def test_a_format_1_index_that_does_not_fit_its_weights_is_refused(tmp_path, part):
    path = shutil.copytree(stored.FOLDER / "1/fits-none", tmp_path / "model") / INDEX
    index = json.loads(path.read_bytes())
    path.write_text(json.dumps(index | {part: index[part][1:]}))
    with pytest.raises(WTCError, match="damaged"):
        WTCClassifier.load(path.parent)


def test_labelling_with_a_saved_model_does_not_wait_for_scikit_learn():
    code = "import sys, wtc_core.cli.predict, wtc_core.model.streaming; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
