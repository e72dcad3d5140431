"""Each cue of the passage scorer, on vectors laid out so that it alone can tell."""

import numpy as np
import pytest
import torch
from torch.nn.functional import normalize

from wtc_core.model.start.several.from_answers import learn_answers
from wtc_core.model.start.several.from_words import WEIGHTS, scorer_from_words
from wtc_core.model.start.several.reading import Reading
from wtc_core.model.start.several.scorer import Weights

A, B, JARGON, ASIDE, ELSEWHERE, SECOND_WORD = torch.eye(6)
CLASSES = torch.stack([A, B])


def reading(*passages):
    """A text for each (vector, matched class), optionally with its context and its length."""
    rows = [(*passage, *(passage[0], 5)[len(passage) - 2 :]) for passage in passages]
    vectors, matched, contexts, lengths = zip(*rows, strict=True)
    matches = torch.tensor([[float(k == each) for k in range(2)] for each in matched])
    vectors, contexts = normalize(torch.stack(vectors)), normalize(torch.stack(contexts))
    return Reading(np.ones(len(rows), int), vectors, contexts, torch.tensor(lengths).float(), matches)


EVEN = [(A, 0)] * 10 + [(B, 1)] * 10


def scorer_of(corpus, words=CLASSES, owners=(0, 1)):
    return scorer_from_words(reading(*corpus), torch.zeros(6), CLASSES, words, torch.tensor(owners))


def lead(scorer, better, worse, column=0):
    logits = scorer(reading(better, worse))
    return float(logits[0, column] - logits[1, column])


def without(scorer, cue):
    scorer.weights = torch.tensor(WEIGHTS._replace(**{cue: 0.0}))
    return scorer


@pytest.mark.parametrize(
    ("cue", "scorer", "better", "worse"),
    [
        ("word", scorer_of(EVEN, torch.stack([A, SECOND_WORD, B]), (0, 0, 1)), (SECOND_WORD, None), (ASIDE, None)),
        ("example", scorer_of([*[(JARGON, 0)] * 10, *EVEN]), (JARGON, None, ASIDE), (ASIDE, None)),
        ("context", scorer_of(EVEN), (ASIDE, None, A), (ASIDE, None)),
        ("rivalry", scorer_of(EVEN), (A + ASIDE, None), (A + B, None)),
        ("match", scorer_of(EVEN), (ASIDE, 0), (ASIDE, None)),
        ("length", scorer_of(EVEN), (A, None, A, 12), (A, None, A, 1)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_cue_tells_two_passages_apart_that_are_alike_without_it(cue, scorer, better, worse):
    assert lead(scorer, better, worse) > 0.1
    assert lead(without(scorer, cue), better, worse) == pytest.approx(0, abs=1e-4)


def test_a_large_class_whose_words_are_rare_wins_a_doubtful_passage():
    scorer, doubtful = scorer_of([*[(A, None)] * 40, (B, 1), (B, 1)]), reading((A + B, None))
    assert np.diff(scorer(doubtful)[0]) < -1
    assert np.diff(without(scorer, "size")(doubtful)[0]) == pytest.approx(0, abs=1e-4)


def test_classes_that_cover_little_of_the_corpus_need_a_closer_fit():
    thin, full = scorer_of([*EVEN, *[(ASIDE, None)] * 200]), scorer_of(EVEN)
    thin.sizes, loose = full.sizes, reading((A + 2 * ASIDE, None))
    assert thin(loose)[0, 0] < full(loose)[0, 0] - 0.5
    assert without(thin, "coverage")(loose)[0, 0] == pytest.approx(full(loose)[0, 0])


def test_another_form_of_a_word_makes_no_example():
    corpus = reading(*[(JARGON, 0)] * 10, *EVEN)
    corpus.matches[:10] /= 2
    scorer = scorer_from_words(corpus, torch.zeros(6), CLASSES, CLASSES, torch.tensor([0, 1]))
    assert not (scorer.examples @ JARGON).any()


def test_every_cue_is_tested():
    tested = {"word", "example", "context", "rivalry", "match", "length", "size", "coverage"}
    assert set(Weights._fields) == tested | {"presence", "base"}


def test_answers_teach_both_what_a_text_has_and_what_it_lacks():
    scorer, taught = scorer_of(EVEN), reading(*[(JARGON, None), (A + ELSEWHERE, None), (A, 0), (B, 1)] * 8)
    answers = torch.tensor([[1.0, 0], [0, 0], [1, 0], [0, 1]] * 8)
    assert (scorer(taught)[:4, 0] > 0).tolist() == [False, True, True, False]
    learn_answers(scorer, taught, answers, torch.ones_like(answers), torch.zeros(len(answers), dtype=bool))
    assert torch.equal(scorer(taught) > 0, answers > 0)
