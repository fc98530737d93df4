"""Finding the pages that bear on a claim."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any

from ..backends import PairScorer, ScorerLike, as_scorer
from ..errors import BackendError, FramekitError
from ..model.base import Model, Span, optional
from ..model.excerpt import Excerpt
from . import reranking
from . import stance as stance_task
from .claims import Claim, RetrievalModel, as_claim, build_query
from .index import Index
from .pages import Page
from .passages import best_passage
from .query import Pattern, Query, parse_query
from .stance import Stance, stances

IndexLike = Index | str | PathLike[str]
Switch = bool | ScorerLike[str, str]
"""Off, on with the default backend, or on with the one given."""


class Hit(Page):
    """A page that was found. `matches` are its matching words, as offsets into the document."""

    score: float
    passage: Excerpt
    matches: tuple[Span, ...]
    stance: Stance | None = optional()


class Evidence(Model):
    """The hits for the claim `id`, best first, and the query that found them."""

    id: str | None = None
    hits: tuple[Hit, ...]
    query: str | None = optional()


def find(index: IndexLike, claim: str | Claim | None = None, **options: Any) -> Evidence:
    """Find the best pages for one claim or `query`. The options are those of `find_many`."""
    return next(find_many(index, [claim], **options))


def find_many(
    index: IndexLike,
    claims: Iterable[str | Claim | None],
    *,
    query: str | Query | None = None,
    limit: int = 10,
    model: RetrievalModel = "context",
    weights: Mapping[str, float] | None = None,
    rerank: Switch = False,
    stance: Switch = False,
    backend: ScorerLike[str, str] | None = None,
    **options: object,
) -> Iterator[Evidence]:
    """Find the best pages for each claim, lazily and in order.

    A `query` takes the place of the model's, and a claim is then needed only to rerank and judge.
    `backend` and `options` are for the stance if that is asked for, and else for the reranker.
    """
    if limit < 1:
        raise FramekitError(f"the number of hits must be 1 or more, not {limit}")
    index = index if isinstance(index, Index) else Index(index)
    query = parse_query(query) if isinstance(query, str) else query
    reranker, judge = _scorers(rerank, stance, backend, options)
    for given in [claims] if isinstance(claims, str | Claim) else claims:
        if given is None and (query is None or rerank or stance):
            need = "reranking and stance need a claim" if query else "give a claim or a query"
            raise FramekitError(need)
        claim = as_claim(given or "")
        asked = query or build_query(claim, model, weights)
        weighed = index.weigh(asked)
        ranked = index.rank(weighed, max(limit, reranking.DEPTH) if reranker else limit)
        if reranker:
            words = index.weigh(build_query(claim, "bow"))
            ranked = reranking.reranked(claim.text, words, ranked, reranker)[:limit]
        pairs = [(claim.text, page) for _, page in ranked]
        judged = stances(pairs, judge) if judge else [None] * len(ranked)
        hits = (_hit(*pair, weighed, found) for pair, found in zip(ranked, judged, strict=True))
        yield Evidence(id=claim.id, hits=tuple(hits), query=str(asked))


def _hit(score: float, page: Page, weights: Mapping[Pattern, float], stance: Stance | None) -> Hit:
    passage, matches = best_passage(page, weights)
    return Hit(**vars(page), score=score, passage=passage, matches=tuple(matches), stance=stance)


def _scorers(
    rerank: Switch, stance: Switch, backend: ScorerLike[str, str] | None, options: dict[str, object]
) -> tuple[PairScorer[str, str] | None, PairScorer[str, str] | None]:
    """Load the reranker and the stance backend, as far as they are asked for."""
    if not (rerank or stance) and (backend or options):
        raise BackendError("a backend and its options are for reranking or stance; ask for one")

    def load(task: str, switch: Switch, default: str, own: bool) -> PairScorer[str, str] | None:
        if isinstance(switch, bool):
            if not switch:
                return None
            switch = (backend if own else None) or default
        return as_scorer(task, switch, **(options if own else {}))

    return (
        load("rerank", rerank, reranking.DEFAULT, not stance),
        load("stance", stance, stance_task.DEFAULT, True),
    )
