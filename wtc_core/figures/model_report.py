"""The report on a fitted classifier, without a project. Unlike `report`, this loads torch."""

from wtc_core.corpus.corpus import Corpus
from wtc_core.figures.colours import class_colours
from wtc_core.figures.report import ReportData, render_report
from wtc_core.figures.tsne import layout, map_sample
from wtc_core.model.classifier import WTCClassifier
from wtc_core.model.featurizer import row_embeddings
from wtc_core.progress import OnProgress, ignore_progress
from wtc_core.stats.final_labels import FinalLabels


def report_for_model(
    title: str,
    corpus: Corpus,
    model: WTCClassifier,
    labels: FinalLabels,
    *,
    corrections: int = 0,
    with_texts: bool = True,
    on_progress: OnProgress = ignore_progress,
) -> str:
    """The report on a fitted model's labels for a corpus. Drawing its map takes some seconds."""
    rows = map_sample(labels.is_labelled)
    data = ReportData(
        title,
        corpus.texts,
        corpus.words,
        model.label_classes_,
        labels,
        class_colours(len(labels.names), bool(model.settings.other), [c.parent for c in model.label_classes_]),
        model.settings,
        model.encoders_,
        row_embeddings(corpus, model.encoders_, model.device_, pooled=corpus.pooling(model.settings)),
        rows,
        layout(model.transform(corpus)[rows], model.settings.seed, on_progress),
        corrections=corrections,
        cautions=model.warnings_,
        with_texts=with_texts,
    )
    return render_report(data)
