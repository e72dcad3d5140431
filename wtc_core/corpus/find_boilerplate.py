"""Finding the boilerplate in a corpus.

Being common is not enough, since many people give the same real answer. Boilerplate is either attached to texts that
say something else, or a whole text that a machine wrote.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from wtc_core.corpus.boilerplate import Boilerplate, digest_of, fixed_words, sentence_spans
from wtc_core.words.sample import steady_sample
from wtc_core.words.segment import is_unspaced

_SAMPLE = 3_000
_MOST_COPIED = 200
_MOST_SENTENCES = 30  # at each end of a text
_OPENING = 3  # sentences
_LEAST_ROWS = 5
_LEAST_SHARE = 0.005
_TOGETHER = 0.8  # sentences are one block if each has this share of its texts in common with another
_RARER = 4  # a text's own words are at least this many times rarer than what is attached to it
_MOSTLY = 0.7
_SHORT = 4  # words; fewer could be anyone's
_LONG = 20
_LONG_TEMPLATE = 14
_MOST_RUN_ON = 4
_ASKS = (":", "：", "?", "？")

_ID = re.compile("[0-9a-f]{16}")
_AWAY = re.compile(
    r"^(automatic reply|auto ?reply|automated (reply|response)|out of (the )?office( auto ?reply| reply)?$"
    r"|undeliverable|delivery status notification|mail delivery (failed|subsystem)|automatische antwort"
    r"|abwesenheitsnotiz|unzustellbar|réponse automatique|respuesta automática|resposta automática|risposta automatica"
    r"|automatisch antwoord|автоматический ответ|自动回复|自動返信|자동 회신)"
    r"|^i (m |will be )?(currently |now )?(out of (the )?office|away from (the|my) (office|desk)|on annual leave)"
)
_MACHINE = re.compile(
    r"\b(this is an automat|automatically generated|auto generated|please do not reply|do not reply to this"
    r"|thanks? (you )?for (contacting|getting in touch|reaching out|your (e ?mail|message|enquiry|inquiry|order))"
    r"|we (have|ve) received your|your \w+ has been (received|logged|created|closed|resolved|dispatched|shipped)"
    r"|we (will|ll) (get back to you|reply|respond)|sent from my \w+$|automatisch (erstellt|generiert)"
    r"|vielen dank für ihre (nachricht|anfrage)|message automatique|mensaje automático|gracias por contactar)"
)


@dataclass(frozen=True)
class Block:
    """Sentences that always come together, and are ignored or read as one."""

    sentences: tuple[str, ...]  # as one row has them
    share: float  # of the rows with text, estimated from a sample
    telltale: int | None = None  # the sentence, such as "Automatic reply:", that gives a whole text away

    @property
    def text(self) -> str:
        return " ".join(" ".join(self.sentences).split())

    @property
    def id(self) -> str:
        return min(map(_digest, self.sentences)) if self.telltale is None else _digest(self.sentences[self.telltale])

    def is_named_by(self, phrase: str) -> bool:
        """By its id, or by some of its words."""
        words = "" if _ID.fullmatch(phrase) else " ".join(fixed_words(phrase))
        return phrase == self.id or (bool(words) and words in " ".join(fixed_words(self.text)))


@dataclass(frozen=True)
class _Sentence:
    letters: str
    typed: str
    opens_line: bool
    closes_line: bool


@dataclass(frozen=True)
class _Text:
    typed: str
    sentences: list[_Sentence]
    weight: float  # the share of the rows that it stands for


def find_boilerplate(rows_of_text: Mapping[str, int]) -> list[Block]:
    """From each distinct text's number of rows, in any order. The commonest block comes first."""
    texts = _sample(rows_of_text)
    least_weight = max(_LEAST_SHARE, (_LEAST_ROWS - 0.5) / max(sum(rows_of_text.values()), 1))
    blocks, texts = _automatic_replies(texts, least_weight)
    candidates = _candidates(texts)
    attached = [each for each in candidates if each.is_attached()]
    # Several short openings are the choices of a menu, such as a subject line, and say what a text is about.
    menu = [each for each in attached if each.opens and each.words < _LONG / 2 and each.share < 0.5]
    attached = [each for each in attached if len(menu) < 3 or each not in menu]
    templates = [each for each in candidates if each.is_template()]
    if sum(each.share for each in templates) > 0.5:  # then they are the data
        templates = []
    blocks += [each.block() for each in candidates if each in attached + templates or each.is_from_a_machine()]
    known = boilerplate_of(blocks)
    for text in texts:
        is_copied = text.weight >= least_weight and rows_of_text[text.typed] >= _LEAST_ROWS
        if is_copied and _is_from_a_machine(text.typed) and known.kept_spans(text.typed) == [(0, len(text.typed))]:
            blocks.append(Block(tuple(sentence.typed for sentence in text.sentences), text.weight))
    return sorted(blocks, key=lambda block: (-block.share, block.text))


def boilerplate_of(blocks: Iterable[Block]) -> Boilerplate:
    anywhere: set[str] = set()
    beside: set[str] = set()
    whole, run_on = set(), []
    for block in blocks:
        if block.telltale is not None:
            whole.add(block.id)
            beside.update(map(_digest, block.sentences[: block.telltale]))
            continue
        telling = [each for each in block.sentences if _length(each) >= _SHORT]
        anywhere.update(map(_digest, telling or block.sentences))
        beside.update(map(_digest, block.sentences))
        if block.sentences[0] in telling:
            run_on.append(len("".join(fixed_words(block.sentences[0]))))
    return Boilerplate(
        anywhere=frozenset(anywhere - whole),
        beside=frozenset(beside - anywhere - whole),
        whole=frozenset(whole),
        run_on=frozenset(run_on[:_MOST_RUN_ON]),
    )


class _Candidate:
    """Sentences that many of the sampled texts share."""

    def __init__(self, group: list[str], texts: list[_Text], sizes: Mapping[str, int], sampled: int) -> None:
        self._group, self._texts, self._sizes = set(group), texts, sizes
        self.share = len(texts) / sampled
        forms = ({s.letters: s.typed for s in text.sentences if s.letters in self._group} for text in texts)
        self._typed = tuple(max(forms, key=len).values())
        self.words = sum(map(_length, self._typed))
        self.opens = self._mostly(self._places(text)[0] == 0 for text in texts)

    def block(self) -> Block:
        return Block(self._typed, sum(text.weight for text in self._texts))

    def is_attached(self) -> bool:
        """The shorter it is, and the less it stands apart from the text's own words, the commoner it must be."""
        if not self._mostly(map(self._has_own_words, self._texts)):
            return False
        is_apart = self._mostly(map(self._stands_apart, self._texts))
        is_at_an_end = self.opens or self._mostly(map(self._closes, self._texts))
        if self.words >= _LONG:
            least = 0.01
        elif self.words < _SHORT:
            least = 0.5 if (is_apart or is_at_an_end) and len("".join(self._group)) > _SHORT else np.inf
        elif is_apart:
            least = 0.02
        else:
            least = np.inf if not is_at_an_end else 0.08 if self.words >= 2 * _SHORT else 0.2
        return self.share >= least and (len(self._texts) >= 2 * _LEAST_ROWS or self.share >= 0.2)

    def is_template(self) -> bool:
        """A long whole text whose copies differ only in their numbers and dates."""
        forms = {"".join(filter(str.isalnum, t.typed.casefold())) for t in self._texts if not self._has_own_words(t)}
        return self.words >= _LONG_TEMPLATE and len(forms) >= max(2 * _LEAST_ROWS, _MOSTLY * len(self._texts))

    def is_from_a_machine(self) -> bool:
        return _is_from_a_machine(" ".join(self._typed))

    def _mostly(self, holds: Iterable[bool]) -> bool:
        """By rows, so that an answer which many people give alone counts for all of them."""
        return bool(np.average(list(holds), weights=[text.weight for text in self._texts]) >= _MOSTLY)

    def _places(self, text: _Text) -> list[int]:
        return [place for place, sentence in enumerate(text.sentences) if sentence.letters in self._group]

    def _is_own(self, sentence: _Sentence) -> bool:
        return self._sizes[sentence.letters] * _RARER <= len(self._texts)

    def _has_own_words(self, text: _Text) -> bool:
        """After a common request, a mere name does not count."""
        own = sum(_length(sentence.typed) for sentence in text.sentences if self._is_own(sentence))
        is_frame = self._closes(text) or text.sentences[self._places(text)[-1]].typed.endswith(_ASKS)
        return own >= (1 if is_frame or self.words >= _LONG else _SHORT)

    def _closes(self, text: _Text) -> bool:
        return not any(map(self._is_own, text.sentences[self._places(text)[-1] :]))

    def _stands_apart(self, text: _Text) -> bool:
        places = self._places(text)
        first, last = text.sentences[places[0]], text.sentences[places[-1]]
        return (first.opens_line and last.closes_line) or last.typed.endswith(_ASKS[:2])


def _sample(rows_of_text: Mapping[str, int]) -> list[_Text]:
    """Some of the distinct texts, and those with the most copies, which chance could miss."""
    rows = sum(rows_of_text.values())
    often = sorted((-count, text) for text, count in rows_of_text.items() if count >= _LEAST_ROWS)
    copied = dict.fromkeys((text for _, text in often[:_MOST_COPIED]), 1.0)
    sample = steady_sample((text for text in rows_of_text if text not in copied), _SAMPLE)
    stands_for = dict.fromkeys(sample, (len(rows_of_text) - len(copied)) / max(len(sample), 1)) | copied
    return [_Text(text, _sentences(text), count * rows_of_text[text] / rows) for text, count in stands_for.items()]


def _automatic_replies(texts: Sequence[_Text], least_weight: float) -> tuple[list[Block], list[_Text]]:
    """Those that begin by saying what they are, and the other texts."""
    weights: dict[str, float] = defaultdict(float)
    for text in texts:
        for sentence in text.sentences[:_OPENING]:
            weights[sentence.letters] += text.weight
    blocks: dict[tuple[str, ...], Block] = {}
    others = []
    for text in texts:
        opening = takewhile(lambda sentence: weights[sentence.letters] >= least_weight, text.sentences[:_OPENING])
        place = next((place for place, sentence in enumerate(opening) if _is_away(sentence.typed)), None)
        if place is None:
            others.append(text)
            continue
        key = tuple(sentence.letters for sentence in text.sentences[: place + 1])
        block = blocks.get(key, Block(tuple(sentence.typed for sentence in text.sentences), 0, place))
        blocks[key] = replace(block, share=block.share + text.weight)
    return list(blocks.values()), others


def _candidates(texts: Sequence[_Text]) -> list[_Candidate]:
    places: dict[str, list[int]] = defaultdict(list)
    for place, text in enumerate(texts):
        for letters in dict.fromkeys(sentence.letters for sentence in text.sentences):
            places[letters].append(place)
    sizes = {letters: len(found) for letters, found in places.items()}
    least = max(_LEAST_ROWS, _LEAST_SHARE * len(texts))
    shared = {letters: found for letters, found in places.items() if len(found) >= least}
    return [
        _Candidate(group, [texts[place] for place in shared[group[0]]], sizes, len(texts))
        for group in _groups(shared, len(texts))
    ]


def _sentences(text: str) -> list[_Sentence]:
    spans = sentence_spans(text)
    del spans[_MOST_SENTENCES:-_MOST_SENTENCES]
    found = []
    for start, end in spans:
        typed = text[start:end].rstrip()
        if letters := "".join(fixed_words(typed)):
            opens = start == 0 or text[max(start - 20, 0) : start].rstrip(" \t").endswith(("\n", "\r"))
            found.append(_Sentence(letters, typed, opens, end == len(text) or "\n" in text[start + len(typed) : end]))
    return found


def _groups(shared: Mapping[str, list[int]], texts: int) -> list[list[str]]:
    """Sentences that occur in the same texts, the commonest of each group first."""
    names = sorted(shared, key=lambda letters: (-len(shared[letters]), letters))
    if not names:
        return []
    sizes = np.array([len(shared[letters]) for letters in names])
    columns = np.concatenate([shared[letters] for letters in names])
    presence = sparse.csr_array((np.ones(len(columns)), columns, np.r_[0, sizes.cumsum()]), (len(names), texts))
    together = (presence @ presence.T).tocoo()
    together.data = together.data >= _TOGETHER * np.maximum(sizes[together.row], sizes[together.col])
    together.eliminate_zeros()
    count, group_of = connected_components(together, directed=False)
    return [[names[place] for place in np.flatnonzero(group_of == group)] for group in range(count)]


def _digest(sentence: str) -> str:
    return digest_of("".join(fixed_words(sentence)))


def _length(sentence: str) -> int:
    """In words. Scripts with no spaces have about two characters to a word."""
    return sum(-(-len(word) // 2) if is_unspaced(word) else 1 for word in fixed_words(sentence))


def _is_away(text: str) -> bool:
    return bool(_AWAY.search(" ".join(fixed_words(text))))


def _is_from_a_machine(text: str) -> bool:
    return bool(_MACHINE.search(" ".join(fixed_words(text))))
