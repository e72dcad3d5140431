import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wtc_core.discover.masking import Masker

OTHERS = [
    f"{opening} the nurse was kind and the doctor was lovely, so thanks, I hope the parking will be better {n}"
    for n, opening in enumerate(["we think", "very good,", "please", "call me", "write to me,", "NHS", "NHS", "NHS"])
]


def masked(text, language="en", others=OTHERS):
    return Masker([*others, text], language, ["Wi-Fi"]).mask(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The nurse Zelda Quillfeather was kind", "The nurse [name] was kind"),
        ("Zelda was kind", "[name] was kind"),
        ("so kind, thanks to Hope", "so kind, thanks to [name]"),
        ("dr quillfeather was kind", "dr [name] was kind"),
        ("Dr. O'Quill-Feather was kind", "Dr. [name] was kind"),
        ("nurse zelda was kind", "nurse [name] was kind"),
        ("thanks, rose bush", "thanks, [name]"),
        ("THE NURSE ZELDA WAS KIND", "THE NURSE [name] WAS KIND"),
        ("The Nurse Zelda Was Kind", "The Nurse [name] Was Kind"),
        ("call 07700 900123 or +44 (0)20 7946-0000.", "call [number] or [number]."),
        ("order AB-1234X of 3/4/2026, aged (45)", "order [number] of [number], aged ([number])"),
        ("write to zelda.q@example.com or @zelda_q", "write to [address] or [address]"),
        ("see https://example.com/a?b=1.", "see [address]."),
        ("we live at 12 quill feather road, ZZ1 1ZZ", "we live at [address], [address]"),
        ("the one on Quillfeather Lane was lovely", "the one on [address] was lovely"),
    ],
)
def test_names_addresses_and_numbers_are_hidden(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize(
    "text",
    ["The nurse was kind. Parking will be better", "I think the NHS Doctor was VERY good on Monday", "the Wi-Fi"],
)
def test_ordinary_words_stay(text):
    assert masked(text) == text


def test_nouns_stay_in_a_language_that_gives_them_capitals():
    others = [f"Das Essen war {word}" for word in ("gut", "kalt", "teuer")]
    text = "Das Essen war gut, danke Anna Koch, Federweg 12"
    assert masked(text, "de", others) == "Das Essen war gut, danke [name], [address]"


def test_without_capitals_a_word_that_nobody_else_uses_is_hidden():
    assert masked("أنا ليلى والطعام جيد", "ar", ["أنا هنا والطعام جيد"]) == "أنا [name] والطعام جيد"
    assert "小明" not in masked("我是王小明，服务很好", "zh", ["我是顾客，服务很好"])


def test_a_passage_that_cuts_an_address_shows_none_of_it():
    text = "write to zelda.quill@example.com please"
    assert Masker(OTHERS, "en").mask(text, 0, text.index(".")) == "write to [address]"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("aZ 19٣.@-(é王\n", max_size=40))
def test_no_digit_is_left(text):
    assert not any(map(str.isdecimal, masked(text)))
