"""How classes look and are listed: their colours, and their order by theme."""

from collections.abc import Iterable
from html import escape

import numpy as np

from wtc_core.figures.colours import FITS_NONE_COLOUR, class_colour, colours_by_theme
from wtc_core.figures.finding_figures import TONE_COLOURS
from wtc_core.labels.sentiment import Sentiment
from wtc_core.project.codebook import OTHER, Codebook
from wtc_core.project.labels import Labels
from wtc_core.project.question import Question
from wtc_core.words.classes import NO_CLASS

NO_THEME = "No theme"
SENTIMENT_SIGNS = dict(zip(Sentiment, "+=−", strict=True))


class Palette:
    """The colour of each class, by its id."""

    def __init__(self, book: Codebook) -> None:
        self._colours = colours_by_theme({i: each.parent for i, each in book.by_id.items()}) | {OTHER: FITS_NONE_COLOUR}

    def __getitem__(self, class_id: int) -> str:
        return self._colours.get(class_id) or class_colour(class_id)

    def tag(self, name: str, class_id: int, detail: str = "", sentiment: int = 0) -> str:
        """HTML for a class's name behind its colour."""
        after = f"<small>{escape(detail)}</small>" * bool(detail)
        dot = f'<i style="background:{self[class_id]}"></i>'
        sign = _sentiment_sign(Sentiment(sentiment)) if sentiment else ""
        return f'<span class="tag" title="{escape(name)}">{dot}<bdi>{escape(name)}</bdi>{sign}{after}</span>'

    def tags(
        self,
        labels: Labels,
        chosen: np.ndarray,
        probabilities: np.ndarray | None = None,
        sentiment: np.ndarray | None = None,
    ) -> str:
        """HTML for one text's classes. With `probabilities`, each has its own, and the likeliest is first."""
        places = np.flatnonzero(chosen)
        if probabilities is not None:
            places = places[np.argsort(-probabilities[places], kind="stable")]
        tags = [
            self.tag(
                labels.names[k],
                labels.class_ids[k],
                "" if probabilities is None else f"{probabilities[k]:.0%}",
                sentiment[k] if sentiment is not None and sentiment.size else 0,
            )
            for k in places
        ]
        return " ".join(tags) or blank_tag(NO_CLASS)


def _sentiment_sign(sentiment: Sentiment) -> str:
    about = f'role="img" title="{sentiment.label.capitalize()}" aria-label="{sentiment.label}"'
    return f'<b {about} style="--tone:{TONE_COLOURS[sentiment.label]}">{SENTIMENT_SIGNS[sentiment]}</b>'


def blank_tag(why: str) -> str:
    """HTML that stands in for the classes of a text that has none."""
    return f'<span class="tag none"><i></i>{escape(why.capitalize())}</span>'


def colours_of(question: Question, labels: Labels) -> list[str]:
    palette = Palette(question.classes.read())
    return [palette[class_id] for class_id in labels.class_ids]


def by_theme(book: Codebook, class_ids: Iterable[int] | None = None) -> dict[str, list[int]]:
    """Ids by theme, in order of first mention. Those without a theme come last, under ""."""
    groups: dict[str, list[int]] = {}
    for class_id in book.ids if class_ids is None else class_ids:
        groups.setdefault(book.by_id[class_id].parent if class_id in book.by_id else "", []).append(class_id)
    return dict(sorted(groups.items(), key=lambda group: not group[0]))


def listed(book: Codebook, names: dict[int, str]) -> dict[int, str]:
    """For a select box: classes in order of theme, each under a name that typing its theme finds too."""
    return {
        class_id: f"{names[class_id]} · {theme}" if theme else names[class_id]
        for theme, members in by_theme(book, names).items()
        for class_id in members
    }


def class_filters(book: Codebook, labels: Labels) -> dict[str, list[int]]:
    """What a filter offers, each with its classes: every theme as a whole, followed by its own classes."""
    names, offered = dict(zip(labels.class_ids, labels.names, strict=True)), {}
    titles = listed(book, names)
    for theme, members in by_theme(book, names).items():
        if theme:
            offered[f"All of {theme}"] = members
        offered |= {titles[class_id]: [class_id] for class_id in members}
    return offered
