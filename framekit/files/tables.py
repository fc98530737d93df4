"""Rows of CSV as people save it: any common separator, and perhaps a title above the header."""

import csv
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from .streams import MAX_RECORD, Input

IsHeader = Callable[[Sequence[str]], object]
"""Says whether a row's cells name the columns that a reader needs."""

_SEPARATORS = ",;\t|"
_SAMPLE = 50


def find_column(names: Iterable[str], *wanted: str) -> str | None:
    """Find a column by one of some names, or failing that whatever its case and punctuation."""
    names = list(names)
    exact = (name for name in wanted if name in names)
    close = (name for one in wanted for name in names if _plain(name) == _plain(one))
    return next(chain(exact, close), None)


def _plain(name: str) -> str:
    return "".join(name.casefold().replace("-", " ").replace("_", " ").split())


def read_table(source: Input, is_header: IsHeader) -> tuple[list[str], Iterator[dict[str, str]]]:
    """Return the columns' names and the rows. With no header, the widest line stands for it."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
    lines = (line for _, line in source.lines(keep_ends=True))
    sample = list(islice(lines, _SAMPLE))
    if not sample:
        return [], iter(())
    separator, above = _layout(sample, is_header)
    [first] = _parse([sample[above]], separator)
    # A space after each separator of the header is layout, there and in the rows.
    spaced = len(first) > 1 and all(cell.startswith(" ") for cell in first[1:])
    rows = _rows(chain(sample[above:], lines), separator, spaced, above, source)
    header = next(rows, None)
    if header is None:
        return [], iter(())
    return _names(header), _records(header, rows, separator, source)


def read_columns(source: Input, *wanted: Sequence[str]) -> Iterator[list[str]]:
    """Yield each row's cells in some columns, each of which is given by the names it may have."""
    names, rows = read_table(source, lambda row: has_columns(row, wanted))
    columns = [name for choices in wanted if (name := find_column(names, *choices))]
    if len(columns) < len(wanted):
        raise source.error(f"expected a header with {', '.join(one[0] for one in wanted)}")
    for row in rows:
        yield [row[name].strip() for name in columns]


def has_columns(names: Sequence[str], wanted: Sequence[Sequence[str]]) -> bool:
    """Say whether each wanted column is there under one of its names."""
    return all(find_column(names, *choices) for choices in wanted)


def candidate_tables(head: str) -> Iterator[list[list[str]]]:
    """Yield the first rows of a text as each separator would divide them."""
    lines = head.splitlines(keepends=True)[:_SAMPLE]
    return (_parse(lines, separator) for separator in _SEPARATORS)


def _records(
    header: list[str], rows: Iterable[list[str]], separator: str, source: Input
) -> Iterator[dict[str, str]]:
    names = _names(header)
    unnamed = {name for name, cell in zip(names, header, strict=True) if not cell.strip()}
    width = max(at for at, cell in enumerate(header, 1) if cell.strip())
    # Files that were joined end to end have their header again.
    repeats = (header, ["\ufeff" + header[0], *header[1:]]) if width > 1 else ()
    for row in rows:
        if len(row) < width or any(cell.strip() for cell in row[len(names) :]):
            cause = f"the row has {len(row)} fields and the header {len(names)}"
            hint = f"text with {separator!r} or a line break in it needs double quotes"
            source.reject(source.error(f"{cause}; {hint}"))
        elif row not in repeats:
            cells = zip(names, row, strict=False)
            yield {name: cell for name, cell in cells if cell or name not in unnamed}


def _layout(sample: list[str], is_header: IsHeader) -> tuple[str, int]:
    """Find the separator, and how many lines stand above the header."""
    options = []
    for separator in _SEPARATORS:
        cells = [_parse([line], separator)[0] for line in sample]
        named = (at for at, row in enumerate(cells) if is_header(row))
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
