import colorsys
import io
import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, features

from tests.synthetic import members_of
from wtc_core.discover.telling import TellingWord
from wtc_core.figures import fonts
from wtc_core.figures.clouds import draw_cloud
from wtc_core.figures.colours import FITS_NONE_COLOUR, class_colour, class_colours
from wtc_core.figures.map_figure import ByClass, map_figure
from wtc_core.figures.run_figures import confusion_figure, loss_figure, sizes_figure, sweep_figure
from wtc_core.stats.scores import score

# What is left of linear red, green and blue without working green cones (Machado and others, 2009).
DEUTERANOPIA = np.array([[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]])


def linear(colour):
    return (np.array(list(bytes.fromhex(colour[1:]))) / 255) ** 2.2


def shows_on_light_and_dark(colour):
    luminance = linear(colour) @ [0.2126, 0.7152, 0.0722] + 0.05
    return min(1.05 / luminance, luminance / 0.056) > 1.5


def test_colours_differ_and_show_on_light_and_dark():
    colours = class_colours(151, has_other=True)
    assert len(set(colours)) == 151
    assert colours[-1] == FITS_NONE_COLOUR
    assert all(map(shows_on_light_and_dark, colours))


def test_the_first_colours_differ_to_the_colour_blind():
    seen = [np.clip(DEUTERANOPIA @ linear(class_colour(n)), 0, 1) ** (1 / 2.2) for n in range(8)]
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(seen, 2)) > 0.1


@given(st.lists(st.sampled_from("ABCDEFGHIJ"), min_size=1, max_size=60))
def test_a_theme_has_a_hue_of_its_own_and_every_shade_shows(parents):
    colours = class_colours(len(parents), parents=parents)
    hues = [colorsys.rgb_to_hls(*(c / 255 for c in bytes.fromhex(colour[1:])))[0] for colour in colours]
    for (theme, hue), (other_theme, other_hue) in itertools.combinations(zip(parents, hues, strict=True), 2):
        assert (abs(hue - other_hue) < 0.012) == (theme == other_theme)
    assert all(map(shows_on_light_and_dark, colours))


def cloud_of(*words):
    return draw_cloud([TellingWord(word, 1 / (n + 1)) for n, word in enumerate(words)], "#2f7ed8")


@pytest.fixture
def only_the_bundled_font(monkeypatch):
    bundled = {"dejavusans": fonts._installed()["dejavusans"]}
    monkeypatch.setattr(fonts, "_installed", lambda: bundled)


def test_a_cloud_is_a_transparent_picture(only_the_bundled_font):
    cloud = cloud_of("Straße", "ışık", "good")
    alpha = np.array(Image.open(io.BytesIO(cloud.png)).convert("RGBA"))[..., 3]
    assert 0.01 < (alpha > 128).mean() < 0.5
    assert cloud.note == ""


def test_a_missing_font_is_named_and_no_boxes_are_drawn(only_the_bundled_font):
    cloud = cloud_of("酒店", "房间")
    assert cloud.png is None
    assert "Noto Sans CJK" in cloud.note
    mixed = cloud_of("hotel", "room", "酒店")
    assert mixed.png
    assert "酒店" in mixed.note


def test_joined_scripts_are_never_drawn_letter_by_letter(monkeypatch):
    monkeypatch.setattr(features, "check", lambda name: False)
    cloud = cloud_of("الفندق")
    assert cloud.png is None
    assert "FriBiDi" in cloud.note


def test_users_text_is_literal_in_every_figure():
    names, colours = ["<img src=x>", "%{x} $a$"], class_colours(2)
    chosen = members_of([names[0], names[1], "|".join(names), ""], names)
    figures = [
        sizes_figure(names, [2, 2], colours),
        confusion_figure(names, score(chosen, chosen).confusion),
        sweep_figure([0, 1], {names[0]: [0.5, 0.6]}),
        map_figure(np.eye(4, 2), np.arange(4), ByClass(names, colours, chosen), [names[0]] * 4),
    ]
    for drawn in (repr(figure.to_dict()) for figure in figures):
        assert "&lt;img" in drawn
        assert not any(raw in drawn for raw in ("<img", "%{x} ", "$a$"))


@pytest.mark.parametrize("highlighted", [None, np.array([True, False, False, True]), np.zeros(4, bool)])
def test_every_point_is_drawn_once_and_carries_its_row(highlighted):
    by_class = ByClass("AB", class_colours(2), members_of(["B", "A|B", "A", ""], "AB"))
    for colouring in (by_class, np.linspace(0, 1, 4)):
        figure = map_figure(np.eye(4, 2), np.array([5, 7, 11, 13]), colouring, None, highlighted)
        assert sorted(row for trace in figure.data for row in trace.customdata) == [5, 7, 11, 13]


def test_names_on_the_map_hide_no_small_class():
    middles = np.repeat([[0, 0], [0, 0.15], [0.3, 0], [0.9, 0.9], [-0.9, -0.9]], 20, axis=0)
    points = middles + np.random.default_rng(0).normal(0, 0.015, middles.shape)
    by_class = ByClass([f"Class {k}" for k in range(5)], class_colours(5), np.repeat(np.eye(5, dtype=bool), 20, 0))
    names = map_figure(points, np.arange(100), by_class).layout.annotations
    assert len(names) == 5
    for name, middle in zip(names, middles[::20], strict=True):
        assert np.allclose((name.x, name.y), middle, atol=0.06)
        assert not (abs(points - (name.ax, name.ay)) < (0.1, 0.05)).all(1).any()


def test_a_loss_that_is_switched_off_has_no_curve():
    assert len(loss_figure([{"self_training": 1.0, "barycenter": 0.0}]).data) == 1
