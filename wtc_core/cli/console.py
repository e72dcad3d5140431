"""What the commands show in a terminal. Results go to standard output, and all else to standard error."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from tqdm import tqdm

from wtc_core.progress import OnProgress, Progress


def tell(*lines: str) -> None:
    for line in lines:
        tqdm.write(_printable(line, sys.stderr), file=sys.stderr)


def show(line: str = "") -> None:
    print(_printable(line, sys.stdout))


def show_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """The first column is text, and the others are numbers."""
    table = [header, *rows]
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    for name, *cells in table:
        show("  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip())


@contextmanager
def progress_bar() -> Iterator[OnProgress]:
    """One bar that starts again at each stage. It is drawn only in a terminal."""
    layout = "{desc} {percentage:3.0f}%|{bar}| {remaining} left"
    with tqdm(disable=None, leave=False, bar_format="{desc}") as bar:

        def update(progress: Progress) -> None:
            if bar.disable:
                return
            if progress.stage != bar.desc or progress.done < bar.n:
                bar.desc, bar.bar_format = progress.stage, layout if progress.total else "{desc}…"
                bar.reset(progress.total)
            bar.update(progress.done - bar.n)

        yield update


def _printable(line: str, stream: TextIO) -> str:
    """Users' text must neither steer the terminal nor break a narrow encoding."""
    encoding = stream.encoding or "utf-8"
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", line).encode(encoding, "replace").decode(encoding)
