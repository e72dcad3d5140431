import numpy as np
import pytest

from tests.project.helpers import exported, tiny_project, tiny_table, train
from tests.project.made_up import make_run
from wtc_core.labels.sentiment import Sentiment
from wtc_core.project.database import ConflictError
from wtc_core.project.samples import scopes
from wtc_core.stats.sentiment_check import check_sentiment

POSITIVE, NEUTRAL, NEGATIVE = Sentiment
SPORT, MONEY, FOOD, SPACE = range(4)


@pytest.fixture
def question(tiny_encoder):
    question = tiny_project(tiny_encoder, tiny_table((8, 8, 8, 8)), multi_label=True, sentiment=True)
    make_run(question, np.tile([0.9, 0.9, 0.1, 0.1], (32, 1)))
    return question


def test_the_next_run_learns_from_a_sentiment(tiny_encoder):
    question = tiny_project(tiny_encoder, sentiment=True)
    topics = question.rows().table.frame["topic"]
    sport, money = (topics.index[topics == name].tolist() for name in ("Sport", "Money"))
    question.corrections.give(sport[:40], [SPORT], sentiments={SPORT: NEUTRAL})
    question.corrections.give(money[:40], [MONEY], sentiments={MONEY: POSITIVE})
    assert train(question).recipe.digest == question.recipe().digest
    cells = exported(question)["sentiment"]
    assert (cells[sport[40:]] == "neutral").mean() > 0.8
    assert (cells[money[40:]] == "positive").mean() > 0.8


def test_a_changed_sentiment_calls_for_a_new_run_unless_it_is_in_a_check(question):
    question.corrections.give([0], [SPORT], sentiments={SPORT: POSITIVE})
    before = question.recipe()
    question.corrections.give([0], [SPORT], sentiments={SPORT: NEGATIVE})
    assert question.recipe().differences(before) == ["corrections"]
    question.checks.draw(32)
    assert question.recipe().sentiments == {}


def test_merged_classes_have_their_sentiments_together_until_that_is_undone(question):
    question.corrections.give([0], [SPORT, MONEY], sentiments={SPORT: POSITIVE, MONEY: NEGATIVE})
    question.corrections.give([1], [SPORT, MONEY], sentiments={SPORT: NEUTRAL, MONEY: NEGATIVE})
    before = exported(question)["sentiment"]
    question.classes.merge(MONEY, SPORT)
    sides = [set(cell.split("|")) - {"neutral"} for cell in before]
    assert exported(question)["sentiment"].tolist() == [own.pop() if len(own) == 1 else "neutral" for own in sides]
    question.classes.undo(question.classes.read())
    assert exported(question)["sentiment"].equals(before)
    assert before[:2].tolist() == ["positive|negative", "neutral|negative"]


def test_a_sentiment_from_another_tab_is_not_overwritten(question):
    seen = question.corrections.serial()
    question.corrections.give([0], [SPORT], sentiments={SPORT: POSITIVE})
    with pytest.raises(ConflictError):
        question.corrections.give([0], [SPORT], seen, {SPORT: NEGATIVE})


def test_the_check_scores_the_models_own_sentiment_on_labels_that_both_gave(question):
    check, raw = question.checks.draw(10, seed=0), question.labels().raw
    for number, row in enumerate(check.rows[:8]):
        models = Sentiment(raw.sentiment[row, SPORT])
        tone = models if number < 6 else Sentiment(models % 3 + 1)
        question.checks.answers(check.id).give([row], [SPORT, MONEY, FOOD], sentiments={SPORT: tone, FOOD: NEUTRAL})
        question.corrections.give([row], [SPORT], sentiments={SPORT: tone})
    labels = question.labels()
    result = check_sentiment(labels.raw, scopes(question)[0].sample(labels))
    assert (result.counts.sum(), np.trace(result.counts), result.accuracy.value) == (8, 6, 0.75)
    assert result.accuracy.low < 0.5 < 0.9 < result.accuracy.high
