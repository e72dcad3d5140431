"""One colour per class, the same on every page, chart and report."""

import colorsys

FITS_NONE_COLOUR = "#8c929c"
ACCENT = "#3d7fd9"

# Each shows on white and on near-black. From the fifth on, each is the colour furthest from all before it and
# from the grey, as seen with and without red-green colour blindness.
_FIRST = (
    "#2f7ed8", "#e69500", "#00a37a", "#c8431c", "#9c2290", "#e69be8",
    "#6633da", "#8cc982", "#21735f", "#d425ae", "#8f452b", "#a98aea",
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
