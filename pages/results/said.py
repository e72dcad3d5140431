"""What do people say?"""

import numpy as np

from pages.components.chart import chart
from pages.components.classes import colours_of
from pages.components.widgets import hint
from pages.results.choosing import choose_base, choose_lines, controls
from pages.results.frame import counted_analysis, ranked
from pages.results.reading import read_texts
from wtc_core.figures.finding_figures import TONE_NAMES, overview_figure, topic_colours
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.project.samples import Scope
from wtc_core.stats.columns import wording_of
from wtc_core.stats.overview import TONES, by_tone
from wtc_core.stats.shares import FEWEST_ANSWERS
from wtc_core.stats.tally import BOTH_ERRORS

_UNCHECKED = "Unchecked: these are the labels as exported, the model's mistakes included."


def what_people_say(question: Question, labels: Labels, scope: Scope) -> None:
    row = controls()
    analysis = counted_analysis(question, labels, scope, row)
    overview = analysis.overview
    with row:
        shown = ranked(choose_lines(overview.topics), analysis.mentions())
        choose_base(question)
    advice = f"{_UNCHECKED} An accuracy check with {FEWEST_ANSWERS} answers or more corrects them."
    several = " An answer can have several classes, and counts once in a theme." * labels.several
    hint(f"{analysis.base_note}{several} Click a bar to read its texts. {advice * (overview.checked is None)}")
    basis = _UNCHECKED if overview.checked is None else f"Bars are the labels as exported. The diamonds' {BOTH_ERRORS}"
    figure = overview_figure(overview, topic_colours(overview.topics, colours_of(question, labels)), shown)
    wording = wording_of(analysis.table, question.column)
    heading = "What people say" + f": “{wording}”" * (wording != question.column)
    if clicked := chart(figure, "said", heading, f"{analysis.base_note} {basis}", takes_clicks=True):
        topic, tone = clicked
        rows, title = analysis.mentions().rows(topic), overview.topics[topic].name
        if tone >= 0:
            rows = np.flatnonzero(by_tone(analysis.mentions())[TONES[tone]][:, [topic]].toarray())
            title += f": {TONE_NAMES[TONES[tone]].lower()}"
        read_texts(question, labels, rows, title)
