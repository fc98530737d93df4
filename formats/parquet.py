"""Parquet: a document from each row's text column, and a row for each role."""

from collections.abc import Iterable, Iterator
from itertools import islice

from pydantic_core import to_jsonable_python

from framekit.files import Format, Input, Output, describe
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
            to_item = RowReader(file.schema_arrow.names, source)
            rows = (row for batch in file.iter_batches(1000) for row in batch.to_pylist())
            for source.line, row in enumerate(rows, 1):
                try:
                    item = to_item(to_jsonable_python(row, bytes_mode="base64"))
                except ValueError as error:
                    source.reject(source.error(describe(error)))
                else:
                    yield item
    except (pyarrow.ArrowException, OSError) as error:
        raise source.error(f"not a whole Parquet file: {error}") from None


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
