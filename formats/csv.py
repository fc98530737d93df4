"""CSV and its relatives: a document from each row's text column, and a row for each role."""

import codecs
import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from framekit.files import Format, Input, Output, describe
from framekit.files.format import suffix_of
from framekit.files.streams import MAX_RECORD
from framekit.model import Item

from ._table import RowReader, role_table, text_columns

_SEPARATORS = ",;\t|"
_SAMPLE = 50
_FORMULA = re.compile(r"[\t\r]|\s*[-+=@＝＋－＠]")
_NUMBER = re.compile(r"-\d+(\.\d+)?([eE][-+]?\d+)?")


def read(source: Input) -> Iterator[Item]:
    """Yield an item for each row under the header, which is the first row to name the text."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
    lines = (line for _, line in source.lines(keep_ends=True))
    sample = list(islice(lines, _SAMPLE))
    if not "".join(sample).strip():
        return
    separator, above = _layout(sample, source.options.column)
    [first] = _parse([sample[above]], separator)
    # A space after each separator of the header is layout, there and in the rows.
    spaced = len(first) > 1 and all(cell.startswith(" ") for cell in first[1:])
    rows = _rows(chain(sample[above:], lines), separator, spaced, above, source)
    header = next(rows, None)
    if header is None:
        return
    names = _names(header)
    to_item = RowReader(names, source)
    unnamed = {name for name, cell in zip(names, header, strict=True) if not cell.strip()}
    width = max(at for at, cell in enumerate(header, 1) if cell.strip())
    for row in rows:
        try:
            if len(row) < width or any(cell.strip() for cell in row[len(names) :]):
                raise ValueError(
                    f"the row has {len(row)} fields and the header {len(names)}; "
                    f"text with {separator!r} or a line break in it needs double quotes"
                )
            cells = zip(names, row, strict=False)
            item = to_item({k: cell for k, cell in cells if cell or k not in unnamed})
        except ValueError as error:
            source.reject(source.error(describe(error)))
        else:
            yield item


def _recognise(head: str) -> bool:
    """Look for a header that names the text, over a row of the same width."""
    lines = head.splitlines(keepends=True)[:_SAMPLE]
    tables = (_parse(lines, separator) for separator in _SEPARATORS)
    return not head.lstrip().startswith(("{", "[", "<")) and any(
        len(rows) > 1 and len(rows[0]) == len(rows[1]) > 1 and text_columns(rows[0], None)
        for rows in tables
    )


def _layout(sample: list[str], column: str | None) -> tuple[str, int]:
    """Find the separator, and how many lines stand above the header."""
    options = []
    for separator in _SEPARATORS:
        cells = [_parse([line], separator)[0] for line in sample]
        named = (at for at, row in enumerate(cells) if text_columns(row, column))
        above = next(named, None)
        if above is None:
            widest = max(range(len(cells)), key=lambda at: (len(cells[at]), -at))
            options.append(((False, 0, len(cells[widest]), 0), separator, widest))
            continue
        width = len(cells[above])
        regular = sum(len(row) == width for row in _parse(sample[above:], separator))
        options.append(((True, width > 1, regular, width), separator, above))
    _, separator, above = max(options, key=lambda option: option[0])
    return separator, above


def _parse(lines: list[str], separator: str) -> list[list[str]]:
    with suppress(csv.Error):
        return list(csv.reader(lines, delimiter=separator))
    return [[]]


def _rows(
    lines: Iterable[str], separator: str, spaced: bool, above: int, source: Input
) -> Iterator[list[str]]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=True)
    while True:
        line = above + reader.line_num + 1
        try:
            row = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            source.reject(source.error(f"bad quoting, or a row cut short: {error}", line))
        else:
            source.line = line
            if any(cell.strip() for cell in row):
                yield row


def _names(header: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = cell.strip() or "column"
        names[f"{name}_{number}" if name in names or not cell.strip() else name] = None
    return list(names)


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
