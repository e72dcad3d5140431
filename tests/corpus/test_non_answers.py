import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wtc_core.corpus.non_answer_phrases import PHRASES
from wtc_core.corpus.non_answers import is_non_answer

SAY_NOTHING = [
    *("n/a", "N.A.", "-", "...", "?", "x", "XXX", "0", "12345", "3.5", "12/03/2024", "\u200b", "\ufeff", "#N/A"),
    *("Did not answer", "idk", "<DK>", "None.", "No, nothing really", "I can’t think of anything, sorry", "nope 😀"),
    *("👍", "😡😡", "❤️", "👨‍👩‍👧", "Weiß nicht", "WEISS NICHT", "k.A.", "Rien à signaler", "no se", "Não sei"),
    *("Не знаю", "HAYIR", "لا أعرف", "कुछ नहीं", "没有。", "特になし", "없습니다", "ไม่มีค่ะ", "ｎ／ａ"),
]
SAY_SOMETHING = [
    *("parking", "war", "TV", "ok", "good", "Thanks", "9/11", "10/10", "24/7", "NATO", "nose", "NIC", "more", "well"),
    *("No parking", "no complaints", "Nothing works", "nothing, all good", "Don't know where to park", "No 5 bus"),
    *("Phone not answered", "Kein Parkplatz", "No hay agua", "没有停车位", "戦争", "Нет воды", "👍 staff"),
]


@pytest.mark.parametrize("text", SAY_NOTHING)
def test_texts_that_say_nothing(text):
    assert is_non_answer(text)


@pytest.mark.parametrize("text", SAY_SOMETHING)
def test_a_short_real_answer_is_not_taken_for_one(text):
    assert not is_non_answer(text)


def test_a_word_with_a_meaning_elsewhere_counts_only_in_its_own_language():
    assert is_non_answer("nic", "pl") and is_non_answer("RAS", "fr") and not is_non_answer("nic", "fr")


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.sampled_from([p for phrases, _ in PHRASES.values() for p in phrases]), st.text(" .!?-\n", max_size=3))
def test_signs_and_capitals_change_nothing_and_a_subject_changes_all(phrase, signs):
    assert is_non_answer(signs + phrase.upper() + signs)
    assert not is_non_answer(f"{phrase}{signs} parking")
