"""Finding a font on this computer that can draw some words."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

# Tried first, by file name: wide-ranging faces of Linux, Windows and macOS.
_PREFERRED = (
    "notosans-regular", "segoeui", "helvetica", "dejavusans", "arial unicode", "notosanscjk-regular", "msyh",
    "pingfang", "hiragino sans gb", "nirmala", "kohinoor", "malgun", "leelawui",
)  # fmt: skip
_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
# Letters of these scripts change shape or order with their neighbours.
_SHAPED = (
    "ARABIC", "HEBREW", "DEVANAGARI", "BENGALI", "GURMUKHI", "GUJARATI", "ORIYA", "TAMIL", "TELUGU",
    "KANNADA", "MALAYALAM", "SINHALA", "KHMER", "MYANMAR",
)  # fmt: skip


def font_for(words: Sequence[str]) -> tuple[str | None, list[str]]:
    """The font that draws most of the words, and the words that it draws properly."""
    from PIL import features

    wanted = [word for word in words if features.check("raqm") or _script(word) not in _SHAPED]
    best: tuple[str | None, list[str]] = None, []
    for path in _candidates({_script(word) for word in wanted}):
        characters = _characters(path)
        drawn = [word for word in wanted if characters.issuperset(map(ord, word))]
        if len(drawn) > len(best[1]):
            best = path, drawn
        if len(drawn) == len(wanted):
            break
    return best


def what_to_install(words: Sequence[str]) -> str:
    """A sentence on how to get these words drawn."""
    from PIL import features

    script = Counter(map(_script, words)).most_common(1)[0][0]
    if script in _SHAPED and not features.check("raqm"):
        return f"To draw {script.title()} script, install the FriBiDi library, then restart the app."
    font = "Noto Sans " + ("CJK" if script in _CJK else script.title())
    font = "Noto Sans" if script in ("LATIN", "GREEK", "CYRILLIC") else font
    return f"To draw these words, install the free font “{font}”, then restart the app."


def _script(word: str) -> str:
    return unicodedata.name(max(word), "LATIN").split()[0]


def _candidates(scripts: set[str]) -> Iterator[str]:
    """Opening every font takes seconds, so those likely to serve come first."""
    installed = _installed()
    named = [f"notosans{script.lower()}-regular" for script in sorted(scripts)]
    yield from (installed[name] for name in (*_PREFERRED, *named) if name in installed)
    yield from (path for name, path in installed.items() if not any(s in name for s in ("bold", "italic")))


@cache
def _installed() -> dict[str, str]:
    """Font files by name. Matplotlib brings DejaVu Sans, so Latin, Greek and Cyrillic always have one."""
    from matplotlib import font_manager, get_data_path

    bundled = str(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    return {Path(path).stem.lower(): path for path in [*sorted(font_manager.findSystemFonts()), bundled]}


@cache
def _characters(path: str) -> frozenset[int]:
    from matplotlib.ft2font import FT2Font

    try:
        font = FT2Font(path)
    except (OSError, RuntimeError):
        return frozenset()
    # The last-resort font claims every character, and draws a box for each.
    usable = font.scalable and "last" not in font.family_name.lower()
    return frozenset(font.get_charmap() if usable else ())
