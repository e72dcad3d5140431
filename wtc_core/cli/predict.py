"""`wtc predict`: label a file, or a folder of files, a piece at a time."""

from argparse import Namespace
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from tqdm import tqdm

from wtc_core.cli.console import tell
from wtc_core.cli.files import export_options, labelled, read_options, text_column
from wtc_core.errors import WTCError
from wtc_core.labels.predictions import Predictions
from wtc_core.labels.reasons import Reason, counts_in_words, reason_counts
from wtc_core.model.evidence import Quoter
from wtc_core.model.files import has_sentiment, saved_classes, saved_cleaning, saved_multi_label, saved_text_column
from wtc_core.stats.final_labels import FinalLabels
from wtc_core.tables import (
    INPUT_SUFFIXES,
    OUTPUT_SUFFIXES,
    Table,
    check_output,
    column_texts,
    find_column,
    read_chunks,
    write_table,
)
from wtc_core.tables.atomic import write_error

_ROWS_PER_PIECE = 2_000
_Piece = tuple[Path, Table, list[str]]


def run(arguments: Namespace) -> None:
    options = export_options(arguments)
    trained_on = saved_text_column(arguments.model)
    if arguments.sentiment and not has_sentiment(arguments.model):
        raise WTCError("This model gives no sentiment. Train it again with `wtc label --sentiment --save`.")
    outputs = _plan(arguments.texts, arguments.output)
    quoter = Quoter(saved_classes(arguments.model), saved_cleaning(arguments.model).language)
    several = saved_multi_label(arguments.model)
    waiting: deque[_Piece] = deque()
    texts = _read_pieces(outputs, arguments, trained_on, waiting)

    from wtc_core.model.streaming import label_on_cluster, label_pieces

    if arguments.scheduler:
        pieces = label_on_cluster(arguments.model, texts, arguments.device, arguments.encoder, arguments.scheduler)
    else:
        pieces = label_pieces(arguments.model, texts, arguments.device, arguments.encoder)
    with closing(pieces), tqdm(desc="Labelled", unit=" rows", disable=None, leave=False) as bar:

        def tables(results: Iterable[tuple[Path, Table, list[str], Predictions]]) -> Iterator[Table]:
            unread: Counter[Reason] = Counter()
            for source, table, read, predictions in results:
                unread.update(reason_counts(predictions.reasons))
                output = labelled(
                    table,
                    FinalLabels.of(predictions, arguments.cut_off),
                    options.for_file(outputs[source].name),
                    read,
                    quoter,
                    several,
                )
                yield output
                bar.update(len(table))
            tell(*output.notes)
            if unread:
                tell(f"Texts with no label: {counts_in_words(unread)}.")

        for source, results in groupby(((*waiting.popleft(), each) for each in pieces), key=itemgetter(0)):
            notes = write_table(tables(results), outputs[source], exact=arguments.exact)
            tell(*notes, f"Wrote {outputs[source]}.")


def _plan(source: Path, output: Path) -> dict[Path, Path]:
    """Where each input file's labels go: for a folder, to a file of the same name in another."""
    outputs = {source: output}
    if source.is_dir():
        files = (path for path in sorted(source.iterdir()) if not path.name.startswith((".", "_", "~$")))
        outputs = {path: output / _writable_name(path) for path in files if path.suffix.lower() in INPUT_SUFFIXES}
        if not outputs:
            raise WTCError(f"There are no tables in the folder “{source}”.")
        if len(set(outputs.values())) < len(outputs):
            raise WTCError(f"Two files in “{source}” would get the same output. Rename one.")
        try:
            output.mkdir(exist_ok=True)
        except OSError as error:
            raise write_error(output, error) from error
    for path in outputs.values():
        check_output(path, outputs)
    return outputs


def _writable_name(path: Path) -> str:
    return path.name if path.name.lower().endswith(OUTPUT_SUFFIXES) else f"{path.name}.csv"


def _read_pieces(
    sources: Iterable[Path], arguments: Namespace, trained_on: str | None, waiting: deque[_Piece]
) -> Iterator[list[str]]:
    """Each piece's texts. Its table is left in `waiting` until the labels come back."""
    column = None
    for source in sources:
        for table in read_chunks(source, read_options(arguments), _ROWS_PER_PIECE):
            column = text_column(table, arguments, trained_on) if column is None else column
            texts = column_texts(table, find_column(table, column))
            waiting.append((source, table, texts))
            yield texts
