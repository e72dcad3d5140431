"""One colour per class, the same on every page, chart and report."""

import colorsys

FITS_NONE_COLOUR = "#8c929c"
ACCENT = "#3d7fd9"

# Each has a contrast of 2.2 or more on white and on near-black. They differ in lightness and along the
# blue-yellow axis, which is what red-green colour blindness leaves.
_FIRST = (
    "#2f7ed8", "#e69500", "#00a37a", "#d1491f", "#cc79b8", "#4fb6e8",
    "#7a55d6", "#8a7a12", "#b8326b", "#117a8b", "#f28a7d", "#8fb83a",
)  # fmt: skip
_GOLDEN_TURN = 0.381966


def class_colour(n: int) -> str:
    """The colour of the n-th class, from 0. Past the first dozen, neighbours get far-apart hues."""
    if n < len(_FIRST):
        return _FIRST[n]
    lightness, saturation = ((0.42, 0.55), (0.60, 0.55), (0.48, 0.35))[n % 3]
    channels = colorsys.hls_to_rgb(n * _GOLDEN_TURN % 1, lightness, saturation)
    return "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def class_colours(count: int, has_other: bool = False) -> list[str]:
    """Colours for classes in order, the last of which may be the "fits none" class."""
    return [class_colour(n) for n in range(count - has_other)] + [FITS_NONE_COLOUR] * has_other
