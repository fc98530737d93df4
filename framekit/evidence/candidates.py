"""Tantivy queries that find every page on which a pattern could occur, and few others."""

from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from tantivy import Occur, Query

from . import store
from .query import Pattern, Synonyms, Window
from .windows import stems_in

_MOST_PHRASES = 64  # beyond this many pairs of synonyms, asking for each pair saves nothing


def term(stem: str) -> Query:
    """Match the pages that hold a stem."""
    return Query.term_query(store.SCHEMA, store.WORDS, stem, index_option="freq")


def any_of(queries: Iterable[Query]) -> Query:
    """Match what any of some queries match, and add their scores."""
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def superset(pattern: Pattern) -> Query:
    """Match at least the pages on which a pattern occurs."""
    if isinstance(pattern, str):
        return term(pattern)
    parts = map(superset, pattern.parts)
    if isinstance(pattern, Synonyms):
        return any_of(parts)
    return Query.boolean_query([(Occur.Must, query) for query in (*parts, *_near(pattern))])


def _near(window: Window) -> Iterator[Query]:
    """Require neighbouring parts to be close. Slop is a safe bound only between two words."""
    slop = window.width - 1 if window.ordered else window.width
    for first, second in pairwise(map(_choices, window.parts)):
        if 0 < len(first) * len(second) <= _MOST_PHRASES and first.isdisjoint(second):
            yield any_of(
                Query.phrase_query(store.SCHEMA, store.WORDS, list(pair), slop)
                for pair in product(sorted(first), sorted(second))
            )


def _choices(pattern: Pattern) -> set[str]:
    """Return the words that a one-word pattern can be, and none for a longer pattern."""
    parts = pattern.parts if isinstance(pattern, Synonyms) else (pattern,)
    return stems_in(parts) if all(isinstance(part, str) for part in parts) else set()
