"""Which language a corpus is in."""

from collections import Counter
from collections.abc import Sequence

import py3langid

_SAMPLE_TEXTS = 200
_SAMPLE_CHARACTERS = 300
# Below this a guess is mostly noise: "Nothing" and "ok" belong to many languages.
_TELLING_LENGTH = 30
# English corpora show a few per cent of wrong guesses. More than this is a real second language.
_FOREIGN_SHARE = 0.15


def detect_language(texts: Sequence[str]) -> str:
    """An ISO 639 code: "en" only if nearly everything is English, else the commonest other language."""
    step = max(1, len(texts) // _SAMPLE_TEXTS)
    votes: Counter[str] = Counter()
    passage = ""
    for text in texts[::step]:
        passage += " " + text[:_SAMPLE_CHARACTERS].strip()
        if len(passage.encode(errors="replace")) > _TELLING_LENGTH and any(map(str.isalpha, passage)):
            votes[py3langid.classify(passage.lower())[0]] += 1
            passage = ""
    total = votes.total()
    del votes["en"]
    return votes.most_common(1)[0][0] if votes.total() > _FOREIGN_SHARE * total else "en"
