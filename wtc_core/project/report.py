"""The report on the run that a question uses."""

from collections.abc import Sequence
from dataclasses import replace

from wtc_core.errors import WTCError
from wtc_core.figures.report import ReportData, render_report
from wtc_core.model.files import saved_encoders
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope, overuse_warning, pooled_sample, scopes


def question_report(
    title: str,
    question: Question,
    labels: Labels,
    colours: Sequence[str],
    with_texts: bool = True,
    scope: Scope | None = None,
) -> str:
    """On the rows of `scope`, or on all. The run's map must have been drawn."""
    run, index = labels.run, question.derived.word_index()
    text_map, embeddings = question.derived.map(run, "learnt"), question.derived.embeddings(run.settings)
    if index is None or text_map is None or embeddings is None:
        raise WTCError("The report is not ready yet. Try again when the texts are read and the map is drawn.")
    inside = scope.inside if scope and not scope.inside.all() else None
    on_map = slice(None) if inside is None else inside[text_map.rows]
    checked = [each for each in scopes(question) if not scope or set(each.file_ids) <= set(scope.file_ids)]
    runs_scored = [question.checks.record_scoring(s.check, run.id) for s in checked if s.check and s.check.answers]
    cautions = [*run.warnings, *labels.notes, overuse_warning(max(runs_scored, default=0))]
    if run.is_sample:
        cautions.append(f"These are first labels, for a random sample of {run.sample_size:,} texts.")
    if scope and inside is not None:
        cautions.insert(0, f"This report is on {scope.name if with_texts else scope.plain_name} only.")
    data = ReportData(
        title,
        question.rows().texts,
        index,
        labels.trained_classes,
        labels,
        colours,
        replace(run.settings, multi_label=labels.several),
        saved_encoders(run.model_folder),
        embeddings,
        text_map.rows[on_map],
        text_map.points[on_map],
        checks={s.name if with_texts else s.plain_name: sample for s in checked if (sample := s.sample(labels))},
        sample=pooled_sample(question, labels),
        corrections=len(run.recipe.corrections),
        cautions=[caution for caution in cautions if caution],
        with_texts=with_texts,
        inside=inside,
    )
    return render_report(data)
