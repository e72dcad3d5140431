"""One colour per class, the same on every page, chart and report."""

import colorsys
from collections.abc import Mapping, Sequence

import numpy as np

FITS_NONE_COLOUR = "#8c929c"
ACCENT = "#3d7fd9"

# Each shows on white and on near-black. From the fifth on, each is the colour furthest from all before it and
# from the grey, as seen with and without red-green colour blindness.
_FIRST = (
    "#2f7ed8", "#e69500", "#00a37a", "#c8431c", "#9c2290", "#e69be8",
    "#6633da", "#8cc982", "#21735f", "#d425ae", "#8f452b", "#a98aea",
)  # fmt: skip
# A theme's classes differ in lightness, so themes must differ in hue.
_THEMES = (
    "#2f7ed8", "#e08a00", "#12a06a", "#d8453a", "#9a4fd0",
    "#14a5b8", "#d9489f", "#8aa822", "#96694a", "#6466d9",
)  # fmt: skip
_LIGHTNESS_WITHIN_THEME = 0.14
_MOST_SATURATED = 0.68  # or the light greens glare
_GOLDEN_TURN = 0.381966


def class_colour(n: int) -> str:
    """The colour of the n-th class, from 0. Past the first dozen, neighbours get far-apart hues."""
    if n < len(_FIRST):
        return _FIRST[n]
    lightness, saturation = ((0.42, 0.55), (0.60, 0.55), (0.48, 0.35))[n % 3]
    return _hex(n * _GOLDEN_TURN % 1, lightness, saturation)


def colours_by_theme(parents: Mapping[int, str]) -> dict[int, str]:
    """By class number, given each one's theme. A theme's classes share a hue; one without a theme has its own."""
    if not any(parents.values()):
        return {n: class_colour(n) for n in parents}
    themes: dict[str, list[int]] = {}
    for n in sorted(parents):
        themes.setdefault(parents[n], []).append(n)
    groups = [*(members for theme, members in themes.items() if theme), *([n] for n in themes.get("", []))]
    colours: dict[int, str] = {}
    for place, members in enumerate(groups):
        base = _THEMES[place] if place < len(_THEMES) else class_colour(place + len(_FIRST))
        hue, lightness, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(base[1:])))
        reach = _LIGHTNESS_WITHIN_THEME * min(len(members) - 1, 2) / 2
        shades = np.linspace(-reach, reach, len(members)) + max(lightness, 0.32 + reach)
        colours |= {
            n: _hex(hue, shade, min(saturation, _MOST_SATURATED)) for n, shade in zip(members, shades, strict=True)
        }
    return colours


def class_colours(count: int, has_other: bool = False, parents: Sequence[str] = ()) -> list[str]:
    """Colours for classes in order, the last of which may be the "fits none" class."""
    colours = colours_by_theme(dict(enumerate(parents or [""] * (count - has_other))))
    return [colours[n] for n in sorted(colours)] + [FITS_NONE_COLOUR] * has_other


def _hex(hue: float, lightness: float, saturation: float) -> str:
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in colorsys.hls_to_rgb(hue, lightness, saturation))
