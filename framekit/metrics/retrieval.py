"""Retrieval measures through ir-measures, and TREC's run and qrels files."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from os import PathLike
from typing import TypeVar
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict, FiniteFloat

from ..errors import FormatError, FramekitError
from ..files import Destination, Input, atomic, open_input
from ..files.tables import candidate_tables, find_column, has_columns, read_columns
from .result import Evaluation

Qrels = Mapping[str, Mapping[str, int]]
"""The relevance of documents, by query id and document id."""
Run = Mapping[str, Mapping[str, float]]
"""The scores of documents, by query id and document id."""

MEASURES = ("P@10", "nDCG@10", "R@10")
MAX_RELEVANCE = 10_000
"""trec_eval takes memory and time for every level up to the highest."""

_QRELS_COLUMNS = (
    ("query-id", "qid", "query", "claim-id", "topic"),
    ("corpus-id", "doc-id", "document-id", "docno", "document"),
    ("score", "relevance", "rel", "label"),
)

_N = TypeVar("_N", int, float)


class _Hit(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, from_attributes=True)
    id: str
    score: FiniteFloat
    page: int | None = None


class _Hits(BaseModel):
    model_config = _Hit.model_config
    id: str | None
    hits: list[_Hit]


def run_of(results: Iterable[object], by_page: bool = False) -> dict[str, dict[str, float]]:
    """Turn each claim's `id` and `hits` into a run.

    A document has the score of its best page, unless `by_page` names each page, as in `book#12`.
    """
    run: dict[str, dict[str, float]] = {}
    for result in results:
        add_to_run(run, result, by_page)
    return run


def add_to_run(run: dict[str, dict[str, float]], result: object, by_page: bool = False) -> None:
    """Add one claim's hits to a run."""
    found = _Hits.model_validate(result)
    query = _token(found.id or str(len(run) + 1))
    if query in run:
        raise FramekitError(f"two claims have the id {found.id!r}")
    scores = run[query] = {}
    for hit in found.hits:
        name = _token(f"{hit.id}#{hit.page}" if by_page and hit.page else hit.id)
        scores[name] = max(hit.score, scores.get(name, -math.inf))


def write_run(run: Run, destination: Destination) -> None:
    """Write a TREC run file."""
    with atomic(destination) as stream:
        for query, scores in run.items():
            for rank, name in enumerate(sorted(scores, key=lambda one: -scores[one]), 1):
                line = f"{_token(query)} Q0 {_token(name)} {rank} {scores[name]!r} framekit\n"
                stream.write(line.encode())


def read_run(path: str | PathLike[str], by_page: bool = False) -> dict[str, dict[str, float]]:
    """Read a TREC run file, or the JSON lines that `framekit evidence` writes."""
    with open_input(path) as source:
        if not source.head_text.lstrip().startswith(("{", "[")):
            rows = _trec_rows(source, {6: (0, 2, 4)}, "query Q0 document rank score name")
            return _table(source, rows, _score)
        run: dict[str, dict[str, float]] = {}
        for result in source.json_lines(_Hits):
            try:
                add_to_run(run, result, by_page)
            except FramekitError as error:
                raise source.error(str(error)) from None
        return run


def read_qrels(path: str | PathLike[str]) -> dict[str, dict[str, int]]:
    """Read relevance judgements in TREC's four columns, or a table with a header such as BEIR's."""
    with open_input(path) as source:
        lines = (row for rows in candidate_tables(source.head_text) for row in rows)
        if any(has_columns(line, _QRELS_COLUMNS) for line in lines):
            rows = read_columns(source, *_QRELS_COLUMNS)
        else:
            rows = _trec_rows(source, {4: (0, 2, 3), 3: (0, 1, 2)}, "query 0 document relevance")
        qrels = _table(source, rows, _relevance)
        if not qrels:
            raise FormatError("there are no judgements", source.name)
        return qrels


def evaluate_retrieval(
    qrels: Qrels | str | PathLike[str],
    run: Run | str | PathLike[str],
    measures: Sequence[str] = MEASURES,
    by_page: bool = False,
) -> Evaluation:
    """Average each measure over the judged queries. One that the run lacks scores 0."""
    import ir_measures

    qrels = qrels if isinstance(qrels, Mapping) else read_qrels(qrels)
    run = run if isinstance(run, Mapping) else read_run(run, by_page)
    if run and qrels.keys().isdisjoint(run):
        raise FramekitError("the run and the judgements have no query id in common")
    judged = {_token(q): {_token(name): n for name, n in row.items()} for q, row in qrels.items()}
    found = {_token(q): {_token(name): n for name, n in row.items()} for q, row in run.items()}
    try:
        parsed = [ir_measures.parse_measure(name) for name in measures]
        means = ir_measures.calc_aggregate(parsed, judged, found)
    except (NameError, ValueError, AssertionError) as error:
        raise FramekitError(f"cannot measure {', '.join(measures)}: {error}") from error
    return Evaluation(
        rates={str(measure): float(means[measure]) for measure in parsed},
        counts={
            "queries": len(qrels),
            "queries_without_hits": sum(not run.get(query) for query in qrels),
            "queries_not_judged": len(run.keys() - qrels.keys()),
        },
    )


def _token(name: str) -> str:
    """Percent-encode white space, which separates TREC's columns."""
    return re.sub(r"\s", lambda space: quote(space[0]), name)


def _trec_rows(
    source: Input, layouts: Mapping[int, tuple[int, ...]], form: str
) -> Iterator[list[str]]:
    """Yield the query, document and number of each line, by the layout that has its width."""
    width = None
    for _, line in source.lines():
        by_tab = [cell.strip() for cell in line.strip().split("\t")]
        cells = by_tab if len(by_tab) in layouts else line.split()
        if not cells or cells[0] == "#":
            continue
        if width is None and find_column(cells[:1], *_QRELS_COLUMNS[0]):
            continue
        # A line of four columns that is cut short would otherwise pass for one of three.
        width = width or len(cells)
        if len(cells) != width or width not in layouts:
            raise source.error(f"expected the columns: {form}")
        yield [cells[column] for column in layouts[width]]


def _table(
    source: Input, rows: Iterable[list[str]], number: Callable[[str], _N]
) -> dict[str, dict[str, _N]]:
    table: dict[str, dict[str, _N]] = {}
    for query, name, cell in rows:
        try:
            value = number(cell)
        except ValueError as error:
            raise source.error(str(error)) from None
        if not query or not name:
            raise source.error("the query or the document is missing")
        if table.setdefault(_token(query), {}).setdefault(_token(name), value) != value:
            raise source.error(f"{query} has {name} twice, with different numbers")
    return table


def _score(cell: str) -> float:
    with suppress(ValueError):
        if not math.isnan(score := float(cell)):
            return score
    raise ValueError(f"the score {cell!r} is not a number")


def _relevance(cell: str) -> int:
    with suppress(ValueError):
        if abs(level := float(cell)) <= MAX_RELEVANCE and level.is_integer():
            return int(level)
    raise ValueError(f"the relevance {cell!r} is not a whole number of at most {MAX_RELEVANCE:,}")
