"""The report on the run that a question uses."""

from collections.abc import Sequence
from dataclasses import replace

from wtc_core.figures.report.render import ReportData, render_report
from wtc_core.model.files import saved_encoders
from wtc_core.project.analysis import analysis_of, analysis_table, saved_choices, saved_scope
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope, overuse_warning, scopes
from wtc_core.stats.analysis import AnalysisChoices
from wtc_core.stats.groups import Regrouping


def report_breakdowns(question: Question) -> tuple[str, ...]:
    """Those of the cross-tab, until the user picks some for the report."""
    picked, columns = question.report.breakdowns(), analysis_table(question.rows()).columns
    return saved_choices(question).by if picked is None else tuple(name for name in picked if name in columns)


def question_report(
    source: str, question: Question, labels: Labels, colours: Sequence[str], scope: Scope | None = None
) -> str:
    """As its plan and the choices on the Results page are saved by now. `source` is the project's name."""
    run, plan, scope = labels.run, question.report, scope or saved_scope(question)
    with_texts, analysis = plan.has_texts(), analysis_of(question, labels, scope)
    choices = replace(analysis.choices, by=report_breakdowns(question))
    checked = [each for each in scopes(question) if set(each.file_ids) & set(scope.file_ids)]
    runs_scored = [question.checks.record_scoring(s.check, run.id) for s in checked if s.check and s.check.answers]
    cautions = [*run.warnings, *labels.notes, overuse_warning(max(runs_scored, default=0))]
    if run.is_sample:
        cautions.append(f"These are first labels, for a random sample of {run.sample_size:,} texts.")
    if question.runs.unlabelled(run):
        cautions.append("A file that was added has no labels yet, and is not counted.")
    data = ReportData(
        replace(
            analysis,
            classes=labels.trained_classes,
            choices=choices if with_texts else _without_file_names(question, choices),
        ),
        question.rows().texts,
        question.column,
        run.language,
        colours,
        replace(run.settings, multi_label=labels.several),
        saved_encoders(run.model_folder),
        source,
        plan.title(),
        plan.lines(labels.book),
        plan.starred.read(),
        plan.masks_starred(),
        plan.struck.read(),
        checks={s.name if with_texts else s.plain_name: sample for s in checked if (sample := s.sample(labels))},
        scope="" if scope.inside.all() else scope.name if with_texts else scope.plain_name,
        corrections=len(run.recipe.corrections),
        cautions=[caution for caution in cautions if caution],
        with_texts=with_texts,
    )
    return render_report(data)


def _without_file_names(question: Question, choices: AnalysisChoices) -> AnalysisChoices:
    """A file is often named after a person."""
    rows = question.rows()
    if len(rows.files) < 2:
        return choices
    column, names = next(reversed([*analysis_table(rows).frame.items()]))
    numbered = Regrouping({names.iloc[file.start].strip(): f"File {file.number}" for file in rows.files})
    return replace(choices, regroupings={**choices.regroupings, str(column): numbered})
