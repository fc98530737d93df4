"""Ranking: Tantivy proposes pages, and word positions decide what matches and how well."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path

import tantivy

from ..errors import FormatError
from ..stemming import stems
from . import store
from .candidates import any_of, superset, term
from .pages import Page
from .query import Pattern, Query, Synonyms, patterns
from .windows import Matcher, stems_in

SATURATION = 0.7
"""BM25's k1."""
LENGTH_NORMALISATION = 0.5
"""BM25's b."""
TITLE_WEIGHT = 3
"""How many matches in the text one match in the title is worth."""
DEPTH = 60
"""The fewest candidates that are scored from their positions."""

_LEADING = 32  # the patterns that choose the candidates
_BATCH = 1000


class Index:
    """An index folder, open for reading. It goes on showing the state that it was opened in."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        self._searcher = store.connect(self.folder).searcher()
        if not len(self):
            raise FormatError("the index is empty; `framekit index` adds to it", str(folder))
        mean = {"length": {"avg": {"field": "length"}}}
        found = self._searcher.aggregate(tantivy.Query.all_query(), mean)
        self._mean_length: float = found["length"]["value"] or 1.0
        segments = json.loads((self.folder / "meta.json").read_bytes())["segments"]
        self._stale = sum(segment["max_doc"] for segment in segments) > 1.02 * len(self)
        self._frequency = lru_cache(maxsize=200_000)(self._count)

    def __len__(self) -> int:
        return self._searcher.num_docs

    def pages(self, id: str) -> list[Page]:
        """Return the pages of one document, in order."""
        query = tantivy.Query.term_query(store.SCHEMA, "id", id)
        hits = self._searcher.search(query, self._searcher.doc_freq("id", id) or 1).hits
        return sorted((self._page(address) for _, address in hits), key=lambda page: page.start)

    def weigh(self, query: Query) -> dict[Pattern, float]:
        """Return each pattern's share of the query times its rarity, heaviest first."""
        weights = {
            pattern: share * self._rarity(count)
            for pattern, share in patterns(query).items()
            if (count := self._pages_with(pattern))
        }
        total = sum(weights.values()) or 1
        ranked = sorted(weights.items(), key=lambda entry: -entry[1])
        return {pattern: weight / total for pattern, weight in ranked}

    def rank(self, weights: Mapping[Pattern, float], limit: int) -> list[tuple[float, Page]]:
        """Return the best pages that match at least one pattern, with scores from 0 to 1."""
        limit = min(limit, len(self))
        depth = max(DEPTH, 2 * limit)
        scored: list[tuple[float, Page]] = []
        for batch in self._candidates(weights, depth):
            scored += self._score(weights, batch)
            if len(scored) >= depth:
                break
        scored.sort(key=lambda pair: (-pair[0], pair[1].id, pair[1].start))
        return scored[:limit]

    def _count(self, stem: str) -> int:
        if not self._stale:
            return self._searcher.doc_freq(store.WORDS, stem)
        # The dictionary's figure includes the pages that were replaced.
        found = self._searcher.aggregate(term(stem), {"n": {"value_count": {"field": "length"}}})
        return int(found["n"]["value"])

    def _pages_with(self, pattern: Pattern) -> int:
        """Bound the pages that match: a window counts as its rarest part, which needs no scan."""
        if isinstance(pattern, str):
            return self._frequency(pattern)
        counts = map(self._pages_with, pattern.parts)
        return sum(counts) if isinstance(pattern, Synonyms) else min(counts)

    def _page(self, address: tantivy.DocAddress) -> Page:
        try:
            return store.decode(self._searcher.doc(address))
        except ValueError as error:
            raise FormatError(f"the index is damaged: {error}", str(self.folder)) from error

    def _candidates(self, weights: Mapping[Pattern, float], depth: int) -> Iterator[list[Page]]:
        """Yield, likeliest first and in batches, every page that could match."""
        alone = {pattern for pattern in weights if isinstance(pattern, str)}
        # A window over words that are searched for anyway adds no candidate.
        ranked = [p for p in weights if isinstance(p, str) or not alone.issuperset(p.parts)]
        seen: set[tuple[int, int]] = set()
        for chosen in [ranked[:_LEADING], ranked] if ranked[_LEADING:] else [ranked]:
            query = any_of(
                # Tantivy multiplies by rarity itself.
                tantivy.Query.boost_query(
                    superset(p), weights[p] / self._rarity(self._pages_with(p))
                )
                for p in chosen
            )
            wanted = depth
            while True:
                hits = self._searcher.search(query, wanted, count=False).hits
                fresh = [a for _, a in hits if (a.segment_ord, a.doc) not in seen]
                seen.update((address.segment_ord, address.doc) for address in fresh)
                for first in range(0, len(fresh), step := min(depth, _BATCH)):
                    yield [self._page(address) for address in fresh[first : first + step]]
                if len(hits) < wanted:
                    break
                wanted *= 8

    def _rarity(self, count: int) -> float:
        count = min(len(self), count)
        return math.log(1 + (len(self) - count + 0.5) / (count + 0.5))

    def _score(
        self, weights: Mapping[Pattern, float], pages: Sequence[Page]
    ) -> list[tuple[float, Page]]:
        # Texts take the even numbers and titles the odd, so that no window joins the two.
        texts = (stems(part) for page in pages for part in (page.text, page.title or ""))
        matcher = Matcher(texts, stems_in(weights))
        slope = LENGTH_NORMALISATION / self._mean_length
        half = [SATURATION * (1 - LENGTH_NORMALISATION + slope * len(p.text)) for p in pages]
        scores = [0.0] * len(pages)
        for pattern, weight in weights.items():
            counts: dict[int, int] = {}
            for number, extents in matcher.find(pattern).items():
                worth = TITLE_WEIGHT if number % 2 else 1
                counts[number // 2] = counts.get(number // 2, 0) + worth * len(extents)
            for number, count in counts.items():
                scores[number] += weight * count / (count + half[number])
        return [(score, page) for score, page in zip(scores, pages, strict=True) if score > 0]
