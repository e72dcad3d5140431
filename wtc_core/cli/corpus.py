"""A table's texts as a corpus, and telling the user what is ignored in them."""

from argparse import Namespace
from pathlib import Path
from textwrap import shorten

from wtc_core.cli.console import tell
from wtc_core.corpus.corpus import Corpus
from wtc_core.errors import WTCError
from wtc_core.tables import Table, column_texts

_MOST_SHOWN = 10


def read_corpus(table: Table, column: str, arguments: Namespace, cache: Path | None = None) -> Corpus:
    phrases = arguments.keep_boilerplate
    corpus = Corpus(column_texts(table, column), cache, column=column, keep_boilerplate="all" in phrases or phrases)
    blocks, kept = corpus.ignored.boilerplate, corpus.ignored.kept
    if blocks:
        tell("Ignoring this boilerplate. To have a piece read, give some of its words to --keep-boilerplate.")
        tell(*(f"  in {block.share:.0%} of the texts: {shorten(block.text, 200)}" for block in blocks[:_MOST_SHOWN]))
    if blocks[_MOST_SHOWN:]:
        tell(f"  and {len(blocks) - _MOST_SHOWN:,} more")
    for phrase in phrases:
        if blocks and phrase != "all" and not any(block.is_named_by(phrase) for block in kept):
            raise WTCError(f"No boilerplate has the words “{phrase}”. Copy some from the list above, or give `all`.")
    return corpus
