"""Read and write Parquet."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from wtc_core import limits
from wtc_core.tables.cells import text_array, to_arrow
from wtc_core.tables.nested import keys_under
from wtc_core.tables.size import check_bytes, check_shape, too_long
from wtc_core.tables.table import Table, unique_names

_TEXT_TYPES = (pa.string(), pa.large_string(), pa.string_view())


def read_parquet(path: Path, rows: int) -> Iterator[Table]:
    check_parquet_size(path)
    with pq.ParquetFile(path, pre_buffer=False, buffer_size=1 << 20) as file:
        # Row numbers that pandas stores unasked are no column of the user's.
        titles = [name for name in file.schema_arrow.names if name != "__index_level_0__"]
        for batch in file.iter_batches(rows) if file.metadata.num_rows else [file.read()]:
            kept = batch.select([n for n, name in enumerate(batch.schema.names) if name in titles])
            objects = {
                title: column
                for title, column in zip(titles, kept.columns, strict=True)
                if pa.types.is_struct(column.type) and titles.count(title) == 1 and not keys_under(title, titles)
            }
            flat = [
                pair
                for title, column in zip(titles, kept.columns, strict=True)
                for pair in (_fields(title, column) if title in objects else [(title, column)])
            ]
            header = tuple(title for title, _ in flat)
            columns = {name: _series(column) for name, (_, column) in zip(unique_names(header), flat, strict=True)}
            yield Table(pd.DataFrame(columns), (header,), objects={key: _series(objects[key]) for key in objects})


def _fields(title: str, column: pa.Array) -> Iterator[tuple[str, pa.Array]]:
    if not pa.types.is_struct(column.type):
        yield title, column
        return
    for field, inner in zip(column.type, column.flatten(), strict=True):
        yield from _fields(f"{title}.{field.name}", inner)


def _series(column: pa.Array) -> pd.Series:
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if column.type in _TEXT_TYPES:
        return pd.Series(column.cast(pa.large_string()), dtype="str")
    return pd.Series(column, dtype=pd.ArrowDtype(column.type))


def check_parquet_size(path: Path) -> None:
    metadata = pq.read_metadata(path)
    check_shape(metadata.num_rows, metadata.num_columns)
    groups = [metadata.row_group(number) for number in range(metadata.num_row_groups)]
    check_bytes(sum(group.total_byte_size for group in groups), limits.MAX_FILE_BYTES)
    leaves = [metadata.schema.column(number) for number in range(metadata.num_columns)]
    texts = [leaf.path for leaf in leaves if leaf.physical_type == "BYTE_ARRAY" and leaf.path == leaf.name]
    # Parquet stores a repeated text once, so its stated size says little. Measure without expanding.
    size = 0
    with pq.ParquetFile(path, read_dictionary=texts, pre_buffer=False, buffer_size=1 << 20) as file:
        for batch in file.iter_batches(20_000, columns=texts):
            for name, column in zip(batch.schema.names, batch.columns, strict=True):
                if not pa.types.is_dictionary(column.type):
                    continue
                values = column.dictionary
                size += pc.sum(pc.binary_length(values).take(column.indices)).as_py() or 0
                check_bytes(size, limits.MAX_FILE_BYTES)
                if (
                    values.type in _TEXT_TYPES
                    and (pc.max(pc.utf8_length(values)).as_py() or 0) > limits.MAX_CELL_LENGTH
                ):
                    raise too_long(f"A cell in column “{name}”", limits.MAX_CELL_LENGTH)


def write_parquet(tables: Iterable[Table], path: Path) -> None:
    # A column's type is known only after the last chunk, so the chunks wait on disk.
    with tempfile.TemporaryFile(dir=path.parent) as waiting:
        schemas, sizes = [], []
        for table in tables:
            chunk = pa.table({name: to_arrow(column) for name, column in table.typed_columns(table.columns).items()})
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, chunk.schema) as stream:
                stream.write_table(chunk)
            schemas.append(chunk.schema)
            sizes.append(waiting.write(sink.getvalue()))
        schema = pa.schema([_common_field(fields) for fields in zip(*schemas, strict=True)])
        waiting.seek(0)
        with path.open("wb") as file, pq.ParquetWriter(file, schema) as writer:
            for size in sizes:
                chunk = pa.ipc.open_stream(waiting.read(size)).read_all()
                writer.write_table(pa.table(list(map(_as_type, chunk.columns, schema.types)), schema=schema))


def _common_field(fields: Sequence[pa.Field]) -> pa.Field:
    try:
        return pa.unify_schemas([pa.schema([field]) for field in fields], promote_options="permissive")[0]
    except pa.ArrowException:
        return fields[0].with_type(pa.large_string())


def _as_type(column: pa.ChunkedArray, kind: pa.DataType) -> pa.Array:
    if column.type == kind:
        return column
    return text_array(column.to_pylist()) if kind == pa.large_string() else pa.array(column.to_pylist(), kind)
