"""The report on the run that a project uses."""

from collections.abc import Sequence

from wtc_core.errors import WTCError
from wtc_core.figures.report import ReportData, render_report
from wtc_core.model.files import saved_encoders
from wtc_core.project.labels import Labels
from wtc_core.project.project import Project
from wtc_core.project.samples import Scope, overuse_warning, pooled_sample, scopes
from wtc_core.project.views import trained_classes


def project_report(project: Project, labels: Labels, colours: Sequence[str], with_texts: bool = True) -> str:
    """The run's map must have been drawn."""
    run, index = labels.run, project.derived.word_index()
    text_map, meaning = project.derived.map(run, "learnt"), project.derived.meaning(run.settings)
    if index is None or text_map is None or meaning is None:
        raise WTCError("The report is not ready yet. Try again when the texts are read and the map is drawn.")
    checked = scopes(project)
    runs_scored = [project.checks.record_scoring(s.check, run.id) for s in checked if s.check and s.check.answers]
    cautions = [*run.warnings, overuse_warning(max(runs_scored, default=0))]
    if run.is_sample:
        cautions.append(f"These are first labels, for a random sample of {run.sample_size:,} texts.")
    data = ReportData(
        project.name(),
        project.batches.rows().texts,
        index,
        trained_classes(project, labels),
        labels.raw,
        colours,
        run.settings,
        saved_encoders(run.model_folder),
        meaning,
        text_map.rows,
        text_map.points,
        checks={_name(scope, with_texts): sample for scope in checked if (sample := scope.sample(labels))},
        sample=pooled_sample(project, labels),
        corrections=len(run.recipe.corrections),
        cautions=[caution for caution in cautions if caution],
        with_texts=with_texts,
    )
    return render_report(data)


def _name(scope: Scope, with_texts: bool) -> str:
    """A file is often named after a person."""
    return scope.name if with_texts or scope.batch is None else f"file {scope.batch}"
