"""`wtc themes`: draft classes from a file's texts."""

import shutil
from argparse import Namespace
from itertools import count, groupby
from pathlib import Path

from wtc_core.assistant.assistant import Assistant
from wtc_core.cli.console import progress_bar, show, tell
from wtc_core.cli.corpus import read_corpus
from wtc_core.cli.files import read_texts
from wtc_core.discover.drafts.drafted import DraftedClass, after_split
from wtc_core.errors import WTCError
from wtc_core.home import cache_folder
from wtc_core.tables import Table, check_output, write_table
from wtc_core.words.classes import LabelClass, name_key
from wtc_core.words.classes_file import classes_table, read_classes

_EXAMPLES = 3


def run(arguments: Namespace) -> None:
    known = read_classes(arguments.classes) if arguments.classes else []
    if arguments.split is not None and not known:
        raise WTCError("--split needs --classes, the file that holds the class.")
    assistant = Assistant.from_settings() if arguments.assistant else None
    table, column = read_texts(arguments)
    check_output(arguments.output, filter(None, [arguments.texts, arguments.classes]))

    from wtc_core.discover.drafts.frame import draft_classes

    corpus = read_corpus(table, column, arguments, None if arguments.no_cache else cache_folder("vectors"))
    options = {name: getattr(arguments, name) for name in ("split", "most", "encoder", "device")}
    with progress_bar() as on_progress:
        drafted = draft_classes(corpus, known, **options, on_progress=on_progress)
    if not drafted:
        where = "in that class" if arguments.split else "outside those classes" if known else "in these texts"
        raise WTCError(f"No subject comes up often enough {where} to draft a class. Nothing was written.")
    if assistant:
        tell(f"Asking {assistant.connection.summary}.")
        with progress_bar() as on_progress:
            drafted = assistant.name_classes(drafted, [each.name for each in known], on_progress=on_progress)
    if arguments.split:
        known = [
            after_split(each, drafted) if name_key(each.name) == name_key(arguments.split) else each for each in known
        ]
    _keep_earlier(arguments.output)
    notes = write_table(_table(known, drafted), arguments.output)
    _show(drafted)
    tell(*notes, f"Wrote {arguments.output}. Edit it, and give it to `wtc label --multi-label --classes`.")


def _table(known: list[LabelClass], drafted: list[DraftedClass]) -> Table:
    """A classes file, with columns to read that `wtc label` passes over."""
    blank = [""] * len(known)
    columns = {"texts": blank + [str(each.size) for each in drafted]}
    for place in range(_EXAMPLES):
        columns[f"example {place + 1}"] = blank + ["".join(each.examples[place : place + 1]) for each in drafted]
    return classes_table([*known, *drafted]).with_columns(columns)


def _keep_earlier(path: Path) -> None:
    """A classes file is the user's own work, which running a command again would not bring back."""
    if path.is_file() and path.stat().st_size:
        copy = next(each for n in count(1) if not (each := path.with_stem(f"{path.stem}-old-{n}")).exists())
        shutil.copy2(path, copy)
        tell(f"The earlier {path.name} is kept as {copy.name}.")


def _show(drafted: list[DraftedClass]) -> None:
    width = max(len(each.name) for each in drafted)
    for theme, members in groupby(drafted, lambda each: each.parent):
        if theme:
            show(theme)
        for each in members:
            show(f"  {each.name:<{width}} {each.size:>7,}  {', '.join(each.words)}")
