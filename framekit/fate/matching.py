"""Finding each text and hypothesis among a corpus's sentences, by their words alone."""

import html
import logging
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ..lexicon import framenet
from ..model import EntailmentPair
from .pieces import Piece

_BRACKETS = {"LRB": "(", "RRB": ")", "LSB": "[", "RSB": "]", "LCB": "{", "RCB": "}", "AMP": "&"}
_TREEBANK = re.compile(rf"[-*]({'|'.join(_BRACKETS)})[-*]", re.IGNORECASE)
_PREFIX = 8

_log = logging.getLogger(__name__)


@lru_cache(maxsize=1024)
def _spelling(text: str) -> str:
    """Reduce a text to what tokenisers leave alone: no spaces, quotation marks or escapes."""
    text = _TREEBANK.sub(lambda match: _BRACKETS[match[1].upper()], html.unescape(text))
    text = re.sub(
        r"& ?(amp|quot|apos|lt|gt) ?;", lambda match: html.unescape(f"&{match[1]};"), text
    )
    return re.sub(r"""[\s\\`'"‘’“”]""", "", unicodedata.normalize("NFKC", text))


def _letters(spelling: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", spelling.casefold()))


@dataclass(eq=False)
class _Slot:
    """A place for one sentence in a pair, and the corpus's sentences that have its words."""

    pair: int
    in_hypothesis: bool
    label: bool | None
    spelling: str
    copies: list[Piece]
    chosen: Piece | None = None


class _Index:
    """The corpus's sentences by their letters and digits."""

    def __init__(self, pieces: Sequence[Piece]) -> None:
        self.copies: dict[str, list[Piece]] = defaultdict(list)
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for piece in pieces:
            if letters := _letters(_spelling(piece.text)):
                self.copies[letters].append(piece)
                self._lengths[letters[:_PREFIX]].add(len(letters))

    def tile(self, letters: str) -> list[str] | None:
        """Spell a text out with the fewest whole sentences."""
        best: dict[int, list[str]] = {0: []}
        for start in range(len(letters)):
            if start not in best:
                continue
            for size in range(1, _PREFIX + 1):
                for length in self._lengths.get(letters[start : start + size], ()):
                    key, end = letters[start : start + length], start + length
                    shorter = end not in best or len(best[start]) + 1 < len(best[end])
                    if len(key) == length and key in self.copies and shorter:
                        best[end] = [*best[start], key]
        return best.get(len(letters)) or None


Match = tuple[list[Piece], list[Piece]]
"""The sentences of a pair's text and of its hypothesis."""


def match_words(pieces: Sequence[Piece], pairs: Sequence[EntailmentPair]) -> dict[int, Match]:
    """Find the sentences of each pair that the corpus has whole, under the pair's index."""
    index = _Index(pieces)
    slots: dict[int, list[_Slot]] = {}
    by_key: dict[str, list[_Slot]] = defaultdict(list)
    for number, pair in enumerate(pairs):
        spellings = [_spelling(side.text) for side in (pair.text, pair.hypothesis)]
        tilings = [index.tile(_letters(spelling)) for spelling in spellings]
        if None in tilings:
            continue
        for side, (spelling, keys) in enumerate(zip(spellings, tilings, strict=True)):
            for key in keys or ():
                copies = index.copies[key]
                slot = _Slot(number, bool(side), pair.label, spelling, copies)
                slot.chosen = copies[0] if len(copies) == 1 else None
                slots.setdefault(number, []).append(slot)
                by_key[key].append(slot)
    # Each choice leans on the pair's other sentences, so it is made again once all are known.
    doubtful = [group for group in by_key.values() if len(group[0].copies) > 1]
    in_order = _in_order(slots.values())
    for group in 2 * sorted(doubtful, key=len):
        _assign(group, slots, in_order)
    if differing := sum(len({_annotation(c) for c in g[0].copies}) > 1 for g in doubtful):
        _log.info(
            "%d sentences recur with differing frames, and were placed by best fit", differing
        )
    return {
        number: (
            [slot.chosen for slot in own if slot.chosen and not slot.in_hypothesis],
            [slot.chosen for slot in own if slot.chosen and slot.in_hypothesis],
        )
        for number, own in slots.items()
    }


def _annotation(piece: Piece) -> tuple[tuple[str | None, ...], ...]:
    return tuple((one.frame, *(role.text for role in one.arguments)) for one in piece.frames)


def _in_order(pairs: Iterable[list[_Slot]]) -> bool:
    """Say whether the corpus, judging by its sure sentences, keeps each pair's together."""
    steps = [
        second.chosen.number - first.chosen.number
        for slots in pairs
        for first, second in pairwise(slots)
        if first.chosen and second.chosen
    ]
    return steps.count(1) > max(2, 0.9 * len(steps))


def _assign(group: list[_Slot], slots: dict[int, list[_Slot]], in_order: bool) -> None:
    """Share out a sentence's copies: one to each place, and again only if they run short."""
    from scipy.optimize import linear_sum_assignment

    copies = group[0].copies
    # All else being equal, the copies go to the places in order.
    fits = [
        [
            _fit(slot, copy, slots[slot.pair], in_order)
            - 1e-6 * (row - column) ** 2 / len(copies) ** 2
            for column, copy in enumerate(copies)
        ]
        for row, slot in enumerate(group)
    ]
    rows, columns = linear_sum_assignment(fits, maximize=True)
    assigned = dict(zip(rows.tolist(), columns.tolist(), strict=True))
    for row, slot in enumerate(group):
        slot.chosen = copies[assigned.get(row, fits[row].index(max(fits[row])))]


def _fit(slot: _Slot, copy: Piece, neighbours: list[_Slot], in_order: bool) -> float:
    """Weigh the signs that a copy of a shared sentence was annotated for this pair."""
    own = neighbours.index(slot)
    known = [(at - own, one) for at, one in enumerate(neighbours) if one.chosen and at != own]
    others = [(distance, one.chosen) for distance, one in known if one.chosen]
    facing = [one.chosen for _, one in known if one.in_hypothesis != slot.in_hypothesis]
    texts, hypotheses = _frames([copy]), _frames(facing)
    if slot.in_hypothesis:
        texts, hypotheses = hypotheses, texts
    adjacent = any(other.number - copy.number == distance for distance, other in others)
    return (
        1000 * (_spelling(copy.text) in slot.spelling)
        + 100 * any(copy.points_into(other) or other.points_into(copy) for _, other in others)
        + (10 if in_order else 0.01) * adjacent
        + (4 if slot.label else 2) * _share_implied(texts, hypotheses)
        # A hypothesis is annotated in full, and a text only as far as its pair needs.
        + (0.2 if slot.in_hypothesis else 0.02) * len(copy.frames) / (1 + len(copy.frames))
    )


def _frames(pieces: Sequence[Piece | None]) -> set[str]:
    lexicon = framenet()
    names = {frame.frame for piece in pieces if piece for frame in piece.frames if frame.frame}
    return {lexicon.current_name(name) or name for name in names}


def _share_implied(texts: set[str], hypotheses: set[str]) -> float:
    lexicon = framenet()
    implied = texts.union(*(lexicon.hierarchy.implied(name) for name in texts if name in lexicon))
    return len(hypotheses & implied) / (len(hypotheses) or 1)
