"""CSV and its relatives: a document from each row's text column, and a row for each role."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator

from framekit.files import Format, Input, Output
from framekit.files.format import suffix_of
from framekit.files.tables import candidate_tables, read_table
from framekit.model import Item

from ._table import RowReader, role_table, text_columns

_FORMULA = re.compile(r"[\t\r]|\s*[-+=@＝＋－＠]")
_NUMBER = re.compile(r"-\d+(\.\d+)?([eE][-+]?\d+)?")


def read(source: Input) -> Iterator[Item]:
    """Yield an item for each row under the header, which is the first row to name the text."""
    names, rows = read_table(source, lambda row: text_columns(row, source.options.column))
    if names:
        yield from RowReader(names, source).items(rows)


def _recognise(head: str) -> bool:
    """Look for a header that names the text, over a row of the same width."""
    return not head.lstrip().startswith(("{", "[", "<")) and any(
        len(rows) > 1 and len(rows[0]) == len(rows[1]) > 1 and text_columns(rows[0], None)
        for rows in candidate_tables(head)
    )


def write(items: Iterable[Item], output: Output) -> None:
    """Write a row for each role."""
    separator = "\t" if suffix_of(output.name) == ".tsv" else ","
    writer = csv.writer(codecs.getwriter("utf-8")(output.stream), delimiter=separator)
    with role_table(items, output) as table:
        writer.writerow(map(_inert, table.columns))
        writer.writerows(map(_inert, row) for row in table.rows)


def _inert(value: object) -> object:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(value, str) and _FORMULA.match(value) and not _NUMBER.fullmatch(value):
        return f"'{value}"
    return value


FORMAT = Format(
    "a table: reads a text column, writes a row a role",
    suffixes=(".csv", ".tsv"),
    recognise=_recognise,
    read=read,
    write=write,
    generic=True,
)
