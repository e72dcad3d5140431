"""One self-contained HTML file about a run, to send to a colleague.

A report without texts holds numbers, the classes' names and the settings. No rule can tell a name from a word
in every language, so it holds no other word that may come from the data: no cloud, no file's name, and none of
the classes' words, which a click can take from the texts.
"""

import base64
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from importlib.resources import files
from typing import Any

import numpy as np
from jinja2 import Environment
from plotly.offline import get_plotlyjs

from wtc_core.discover.geometry import typical_rows
from wtc_core.discover.sampling import rows_by_class
from wtc_core.discover.telling import Contrast
from wtc_core.encoders.spec import EncoderSpec
from wtc_core.figures.clouds import WORDS_PER_CLOUD, draw_cloud
from wtc_core.figures.map_figure import ByClass, map_figure
from wtc_core.figures.share_figures import share_text, shares_figure
from wtc_core.model.settings import Settings
from wtc_core.stats.check import Sample, check_accuracy
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.stats.shares import Shares, shares_notes
from wtc_core.words.classes import LabelClass
from wtc_core.words.coverage import Coverage, measure_coverage
from wtc_core.words.index import WordIndex


@dataclass(frozen=True)
class ReportData:
    title: str
    texts: Sequence[str]
    index: WordIndex
    classes: Sequence[LabelClass]  # in the order of `labels.names`, without "fits none"
    labels: FinalLabels
    colours: Sequence[str]
    settings: Settings
    encoders: Sequence[EncoderSpec]
    embeddings: np.ndarray
    map_rows: np.ndarray
    map_points: np.ndarray
    checks: Mapping[str, Sample] = field(default_factory=dict)  # by the name of the rows that each is of
    sample: Sample | None = None  # all of them together
    corrections: int = 0  # how many the run was trained with
    cautions: Sequence[str] = ()
    with_texts: bool = True
    inside: np.ndarray | None = None  # whether the report is on each row; None for all


def render_report(data: ReportData) -> str:
    names, chosen = data.labels.names, data.labels.final.chosen
    shares = data.labels.shares(data.inside, data.sample)
    index = data.index if data.inside is None else data.index.only(data.inside)
    coverage = measure_coverage(index, data.classes)
    title, cautions, hovers = "Labelling report", [_unquoted(each, data) for each in data.cautions], None
    sections = _class_sections(data, shares, coverage)
    if data.with_texts:
        title, cautions, hovers = data.title, list(data.cautions), [data.texts[row] for row in data.map_rows]
        _add_texts(sections, data, coverage)
    colouring = ByClass(names, data.colours, chosen[data.map_rows])
    figures = {
        "shares": shares_figure(names, data.colours, shares),
        "map": map_figure(data.map_points, data.map_rows, colouring, hovers).update_layout(dragmode="zoom"),
    }
    results = {
        name: check_accuracy(data.labels.raw.chosen, s, data.settings.multi_label) for name, s in data.checks.items()
    }
    repeat = {"settings": data.settings.to_json(), "encoders": [asdict(spec) for spec in data.encoders]}
    template = files("wtc_core.figures").joinpath("report.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.filters |= {"count": "{:,}".format, "percent": "{:.0%}".format}
    return environment.from_string(template).render(
        title=title,
        with_texts=data.with_texts,
        cautions=cautions,
        settings=data.settings,
        encoders=data.encoders,
        corrections=data.corrections,
        on_map=len(data.map_rows),
        today=date.today().isoformat(),
        shares=shares,
        left_out=" ".join(shares_notes(shares)),
        matched=coverage.matched / (coverage.texts or 1),
        checks={name: result for name, result in results.items() if result},
        sections=sections,
        repeat=json.dumps(repeat, indent=2, ensure_ascii=False),
        figures={name: json.loads(figure.to_json()) for name, figure in figures.items()},
        plotly=get_plotlyjs(),
    )


def _class_sections(data: ReportData, shares: Shares, coverage: Coverage) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "colour": data.colours[k],
            "matched": coverage.classes[k].texts if k < len(data.classes) else None,
            "labelled": int(shares.counts[k]),
            "share": share_text(shares, k),
        }
        for k, name in enumerate(data.labels.names)
    ]


def _add_texts(sections: list[dict[str, Any]], data: ReportData, coverage: Coverage) -> None:
    groups = rows_by_class(data.labels.final.chosen & (True if data.inside is None else data.inside[:, None]))
    contrast = Contrast(data.index, groups)
    for k, section in enumerate(sections):
        cloud = draw_cloud(contrast.telling_words(k, data.texts, WORDS_PER_CLOUD), data.colours[k])
        rows = groups[k][groups[k] < len(data.embeddings)]
        has_words = k < len(data.classes)
        section |= {
            "description": data.classes[k].description if has_words else "Texts that fit no other class.",
            "words": coverage.classes[k].words if has_words else {},
            "cloud": cloud.png and base64.b64encode(cloud.png).decode(),
            "cloud_note": cloud.note,
            "typical": [data.texts[row] for row in typical_rows(data.embeddings, rows, 3).tolist()],
        }


def _unquoted(caution: str, data: ReportData) -> str:
    """Messages put all that comes from the user in quotation marks. Only classes and encoders may stay there."""
    allowed = "|".join(re.escape(name) for name in [*data.labels.names, *(e.name for e in data.encoders)])
    # Up to the last closing mark, since a text may hold such marks itself.
    return re.sub(f"(“(?:{allowed})”)|“.*”", lambda found: found[1] or "“…”", caution, flags=re.DOTALL)
