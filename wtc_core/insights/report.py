"""One self-contained HTML file about a run, to send to a colleague."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from importlib.resources import files
from typing import TYPE_CHECKING, Any

import numpy as np
from jinja2 import Environment
from plotly.offline import get_plotlyjs

from wtc_core.encoders.spec import EncoderSpec
from wtc_core.insights.check import Sample, check_accuracy
from wtc_core.insights.clouds import WORDS_PER_CLOUD, draw_cloud
from wtc_core.insights.colours import class_colours
from wtc_core.insights.geometry import typical_rows
from wtc_core.insights.map_figure import ByClass, map_figure
from wtc_core.insights.sampling import rows_by_class
from wtc_core.insights.share_figures import share_text, shares_figure
from wtc_core.insights.shares import Shares, class_shares
from wtc_core.insights.telling import Contrast
from wtc_core.insights.tsne import layout, map_sample
from wtc_core.model.corpus import Corpus
from wtc_core.model.predictions import Predictions
from wtc_core.model.settings import Settings
from wtc_core.progress import OnProgress, ignore_progress
from wtc_core.words.classes import LabelClass
from wtc_core.words.coverage import Coverage, measure_coverage
from wtc_core.words.index import WordIndex

if TYPE_CHECKING:
    from wtc_core.model.classifier import WTCClassifier


@dataclass(frozen=True)
class ReportData:
    title: str
    texts: Sequence[str]
    index: WordIndex
    classes: Sequence[LabelClass]  # in the order of `predictions.classes`, without "fits none"
    predictions: Predictions  # the model's own, without corrections
    colours: Sequence[str]
    settings: Settings
    encoders: Sequence[EncoderSpec]
    meaning: np.ndarray
    map_rows: np.ndarray
    map_points: np.ndarray
    checks: Mapping[str, Sample] = field(default_factory=dict)  # by the name of the rows that each is of
    sample: Sample | None = None  # all of them together
    corrections: int = 0  # how many the run was trained with
    cautions: Sequence[str] = ()
    with_texts: bool = True  # if not, no text appears, not even when hovering over the map


def report_for_model(
    title: str,
    corpus: Corpus,
    model: "WTCClassifier",
    predictions: Predictions,
    *,
    corrections: int = 0,
    with_texts: bool = True,
    on_progress: OnProgress = ignore_progress,
) -> str:
    """The report on a fitted model's labels for a corpus. Drawing its map takes some seconds."""
    rows = map_sample(corpus.distinct_of_row >= 0)
    data = ReportData(
        title,
        corpus.texts,
        corpus.words,
        model.label_classes_,
        predictions,
        class_colours(len(predictions.classes), bool(model.settings.other)),
        model.settings,
        model.encoders_,
        corpus.meaning(model.encoders_, model.device_),
        rows,
        layout(model.transform(corpus)[rows], model.settings.seed, on_progress),
        corrections=corrections,
        cautions=model.warnings_,
        with_texts=with_texts,
    )
    return render_report(data)


def render_report(data: ReportData) -> str:
    names, chosen = data.predictions.classes, data.predictions.chosen
    shares = class_shares(chosen, data.predictions.probabilities.max(1) > 0, data.sample)
    coverage = measure_coverage(data.index, data.classes)
    hovers = [data.texts[row] for row in data.map_rows] if data.with_texts else None
    colouring = ByClass(names, data.colours, chosen[data.map_rows])
    figures = {
        "shares": shares_figure(names, data.colours, shares),
        "map": map_figure(data.map_points, data.map_rows, colouring, hovers).update_layout(dragmode="zoom"),
    }
    results = {name: check_accuracy(chosen, s, data.settings.multi_label) for name, s in data.checks.items()}
    repeat = {"settings": data.settings.to_json(), "encoders": [asdict(spec) for spec in data.encoders]}
    template = files("wtc_core.insights").joinpath("report.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"count": "{:,}".format, "percent": "{:.0%}".format}
    return environment.from_string(template).render(
        data=data,
        today=date.today().isoformat(),
        shares=shares,
        coverage=coverage,
        checks={name: result for name, result in results.items() if result},
        sections=_class_sections(data, shares, coverage),
        repeat=json.dumps(repeat, indent=2, ensure_ascii=False),
        figures={name: json.loads(figure.to_json()) for name, figure in figures.items()},
        plotly=get_plotlyjs(),
    )


def _class_sections(data: ReportData, shares: Shares, coverage: Coverage) -> list[dict[str, Any]]:
    groups = rows_by_class(data.predictions.chosen)
    contrast = Contrast(data.index, groups)
    sections = []
    for k, name in enumerate(data.predictions.classes):
        cloud = draw_cloud(contrast.telling_words(k, data.texts, WORDS_PER_CLOUD), data.colours[k])
        rows = groups[k][groups[k] < len(data.meaning)]
        typical = typical_rows(data.meaning, rows, 3).tolist() if data.with_texts else []
        has_words = k < len(data.classes)
        sections.append(
            {
                "name": name,
                "colour": data.colours[k],
                "description": data.classes[k].description if has_words else "Texts that fit no other class.",
                "coverage": coverage.classes[k] if has_words else None,
                "labelled": len(groups[k]),
                "share": share_text(shares, k),
                "cloud": cloud.png and base64.b64encode(cloud.png).decode(),
                "cloud_note": cloud.note,
                "typical": [data.texts[row] for row in typical],
            }
        )
    return sections
