"""Write a workbook's number as text, where its format is part of what it says."""

import math
import re
from decimal import Decimal
from functools import lru_cache

_TOKEN = re.compile(r'"[^"]*"|\\.|[_*].|\[[^]]*\]|.', re.DOTALL)
_BUILT_IN = "built-in "
_BUILT_IN_CODES = {0: "", 9: "0%", 10: "0.00%"}


class Percentage(str):
    """A text whose point is a decimal mark."""


def built_in_format(number: int) -> str:
    """Excel knows these by number, and shows most of them in the way of the user's country."""
    return _BUILT_IN_CODES.get(number, f"{_BUILT_IN}{number}")


def for_excel(code: str) -> str | int:
    return int(code.removeprefix(_BUILT_IN)) if code.startswith(_BUILT_IN) else code


def as_shown(value: object, code: str | None) -> object:
    """`000001` for an id and `45%` for a percentage, with no digit rounded away. Any other value as it is."""
    if not code or isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        return value
    tokens = _tokens(code)
    if "%" in tokens:
        percent = (Decimal(f"{value:.15g}") * 100).normalize()
        places = tokens[tokens.index(".") :].count("0") if "." in tokens else 0
        needed = len(f"{percent:f}".partition(".")[2])
        return Percentage(f"{percent:.{max(places, needed)}f}%")
    if isinstance(value, int) and value >= 0 and is_id_format(code):
        digits, parts = str(value), []
        first = next(place for place, token in enumerate(tokens) if token in "0#")
        for place, token in reversed(list(enumerate(tokens))):
            if token in "0#":
                digit, digits = (digits if place == first else digits[-1:]), digits[:-1]
                parts.append(digit or "0" * (token == "0"))
            else:
                parts.append(token[1:] if token[0] == "\\" else token.strip('"'))
        return "".join(reversed(parts))
    return value


@lru_cache(maxsize=1024)
def is_id_format(code: str) -> bool:
    """Whether it pads whole numbers with zeros, as `00000` and `"A-"000-00` do."""
    tokens = _tokens(code)
    return not code.startswith(_BUILT_IN) and tokens.count("0") > 1 and set(tokens).isdisjoint(".,%?Ee")


@lru_cache(maxsize=1024)
def _tokens(code: str) -> tuple[str, ...]:
    """Of the part for positive numbers, without colours and spacing."""
    tokens = [*_TOKEN.findall(code), ";"]
    return tuple(token for token in tokens[: tokens.index(";")] if token[0] not in "[_*")
