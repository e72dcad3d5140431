"""Word clouds."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from wtc_core.discover.telling import TellingWord
from wtc_core.figures.fonts import font_for, what_to_install

WORDS_PER_CLOUD = 40


@dataclass(frozen=True)
class Cloud:
    png: bytes | None  # with a transparent background
    note: str  # why the picture, or some of its words, are missing


def draw_cloud(words: Sequence[TellingWord], colour: str) -> Cloud:
    if not words:
        return Cloud(None, "No words set these texts apart from the rest.")
    from wordcloud import WordCloud

    weights = {found.word: found.weight for found in words}
    font, drawn = font_for(list(weights))
    note = ""
    if left_out := [word for word in weights if word not in drawn]:
        # One picture has one font, so a stray word of another script may be left out although a font has it.
        has_font = len(font_for(left_out)[1]) == len(left_out)
        note = f"Not drawn: {', '.join(left_out[:8])}. {'' if has_font else what_to_install(left_out)}".strip()
    if len(drawn) < len(weights) / 2:
        return Cloud(None, note)
    # Laying out on a small grid and drawing it enlarged is several times faster, and as sharp.
    cloud = WordCloud(
        font_path=font,
        width=260,
        height=160,
        scale=3,
        mode="RGBA",
        background_color=None,
        color_func=lambda *_, **__: colour,
        max_font_size=40,
        min_font_size=7,
        relative_scaling=0.6,
        prefer_horizontal=1,
        margin=4,
        random_state=0,
    ).generate_from_frequencies({word: weights[word] for word in drawn})
    picture = io.BytesIO()
    cloud.to_image().quantize(16).save(picture, "PNG")
    return Cloud(picture.getvalue(), note)
