"""The order that a column's values have of themselves: numbers, ranges, rating scales, months and days."""

import calendar
import re
from collections.abc import Sequence

import numpy as np

_FIRST_NUMBER = re.compile(r"(?<!\w)-?\d+(?:,\d{3})*(?:\.\d+)?|\d+")
_UNITS = {"min": 1, "hour": 60, "day": 1_440, "week": 10_080, "month": 43_830, "year": 525_960}
_UNIT = re.compile(rf"\b(?:{'|'.join(_UNITS)})")
_BELOW = re.compile(r"^(?:<|under|less|fewer|below|up to|younger)|(?:or|and) (?:less|fewer|under|younger)$")
_ABOVE = re.compile(r"^(?:>|over|more|above|older)")
_OFF_THE_SCALE = re.compile(
    r"(?:i )?(?:don'?t know|do not know|prefer not|would rather not|rather not|not applicable|no opinion).*"
    r"|n/?a|other|others|other[ (:,].*|not sure|unsure|unknown|refused|no answer"
)
# Each from low to high. A column is on a scale if all its values, but those off any scale, are among its steps.
_LADDERS = (
    "terrible|very poor|very bad|poor|bad|below average|fair|average|ok|okay|neutral|neither|satisfactory"
    "|above average|good|very good|excellent|outstanding",
    "never|almost never|very rarely|rarely|seldom|occasionally|sometimes|about half the time|often|frequently"
    "|very often|usually|most of the time|almost always|always",
    "never|yearly|annually|less than monthly|monthly|fortnightly|weekly|several times a week|daily",
    "none|none at all|not at all|very little|a little|slightly|some|somewhat|moderately|a moderate amount|quite a bit"
    "|very|a lot|very much|extremely|a great deal|completely",
    "very low|low|medium|moderate|normal|high|very high|urgent|critical",
    "much worse|worse|somewhat worse|about the same|the same|same|somewhat better|better|much better",
    "definitely not|probably not|no|maybe|might or might not|probably|probably yes|yes|definitely|definitely yes",
    "detractor|passive|promoter",
    "negative|neutral|mixed|positive",
    "very small|small|medium|large|very large",
    *(
        "|".join(filter(None, names)).lower()
        for names in (calendar.month_name, calendar.month_abbr, calendar.day_name, calendar.day_abbr)
    ),
)
_STRENGTHS = {
    "extremely": 5, "completely": 5, "totally": 5, "strongly": 4, "very": 4, "highly": 4, "": 3, "mostly": 2.5,
    "quite": 2.5, "fairly": 2, "moderately": 2, "somewhat": 1.5, "tend to": 1.5, "slightly": 1, "a little": 1,
    "not very": -1, "not so": -1, "not too": -1, "not": -3, "not at all": -5,
}  # fmt: skip
_GRADED = re.compile(rf"(?:({'|'.join(sorted(filter(None, _STRENGTHS), key=len, reverse=True))}) )?(\w+)")
_OPPOSITES = {"difficult": "easy", "hard": "easy", "bad": "good", "poor": "good", "oppose": "support"}
_NOTHING = ("none", "never")
_MIDDLES = ("neither", "neutral", "undecided")


def is_off_the_scale(value: str) -> bool:
    return bool(_OFF_THE_SCALE.fullmatch(_plain(value)))


def scale_places(values: Sequence[str]) -> np.ndarray | None:
    """A number to sort each value by, infinite for "Don't know" and the like. Nothing if they have no order."""
    steps = [_plain(value) for value in values if not is_off_the_scale(value)]
    for reading in (_on_a_ladder, _graded, _numbered):
        if len(steps) > 1 and (found := reading(steps)) is not None:
            place_of = dict(zip(steps, found, strict=True))
            return np.array([place_of.get(_plain(value), np.inf) for value in values], float)
    return None


def _plain(value: str) -> str:
    return " ".join(value.casefold().replace("’", "'").split()).rstrip(".")


def _on_a_ladder(steps: list[str]) -> list[float] | None:
    steps = ["neither" if step.startswith("neither") else step for step in steps]
    rungs = next((rungs for ladder in _LADDERS if set(steps) <= set(rungs := ladder.split("|"))), None)
    return [rungs.index(step) for step in steps] if rungs else None


def _graded(steps: list[str]) -> list[float] | None:
    """One word and its opposite at several strengths, such as "strongly disagree" to "strongly agree"."""
    places, stems = [], set()
    for step in steps:
        if step.startswith(_MIDDLES):
            places.append(0.0)
            continue
        if not (match := _GRADED.fullmatch(step)):
            return None
        stem = _OPPOSITES.get(match[2]) or re.sub(r"^(?:dis|un|in(?=eff|ad|app|con|sec))", "", match[2])
        stems.add(stem)
        places.append(_STRENGTHS[match[1] or ""] * (1 if stem == match[2] else -1))
    return places if len(stems) == 1 else None


def _numbered(steps: list[str]) -> list[float] | None:
    """Such as "5 - Very good", "Under 18", "18-24" and "Wave 10"."""
    places, has_units = [], all(_UNIT.search(step) or step in _NOTHING for step in steps)
    for step in steps:
        if match := _FIRST_NUMBER.search(step):
            nudge = bool(_ABOVE.search(step)) - bool(_BELOW.search(step))
            unit = has_units and _UNIT.search(step, match.end())
            places.append(float(match[0].replace(",", "")) * (_UNITS[unit[0]] if unit else 1) + 1e-6 * nudge)
        elif step in _NOTHING:
            places.append(0.0)
        else:
            return None
    return places
