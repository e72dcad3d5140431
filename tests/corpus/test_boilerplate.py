"""The messages are the app's model-written sample."""

import json
import random
from collections import Counter
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wtc_core.corpus.cleaning import Cleaning
from wtc_core.corpus.corpus import Corpus
from wtc_core.corpus.find_boilerplate import find_boilerplate

MESSAGES = pd.read_csv(Path(__file__).parents[2] / "assets/sample/messages.csv")["message"].dropna().tolist()[:300]
NAMES = [a + b for a in ("Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal") for b in ("a", "en", "ia", "o", "us")]
DAYS = ["Monday 3 March", "Tuesday 14 April", "Friday 9 May"]
FOOTER = "This e-mail is confidential. If it reached you by mistake, please delete it and tell the sender. Thanks."

ATTACHED = {
    "footer": lambda text, n: f"{text}\n\n--\n{FOOTER}",
    "footer on the same line": lambda text, n: f"{text} {FOOTER}",
    "short footer": lambda text, n: f"{text}\r\nSent from my iPhone",
    "short footer on the same line": lambda text, n: f"{text} Sent from my iPhone",
    "preamble": lambda text, n: f"Please describe your problem with the delivery or the refund: {text}",
    "question": lambda text, n: f"How can we help you today?\n{text}",
    "form": lambda text, n: f"Web form no. {n} sent on {DAYS[n % 3]}\nMessage: {text}\nMay we call you back? Yes",
    "quoted reply": lambda text, n: (
        f"{text}\n\nOn {DAYS[n % 3]}, {NAMES[n % 40]} wrote:\n> Dear {NAMES[n % 37]},\n"
        f"> Your parcel {n} is on its way. You can follow it\n> on our site."
    ),
    "Chinese footer": lambda text, n: f"{text}\n本邮件含有保密信息。如误收请立即删除。",
}
AUTOMATIC = {
    "away": lambda n: f"Automatic reply: back on {DAYS[n % 3]}. Please ask {NAMES[n % 40]} about parcels.",
    "polite": lambda n: f"Thank you for your e-mail. I am out of the office until {n} May. Ask {NAMES[n % 40]}.",
    "exact copies": lambda n: "Thank you for contacting us. Somebody will be in touch within two days.",
    "receipt": lambda n: f"Your request {n} has been received.",
    "template": lambda n: f"Job {n} on the night shift ended with code {n % 7}, and its log was sent to the archive.",
}


def read(texts, **options):
    corpus = Corpus(texts, **options)
    return [corpus.distinct[place] if place >= 0 else "" for place in corpus.distinct_of_row]


@pytest.mark.parametrize("every", [1, 3, 8])
@pytest.mark.parametrize("kind", ATTACHED)
def test_the_model_reads_what_it_would_in_the_clean_file(kind, every):
    texts = [text if n % every else ATTACHED[kind](text, n) for n, text in enumerate(MESSAGES)]
    assert read(texts) == read(MESSAGES)
    assert read(texts, keep_boilerplate=True)[0] == texts[0]


@pytest.mark.parametrize("kind", AUTOMATIC)
def test_nothing_is_left_of_an_automatic_reply(kind):
    assert read(MESSAGES + [AUTOMATIC[kind](n) for n in range(60)]) == read(MESSAGES) + [""] * 60


@pytest.mark.parametrize(
    "common",
    [
        lambda n: "The waiting time was much too long, and nobody told me why I had to wait for so many hours.",
        lambda n: f"Where is my order {n}?",
        lambda n: f"I was charged twice for order {n} and I want my money back.",
        lambda n: f"I want to cancel my subscription.\n{NAMES[n % 40]}",
        lambda n: "The staff were very friendly." + f" {MESSAGES[n]}" * (n % 2),
        lambda n: f"I would like to know whether {MESSAGES[n]}",
        lambda n: (
            f"Subject: {('My parcel is very late', 'I want my money back', 'I cannot log in')[n % 3]}\n{MESSAGES[n]}"
        ),
    ],
)
def test_what_many_people_really_say_is_not_boilerplate(common):
    assert find_boilerplate(Counter(MESSAGES + [common(n) for n in range(90)])) == []


def test_texts_put_together_from_a_list_of_choices_are_read_whole():
    pick = random.Random(0).sample
    assert find_boilerplate(Counter("\n".join(pick(MESSAGES[:12], 2)) for _ in range(500))) == []


def test_one_piece_can_be_kept_and_the_order_of_rows_changes_nothing():
    texts = [ATTACHED[("footer", "preamble")[n % 2]](text, n) for n, text in enumerate(MESSAGES)]
    corpus = Corpus(texts, keep_boilerplate="is CONFIDENTIAL")
    assert corpus.distinct[:2] == [texts[0], MESSAGES[1]]
    assert [(block.text, block.share) for block in corpus.ignored.kept] == [(FOOTER, pytest.approx(0.5))]
    assert Corpus(texts[::-1]).cleaning == Corpus(texts).cleaning


CLEANING = Corpus([ATTACHED["footer"](text, 0) for text in MESSAGES]).cleaning


def test_a_saved_cleaning_is_the_same_and_holds_no_text():
    saved = json.dumps(CLEANING.to_json())
    assert Cleaning.from_json(json.loads(saved)) == CLEANING
    assert "confidential" not in saved


@given(st.lists(st.sampled_from([FOOTER, "\n", " ", "LATE PARCEL İ. ", "Rude."]) | st.text(max_size=8)), st.data())
def test_any_stretch_of_a_cleaned_text_is_found_in_the_original(parts, data):
    text = "".join(parts)
    cleaned = CLEANING.clean(text)
    start, end = sorted(data.draw(st.integers(0, len(cleaned))) for _ in range(2))
    found = "".join(text[first:last] for first, last in CLEANING.original_spans(text, start, end))
    assert found.replace("İ", "i").casefold() == cleaned[start:end].replace("İ", "i").casefold()


def test_shouting_is_read_in_lower_case_and_other_capitals_stay():
    shouted = ["DAS PAKET KAM ZU SPÄT", "DIE STRAßE WAR GESPERRT, SIEHE www.a.de", "Die EU und die USA"]
    assert read(shouted) == [shouted[0].lower(), shouted[1].lower(), shouted[2]]
    assert read(["KIRIK İĞNE"], language="tr") == ["kırık iğne"]
