"""Runs whose predictions are given or drawn at random, for tests of what is laid over them."""

import io
import time
import zipfile
from dataclasses import replace

import numpy as np

from tests.project import stored
from wtc_core.model.constants import CONSTANTS
from wtc_core.model.decision import decide
from wtc_core.project.database import FORMAT_VERSION
from wtc_core.project.runs import save_outputs


def make_run(question, probabilities=None, seed=0):
    """`probabilities` has a column for each class, and with one label to a text for "fits none" too."""
    recipe, draft = question.recipe(), question.folder / "draft"
    (draft / "model").mkdir(parents=True)
    with zipfile.ZipFile(io.BytesIO(stored.path(FORMAT_VERSION).read_bytes())) as archive:
        for name in archive.namelist():
            if "/model/" in name:
                (draft / "model" / name.rpartition("/")[2]).write_bytes(archive.read(name))
    _label(question, recipe, draft, question.files.all(), probabilities, seed)
    record = {"created": time.time(), "seconds": 0, "device": "", "losses": [], "warnings": [], "sample_size": None}
    return question.runs.commit(draft, recipe, **record)


def label_added_files(question):
    for run in question.runs.all():
        _label(question, run.recipe, run.folder, question.runs.unlabelled(run), None, run.id)


def _label(question, recipe, folder, files, probabilities, seed):
    rows, book, random = question.rows(), recipe.codebook, np.random.default_rng(seed)
    if probabilities is None and book.several:
        probabilities = random.random((len(rows), len(book.ids))) ** 2
    elif probabilities is None:
        probabilities = random.dirichlet(np.full(len(book.label_names), 0.4), len(rows))
    no_evidence = np.zeros((len(rows), 0, 2), np.int32)
    predictions = decide(recipe.class_names, np.float32(probabilities), no_evidence, recipe.settings, CONSTANTS)
    if recipe.settings.sentiment:
        predictions = replace(predictions, sentiment=random.integers(1, 4, predictions.chosen.shape, np.int8))
    for array in predictions.arrays.values():
        array[~rows.has_text] = 0
    for file in files:
        save_outputs(folder, file, predictions, np.zeros((len(rows), 1)))
