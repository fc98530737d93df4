"""Retrieval measures through ir-measures, and TREC's run and qrels files."""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import TypeVar
from urllib.parse import quote

from pydantic import BaseModel, ConfigDict

from ..errors import FormatError, FramekitError
from ..files import Destination, Input, atomic, open_input
from .result import Evaluation

Qrels = Mapping[str, Mapping[str, int]]
"""The relevance of documents, by query id and document id."""
Run = Mapping[str, Mapping[str, float]]
"""The scores of documents, by query id and document id."""

MEASURES = ("P@10", "nDCG@10", "R@10")

_N = TypeVar("_N", int, float)


class _Hit(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, from_attributes=True)
    id: str
    score: float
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
        if source.head_text.lstrip().startswith("{"):
            return run_of(source.json_lines(_Hits), by_page)
        return _table(source, {6: (0, 2, 4)}, float, "query Q0 document rank score name")


def read_qrels(path: str | PathLike[str]) -> dict[str, dict[str, int]]:
    """Read relevance judgements in TREC's four columns or BEIR's three."""
    with open_input(path) as source:
        qrels = _table(source, {4: (0, 2, 3), 3: (0, 1, 2)}, int, "query 0 document relevance")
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


def _table(
    source: Input, layouts: Mapping[int, tuple[int, ...]], number: Callable[[str], _N], form: str
) -> dict[str, dict[str, _N]]:
    table: dict[str, dict[str, _N]] = {}
    for _, line in source.lines():
        by_tab = [cell.strip() for cell in line.strip().split("\t")]
        cells = by_tab if len(by_tab) in layouts else line.split()
        if not cells or (not table and re.match(r"(?i)q(uery)?[-_]?id", cells[0])):
            continue
        try:
            query, name, value = (cells[column] for column in layouts[len(cells)])
            table.setdefault(_token(query), {})[_token(name)] = number(value)
        except (KeyError, ValueError):
            raise source.error(f"expected the columns: {form}") from None
    return table
