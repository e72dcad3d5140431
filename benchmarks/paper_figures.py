"""The paper's figures as pictures: the product draws them, and Chromium lays them out."""

import base64
import shutil
from collections.abc import Sequence
from html import escape
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from plotly.graph_objects import Figure
from plotly.offline import get_plotlyjs

from benchmarks.baselines import separation
from benchmarks.suite import DataSet
from wtc_core import WTCClassifier
from wtc_core.discover.sampling import rows_by_class
from wtc_core.discover.telling import Contrast
from wtc_core.figures.clouds import WORDS_PER_CLOUD, draw_cloud
from wtc_core.figures.colours import class_colours
from wtc_core.figures.map_figure import ByClass, map_figure
from wtc_core.figures.run_figures import sweep_figure
from wtc_core.figures.tsne import layout, map_sample
from wtc_core.model.featurizer import row_embeddings

STYLE = "font: 15px sans-serif; text-align: center; display: inline-grid; gap: 12px; padding: 8px"


def draw_maps(models: dict[str, WTCClassifier], data_set: DataSet, path: Path) -> None:
    """Figure 2, coloured by the true classes."""
    corpus, first = data_set.corpus, next(iter(models.values()))
    names, rows = first.classes_, map_sample(corpus.distinct_of_row >= 0)
    truth = ByClass(names, class_colours(len(names)), data_set.labels[rows, None] == np.array(names))
    views = {"BERT": row_embeddings(corpus, first.encoders_, first.device_)}
    views |= {name: model.transform(corpus) for name, model in models.items()}
    panels = {
        f"{name}: separation {separation(features, data_set.labels):.0%}": _plot(
            map_figure(layout(features[rows].astype(np.float32)), rows, truth, height=340, legend=False)
        )
        for name, features in views.items()
    }
    _photograph(panels, 3, 360, path)


def draw_sweep(etas: Sequence[float], accuracies: Sequence[float], path: Path) -> None:
    """Figure 3."""
    figure = sweep_figure(etas, {"WTC-WBR, static": np.array(accuracies) / 100})
    _photograph({"Test accuracy": _plot(figure)}, 1, 640, path)


def draw_clouds(model: WTCClassifier, data_set: DataSet, path: Path) -> None:
    """Figure 4, of the predicted classes."""
    corpus, panels = data_set.corpus, {}
    contrast = Contrast(corpus.words, rows_by_class(model.label(corpus).chosen))
    for k, (name, colour) in enumerate(zip(model.classes_, class_colours(len(model.classes_)), strict=True)):
        cloud = draw_cloud(contrast.telling_words(k, corpus.texts, WORDS_PER_CLOUD), colour)
        picture = base64.b64encode(cloud.png or b"").decode()
        panels[name] = f'<img width="100%" src="data:image/png;base64,{picture}">' if picture else escape(cloud.note)
    _photograph(panels, min(4, len(panels)), 270, path)


def _plot(figure: Figure) -> str:
    return figure.update_layout(template="plotly_white").to_html({"staticPlot": True}, False, False, full_html=False)


def _photograph(panels: dict[str, str], columns: int, width: int, path: Path) -> None:
    cells = "".join(f"<div><b>{escape(title)}</b><div>{panel}</div></div>" for title, panel in panels.items())
    grid = f'<main style="{STYLE}; grid-template-columns: repeat({columns}, {width}px)">{cells}</main>'
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_content(f"<script>{get_plotlyjs()}</script>{grid}")
        page.locator("main").screenshot(path=path)
