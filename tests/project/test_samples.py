import numpy as np

from tests.project.helpers import settle, tiny_project, tiny_table, train, whole
from wtc_core.project.browse import next_in_queue
from wtc_core.project.samples import pooled_sample, scopes


def answer_all(project, check):
    project.checks.answers(check.id).give(check.rows, [0])


def test_a_new_file_is_unchecked_until_it_has_a_check_of_its_own(tiny_encoder):
    project = tiny_project(tiny_encoder)
    train(project)
    answer_all(project, project.checks.draw(40, seed=0))
    whole(project).add_file(tiny_table((20, 20, 10, 10), seed=1), "next.csv")
    settle(project)
    labels = project.labels()

    def checked():
        sample = pooled_sample(project, labels)
        shares = (labels.shares(s.inside, sample) for s in scopes(project))
        return [each.checked is not None for each in shares]

    assert [scope.name for scope in scopes(project)] == [
        "all texts",
        "file 1 (tiny.csv)",
        "file 2 (next.csv)",
    ]
    assert checked() == [False, True, False]
    answer_all(project, project.checks.draw(30, (2,), seed=0))
    assert checked() == [True, True, True]

    project.corrections.give(range(10), [1])
    queue = next_in_queue(project, project.labels(), project.derived.embeddings(labels.run.settings), range(10, 20))
    assert queue
    assert not np.isin(queue, [*range(20), *project.checks.rows()]).any()
