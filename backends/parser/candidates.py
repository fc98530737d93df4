"""The words that may be triggers, with what the lexicon and the training corpus say of them."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, log1p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from framekit.lexicon import Lexicon
from framekit.lexicon.matching import Match, matcher_for, split_name
from framekit.model import FrameInstance, Span

from ..runtime.batching import padded
from .passages import Passage

Arrays = dict[str, NDArray[Any]]

WORD_CLASSES = ("v", "n", "a", "adv", "prep", "num", "scon", "c", "art")
TRIGGER_FEATURES = 9
UNIT_FEATURES = 8


@dataclass
class Tally:
    """How often each form stood in running text, was a trigger, and each unit was its sense."""

    seen: Counter[str] = field(default_factory=Counter)
    chosen: Counter[str] = field(default_factory=Counter)
    units: Counter[tuple[str, str]] = field(default_factory=Counter)


_NOTHING = Tally()


def form_at(passage: Passage, positions: Sequence[int]) -> str:
    """Return the key under which some words are tallied."""
    return " ".join([passage.words[position] for position in positions])


class Candidates:
    """Proposes triggers, and turns them into the network's input."""

    def __init__(self, lexicon: Lexicon, tally: Tally) -> None:
        self.tally = tally
        self.frame_ids = {name: index for index, name in enumerate(lexicon.names)}
        self._matcher = matcher_for(lexicon)

    def propose(self, passage: Passage) -> list[Match]:
        """Return the lexicon's matches, and every other word too, in case it lacks a form."""
        found = self._matcher.find(passage.words)
        matched = {match.positions for match in found}
        found += [
            Match((position,), ())
            for position, word in enumerate(passage.words)
            if (position,) not in matched and word[0].isalnum()
        ]
        return [match for match in found if match.positions[0] in passage.own]

    def given(self, passage: Passage, positions: tuple[int, ...]) -> Match:
        """Look up a trigger that is already known."""
        return Match(positions, self._matcher.look_up(tuple(passage.words[at] for at in positions)))

    def arrays(
        self,
        passage: Passage,
        matches: Sequence[Match],
        held_out: Tally = _NOTHING,
        partial: bool = False,
    ) -> Arrays:
        """Describe one passage.

        Training holds out the counts of the passage's own part of the corpus, so that they are
        no more telling than on new text. Counts from running text say nothing of exemplars.
        """
        count, width = len(matches), max(1, *(len(match.units) for match in matches))
        triggers = np.zeros((count, len(passage.words)), np.float32)
        traits = np.zeros((count, TRIGGER_FEATURES), np.float32)
        frames = np.zeros((count, width), np.int64)
        classes = np.zeros((count, width), np.int64)
        senses = np.zeros((count, width, UNIT_FEATURES), np.float32)
        phrases = {at for match in matches if len(match.positions) > 1 for at in match.positions}
        for row, (positions, units) in enumerate(matches):
            triggers[row, positions] = 1 / len(positions)
            form = form_at(passage, positions)
            seen = self.tally.seen[form] - held_out.seen[form]
            chosen = self.tally.chosen[form] - held_out.chosen[form]
            traits[row] = (
                log((chosen + 0.5) / (seen - chosen + 0.5)) / 2,
                log1p(seen) / 3,
                seen == 0,
                chosen == 0,
                not units,
                len(positions) > 1,
                positions[-1] - positions[0] >= len(positions),
                len(positions) == 1 and positions[0] in phrases,
                passage.words[positions[0]][0].isdigit(),
            )
            for column, unit in enumerate(units):
                lemma, pos = split_name(unit.name)
                uses = 0 if partial else unit.count - held_out.units[unit.frame, unit.name]
                frames[row, column] = self.frame_ids[unit.frame]
                classes[row, column] = WORD_CLASSES.index(pos) + 1 if pos in WORD_CLASSES else 0
                senses[row, column] = (
                    1,
                    log1p(uses),
                    uses / (max(chosen, uses) + 1),
                    uses == 0 and not partial,
                    log1p(unit.exemplars) / 3 * (not partial),
                    log1p(unit.exemplars) / 3 * partial,
                    uses == unit.exemplars == 0,
                    lemma.lower() == form,
                )
        return {
            "ids": np.array(passage.ids, np.int64),
            "mask": np.ones(len(passage.ids), np.int64),
            "pooling": passage.pooling(),
            "triggers": triggers,
            "traits": traits,
            "frames": frames,
            "classes": classes,
            "senses": senses,
        }


def stacked(rows: Sequence[Arrays]) -> Arrays:
    """Pad several inputs into one batch."""
    return {name: padded([row[name] for row in rows], rows[0][name].dtype) for name in rows[0]}


def by_sentence(
    instances: Sequence[FrameInstance], sentences: Sequence[Span]
) -> dict[int, list[int]]:
    """Map sentences' numbers to the numbers of the instances whose triggers start in them."""
    starts = [sentence.start for sentence in sentences]
    held = defaultdict(list)
    for number, instance in enumerate(instances):
        if instance.trigger.spans and starts:
            start = min(span.start for span in instance.trigger.spans)
            held[max(0, bisect_right(starts, start) - 1)].append(number)
    return dict(sorted(held.items()))


def role_ids(lexicon: Lexicon) -> dict[str, dict[str, int]]:
    """Number every frame's roles from 1; 0 is padding."""
    numbers = iter(range(1, 2**31))
    return {
        frame.name: {element.name: next(numbers) for element in frame.elements}
        for frame in lexicon.frames()
    }
