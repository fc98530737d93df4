"""Putting a corpus's annotated sentences back into entailment pairs."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ..errors import FormatError, FramekitError
from ..files import Origin, natural_order, read, read_all, report_losses
from ..model import Document, EntailmentPair, Item, documents_of
from .matching import Match, match_words
from .pieces import Piece, joined, pieces_of

_log = logging.getLogger(__name__)


def read_pairs(
    paths: Origin | Sequence[Origin],
    pairs: Origin | None = None,
    *,
    id_pattern: str | None = None,
    format: str | None = None,
) -> list[EntailmentPair]:
    """Read a corpus from files or folders, and pair it up with an RTE file, a pattern or both."""
    items = read_all(paths, format)
    listed = None
    if pairs is not None:
        listed = [item for item in read(pairs) if isinstance(item, EntailmentPair)]
        if not listed:
            raise FormatError("holds no entailment pairs", str(pairs))
    return pair_up(_corpus(items), listed, id_pattern=id_pattern)


def _corpus(items: Iterable[Item]) -> Iterator[Document]:
    for item in items:
        # The RTE file may lie in the corpus's own folder.
        if isinstance(item, Document) or any(side.frames for side in documents_of(item)):
            yield from documents_of(item)


def pair_up(
    documents: Iterable[Document],
    pairs: Iterable[EntailmentPair] | None = None,
    *,
    id_pattern: str | None = None,
) -> list[EntailmentPair]:
    """Return the pairs whose text and hypothesis are among the documents' sentences, annotated.

    Sentences are found by their words, or by `id_pattern`: a regular expression for sentence ids
    with the groups `pair` and `side`. What stays unpaired is logged.
    """
    pieces = pieces_of(documents)
    listed = None if pairs is None else list(pairs)
    if id_pattern is not None:
        listed, matches = _match_ids(pieces, listed, id_pattern)
    elif listed is not None:
        matches = match_words(pieces, listed)
    else:
        raise FramekitError("pairing needs the RTE file (--pairs) or a pattern (--id-pattern)")
    _report(pieces, listed, matches)
    left_out: Counter[str] = Counter()
    paired = [
        pair.replace(
            text=joined(matches[number][0], pair.text.id, left_out),
            hypothesis=joined(matches[number][1], pair.hypothesis.id, left_out),
        )
        for number, pair in enumerate(listed)
        if number in matches
    ]
    report_losses(left_out, "pairing leaves out")
    return paired


def _match_ids(
    pieces: Sequence[Piece], listed: list[EntailmentPair] | None, id_pattern: str
) -> tuple[list[EntailmentPair], dict[int, Match]]:
    try:
        pattern = re.compile(id_pattern)
    except re.error as error:
        raise FramekitError(f"the id pattern is not a regular expression: {error}") from None
    groups = ("pair", "side") if {"pair", "side"} <= pattern.groupindex.keys() else (1, 2)
    if pattern.groups < 2:
        example = r"(?P<pair>\d+)_(?P<side>[th])"
        raise FramekitError(f"the id pattern needs the groups pair and side, as in {example}")
    found: dict[str, Match] = {}
    for piece in sorted(pieces, key=lambda piece: natural_order(piece.name)):
        if (match := pattern.search(piece.name)) is None or match[groups[0]] is None:
            continue
        side = (match[groups[1]] or "").lower()
        if not side.startswith(("t", "p", "h")):
            raise FramekitError(f"in {piece.name!r}, the side {side!r} is neither t nor h")
        found.setdefault(_plain(match[groups[0]]), ([], []))[side.startswith("h")].append(piece)
    if listed is None:
        listed = [
            EntailmentPair(
                id=name,
                text=Document(id=f"{name}-t", text=""),
                hypothesis=Document(id=f"{name}-h", text=""),
            )
            for name in found
        ]
    matches = {number: found.get(_plain(pair.id or "")) for number, pair in enumerate(listed)}
    return listed, {number: match for number, match in matches.items() if match and all(match)}


def _plain(name: str) -> str:
    return name.lstrip("0") or name


def _report(
    pieces: Sequence[Piece], listed: Sequence[EntailmentPair], matches: dict[int, Match]
) -> None:
    if not matches:
        cause = f"none of the {len(pieces)} sentences could be paired"
        raise FramekitError(f"{cause}; do the RTE file or the id pattern belong to this corpus?")
    _log.info("paired %d of %d pairs", len(matches), len(listed))
    used = {piece for match in matches.values() for side in match for piece in side}
    pairs = [pair.id or f"#{n + 1}" for n, pair in enumerate(listed) if n not in matches]
    spare = [
        piece.name
        for piece in pieces
        if piece not in used and (piece.frames or any(map(str.isalnum, piece.text)))
    ]
    for what, names in (("pairs", pairs), ("sentences", spare)):
        if names:
            more = f" and {len(names) - 100} more" if len(names) > 100 else ""
            _log.warning("%d unpaired %s: %s%s", len(names), what, ", ".join(names[:100]), more)
