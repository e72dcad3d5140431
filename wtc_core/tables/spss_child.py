"""Parse an SPSS file in a process of its own, since a damaged one can crash the parser. Run by `spss.py`."""

import pickle
import sys
from pathlib import Path
from typing import Any

import pyreadstat


def parse(path: str, encoding: str, most_rows: int, most_cells: int) -> tuple[Any, Any]:
    """The columns and the metadata. Of a file past the limits, no more than shows that it is."""

    def read(**how: Any) -> tuple[Any, Any]:
        with Path(path).open("rb") as file:
            # Without `user_missing`, an answer such as 99, “Refused”, would become an empty cell.
            return pyreadstat.read_sav(file, encoding=encoding or None, user_missing=True, output_format="dict", **how)

    columns, about = read(metadataonly=True)
    most = min(most_rows, most_cells // max(len(about.column_names), 1))
    return (columns, about) if (about.number_rows or 0) > most else read(row_limit=most + 1)


if __name__ == "__main__":
    pickle.dump(parse(sys.argv[1], sys.argv[2], *map(int, sys.argv[3:])), sys.stdout.buffer)
