"""Hits and verdicts as text for a terminal."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ..model.base import Span
from ..model.excerpt import Excerpt
from .roles import EventCheck
from .search import Evidence, Hit
from .verifying import Verification

_COLOURS = {
    **dict.fromkeys(("supportive", "supported", "agrees"), "green"),
    **dict.fromkeys(("refutative", "refuted", "conflicts"), "red"),
    **dict.fromkeys(("related", "not enough evidence"), "yellow"),
}
# A page could otherwise send commands to the terminal.
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def _plain(text: str, style: str = "") -> Text:
    return Text(_UNPRINTABLE.sub(" ", text), style)


def _print(console: Console, line: Text, indent: int = 0) -> None:
    if console.is_terminal:
        console.print(Padding(line, (0, 0, 0, indent), expand=False))
    else:
        console.print(Text(" " * indent) + line, soft_wrap=True)


def _highlighted(excerpt: Excerpt, matches: Iterable[Span], mark: str) -> Text:
    """Make the matches bold or, where there is no colour, put a `mark` on both sides."""
    runs: list[list[int]] = []
    for match in filter(excerpt.contains, matches):
        start, end = match.start - excerpt.start, match.end - excerpt.start
        if runs and not excerpt.text[runs[-1][1] : start].strip():
            runs[-1][1] = end
        else:
            runs.append([start, end])
    line, done = Text(), 0
    for start, end in runs:
        line += _plain(excerpt.text[done:start])
        line += _plain(f"{mark}{excerpt.text[start:end]}{mark}", "bold yellow")
        done = end
    return line + _plain(excerpt.text[done:])


def _print_hit(console: Console, rank: int, hit: Hit) -> None:
    mark = "" if console.is_terminal else "**"
    place = f"  {hit.score:.3f}  characters {hit.passage.start}-{hit.passage.end}"
    _print(console, Text.assemble(f"{rank}. ", _plain(hit.citation, "bold"), (place, "dim")))
    _print(console, _highlighted(hit.passage, hit.matches, mark), 3)
    if stance := hit.stance:
        chances = f" (support {stance.support:.2f}, refute {stance.refute:.2f})"
        _print(console, Text.assemble((stance.label, _COLOURS[stance.label]), (chances, "dim")), 3)
        if stance.label != "related":
            for sentence in stance.sentences:
                _print(console, _plain(f"“{sentence.text}”"), 5)


def print_evidence(evidence: Evidence) -> None:
    """Print each hit's citation and passage, under the query if there is one."""
    console = Console(highlight=False)
    if evidence.query:
        console.print(_plain(evidence.query), soft_wrap=True)
    for rank, hit in enumerate(evidence.hits, 1):
        _print_hit(console, rank, hit)
    if not evidence.hits:
        console.print("No page matches.")


def print_verification(result: Verification) -> None:
    """Print a verdict with the source that decided it, its roles and its proof."""
    console = Console(highlight=False)
    verdict = (result.verdict.upper(), f"bold {_COLOURS[result.verdict]}")
    _print(console, Text.assemble(verdict, "  ", _plain(result.text, "bold")))
    _print(console, _plain(result.reason), 2)
    for check in result.sources[:1]:
        _print(console, _plain(f"{check.hit.citation}: “{check.passage.text}”", "dim"), 2)
        for event in check.events:
            if event.roles:
                console.print(Padding(_roles(event), (0, 0, 0, 2), expand=False))
        for line in str(check.entailment.proof or "").splitlines():
            _print(console, _plain(f"proof: {line.strip()}", "dim"), 2)
    for check in result.sources[1:]:
        _print(console, _plain(f"also {check.hit.citation}: {check.verdict}", "dim"), 2)
    console.print()


def _roles(event: EventCheck) -> Table:
    table = Table(box=None, pad_edge=False)
    for heading in (f"{event.frame} “{event.trigger}”", "claim", "source", ""):
        table.add_column(_plain(heading), overflow="fold")
    for role in event.roles:
        sides = ("; ".join(one.text for one in side) for side in (role.claim, role.source))
        cells = map(_plain, (role.role, *sides, role.status))
        table.add_row(*cells, style=_COLOURS.get(role.status))
    return table
