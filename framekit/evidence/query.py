"""The query language: a subset of Galago's, as a tree that prints as it parses."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from ..errors import FramekitError
from ..stemming import stem, words

MAX_DEPTH = 32
MAX_WIDTH = 1_000_000
MAX_LENGTH = 1_000_000

SDM_WEIGHTS = (0.8, 0.15, 0.05)
"""The shares of single words, ordered pairs and unordered pairs in `#seqdep`."""
SDM_WIDTH = 8


class QueryError(FramekitError, ValueError):
    """A query cannot be parsed: says where and why."""


@dataclass(frozen=True, slots=True)
class Synonyms:
    """`#syn`: its parts count as one word."""

    parts: tuple["Pattern", ...]

    def __str__(self) -> str:
        return f"#syn({_joined(self.parts)})"


@dataclass(frozen=True, slots=True)
class Window:
    """`#od:N`, each part at most N words after the last, or `#uw:N`, all within N words."""

    ordered: bool
    width: int
    parts: tuple["Pattern", ...]

    def __str__(self) -> str:
        return f"#{'od' if self.ordered else 'uw'}:{self.width}({_joined(self.parts)})"


@dataclass(frozen=True, slots=True)
class Combination:
    """`#weight`: the weighted mean of its parts' scores. `#combine` has equal weights."""

    parts: tuple[tuple[float, "Query"], ...]

    def __str__(self) -> str:
        if all(weight == 1 for weight, _ in self.parts):
            return f"#combine({_joined(tuple(part for _, part in self.parts))})"
        return f"#weight({' '.join(f'{weight!r} {part}' for weight, part in self.parts)})"


@dataclass(frozen=True, slots=True)
class Dependence:
    """`#seqdep`: its distinct parts, and each distinct pair of neighbours as two windows."""

    parts: tuple["Pattern", ...]

    def __str__(self) -> str:
        return f"#seqdep({_joined(self.parts)})"


Pattern = str | Synonyms | Window
"""What occurs at places in a page. A `str` is one word."""
Query = Pattern | Combination | Dependence


def _joined(parts: tuple[Query, ...]) -> str:
    return " ".join(map(str, parts))


def patterns(query: Query) -> dict[Pattern, float]:
    """Flatten a query into its stemmed patterns, each with its share of the score."""
    shares: dict[Pattern, float] = defaultdict(float)
    for pattern, share in _shares(query, 1.0):
        if share > 0:
            shares[pattern] += share
    return dict(shares)


def _shares(query: Query, share: float) -> Iterator[tuple[Pattern, float]]:
    if isinstance(query, Combination):
        largest = max((weight for weight, _ in query.parts), default=0) or 1
        total = sum(weight / largest for weight, _ in query.parts) or 1
        for weight, part in query.parts:
            yield from _shares(part, share * (weight / largest) / total)
    elif isinstance(query, Dependence):
        parts = [_stemmed(part) for part in query.parts]
        singles = dict.fromkeys(parts)
        pairs = dict.fromkeys(pair for pair in pairwise(parts) if pair[0] != pair[1])
        single, ordered, unordered = SDM_WEIGHTS if pairs else (1, 0, 0)
        for pattern in singles:
            yield pattern, share * single / len(singles)
        for pair in pairs:
            yield Window(True, 1, pair), share * ordered / len(pairs)
            yield Window(False, SDM_WIDTH, pair), share * unordered / len(pairs)
    else:
        yield _stemmed(query), share


def _stemmed(pattern: Pattern) -> Pattern:
    if isinstance(pattern, str):
        return stem(pattern)
    parts = tuple(map(_stemmed, pattern.parts))
    if isinstance(pattern, Synonyms):
        return Synonyms(parts)
    return Window(pattern.ordered, pattern.width, parts)


def parse_query(text: str) -> Query:
    """Parse a query. Several parts side by side mean `#combine`.

    >>> print(parse_query('#uw:10(Boston harbor) "tea party"'))
    #combine(#uw:10(boston harbor) #od:1(tea party))
    """
    if len(text) > MAX_LENGTH:
        raise QueryError(f"the query is longer than {MAX_LENGTH:,} characters")
    parts = _queries(_arguments(_TOKEN.finditer(text), None, 0))
    if not parts:
        raise QueryError("the query has no words")
    return parts[0] if len(parts) == 1 else Combination(tuple((1.0, part) for part in parts))


_TOKEN = re.compile(r'#(?P<operator>[^\s()#"]*)\s*(?P<open>\()?|"[^"]*"|[()"]|[^\s()#"]+')
_WINDOW = re.compile(r"(od|ordered|uw|unordered|):?([0-9]{1,20})?")
_Argument = tuple[re.Match[str], Query | None]


def _error(cause: str, token: re.Match[str]) -> QueryError:
    return QueryError(f"query, character {token.start() + 1}: {cause}")


def _arguments(
    tokens: Iterator[re.Match[str]], opener: re.Match[str] | None, depth: int
) -> list[_Argument]:
    """Read up to the bracket that closes `opener`. Bare punctuation comes with no query."""
    found: list[_Argument] = []
    for token in tokens:
        if token[0] == ")":
            if opener is None:
                raise _error("this bracket closes nothing", token)
            return found
        if token[0] == "(":
            raise _error("a bracket must follow an operator, as in #combine(", token)
        if token[0] == '"':
            raise _error("this quotation mark is never closed", token)
        if token["operator"] is None:
            parts = tuple(words(token[0]))
            phrase = Window(True, 1, parts) if len(parts) > 1 else next(iter(parts), None)
            found.append((token, phrase))
        elif not token["open"]:
            raise _error(f"#{token['operator']} needs an opening bracket", token)
        elif depth >= MAX_DEPTH:
            raise _error(f"operators are nested more than {MAX_DEPTH} deep", token)
        else:
            found.append((token, _operation(token, _arguments(tokens, token, depth + 1))))
    if opener is not None:
        raise _error(f"the bracket of #{opener['operator']} is never closed", opener)
    return found


def _queries(arguments: list[_Argument]) -> list[Query]:
    return [query for _, query in arguments if query is not None]


def _operation(token: re.Match[str], arguments: list[_Argument]) -> Query:
    name = token["operator"].lower()
    if not _queries(arguments):
        raise _error(f"#{name} has no words", token)
    if name == "combine":
        return Combination(tuple((1.0, part) for part in _queries(arguments)))
    if name == "weight":
        return _weighted(token, arguments)
    window = _WINDOW.fullmatch(name) if name else None
    if not window and name not in ("syn", "seqdep", "sdm"):
        known = "#combine, #weight, #od:N, #uw:N, #syn, #seqdep"
        raise _error(f"unknown operator #{name}; choose from {known}", token)
    parts: list[Pattern] = []
    for place, part in arguments:
        if isinstance(part, Combination | Dependence):
            raise _error(f"#{name} takes only words, windows and #syn", place)
        if part is not None:
            parts.append(part)
    if not window:
        return Synonyms(tuple(parts)) if name == "syn" else Dependence(tuple(parts))
    if not 1 <= int(window[2] or 0) <= MAX_WIDTH:
        raise _error(f"a window needs a width from 1 to {MAX_WIDTH:,}, as in #uw:8(", token)
    return Window(not window[1].startswith("u"), int(window[2]), tuple(parts))


def _weighted(token: re.Match[str], arguments: list[_Argument]) -> Combination:
    if len(arguments) % 2:
        raise _error("#weight takes pairs, as in #weight(0.8 boston 0.2 harbor)", token)
    parts = []
    for (number, _), (place, part) in zip(arguments[::2], arguments[1::2], strict=True):
        try:
            weight = float(number[0])
        except ValueError:
            weight = math.nan
        if not 0 <= weight < math.inf:
            raise _error(f"expected a weight of 0 or more, not {number[0]!r}", number)
        if part is None:
            raise _error(f"{place[0]!r} has no words", place)
        parts.append((weight, part))
    if not any(weight for weight, _ in parts):
        raise _error("every weight is 0", token)
    return Combination(tuple(parts))
