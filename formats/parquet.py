"""Parquet: a document from each row's text column, and a row for each role."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from framekit.files import Format, Input, Output
from framekit.model import Item

from ._table import RowReader, role_table

_BATCH = 10_000


def read(source: Input) -> Iterator[Item]:
    """Yield an item for each row. An error's line is the row's number."""
    import pyarrow
    import pyarrow.parquet

    try:
        with source.rereadable():
            file = pyarrow.parquet.ParquetFile(source.stream)
            names = file.schema_arrow.names
            if len(set(names)) < len(names):
                raise source.error("two columns have the same name")
            yield from RowReader(names, source).items(_rows(file, source))
    except (pyarrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
        cause = " ".join(str(error).split())
        raise source.error(f"not a whole Parquet file, or a damaged one: {cause}") from None


def _rows(file: Any, source: Input) -> Iterator[dict[str, object]]:
    # Batches are small, since a file may store a long text once for many rows.
    rows = (row for batch in file.iter_batches(64) for row in batch.to_pylist())
    for source.line, row in enumerate(rows, 1):
        yield row


def write(items: Iterable[Item], output: Output) -> None:
    """Write a row for each role, with typed columns."""
    import pyarrow
    import pyarrow.parquet

    types = {str: "string", int: "int64", float: "float64", bool: "bool"}
    with role_table(items, output) as table:
        schema = pyarrow.schema([(name, types[kind]) for name, kind in table.columns.items()])
        with pyarrow.parquet.ParquetWriter(output.stream, schema) as writer:
            while rows := list(islice(table.rows, _BATCH)):
                writer.write_table(pyarrow.table(list(zip(*rows, strict=True)), schema=schema))


FORMAT = Format(
    "a table: reads a text column, writes a row a role",
    suffixes=(".parquet",),
    recognise=lambda head: head.startswith("PAR1\x15"),
    read=read,
    write=write,
)
