"""The training loss on a batch of examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from framekit.lexicon.matching import Match
from framekit.lexicon.usage import unit_of
from framekit.model import FrameInstance

from ..runtime.pieces import overlapping, positions_of
from .candidates import Arrays, Candidates, stacked
from .examples import Example
from .network import NEVER, SPANS, Network, RoleNetwork
from .passages import Passage, passages

_ANY_FRAME = 0.3  # weight of telling the frame from all others, which unlisted words rely on


class Lesson(NamedTuple):
    """An example as one epoch shows it."""

    example: Example
    lower: bool


@dataclass
class Objective:
    """Sums the losses of triggers, frames and roles. A `derived` lexicon is held out as well."""

    network: Network
    tokenizer: Tokenizer
    candidates: Candidates
    roles: dict[str, dict[str, int]]
    derived: bool

    def __call__(self, batch: Sequence[Lesson]) -> Tensor:
        inputs: list[Arrays] = []
        answers: list[Arrays] = []
        frames: list[tuple[int, Arrays]] = []
        for example, lower in batch:
            for passage in passages(self.tokenizer, example.text, example.offsets, lower):
                placed = [
                    (positions, instance)
                    for instance in example.instances
                    if (positions := positions_of(passage.offsets, instance.trigger.spans))
                    and positions[0] in passage.own
                ]
                if not placed:
                    continue
                for positions, instance in placed:
                    name = instance.frame or ""
                    if not instance.unlabelled and self.roles[name]:
                        numbers = self.candidates.frame_ids[name], self.roles[name]
                        told = role_arrays(passage, positions, instance, *numbers, example.partial)
                        frames.append((len(inputs), told))
                matches, answer = self._frame_answers(example, passage, placed)
                tally = example.block.tally
                inputs.append(self.candidates.arrays(passage, matches, tally, example.partial))
                answers.append(answer)
        states, *logits = self.network.sentence(**self._tensors(inputs))
        loss = _frame_loss(*(logit.float() for logit in logits), **self._tensors(answers))
        if frames:
            rows, arrays = zip(*frames, strict=True)
            loss = loss + role_loss(self.network.roles, states[list(rows)], **self._tensors(arrays))
        return loss / sum(len(example.instances) for example, _ in batch)

    def _tensors(self, rows: Sequence[Arrays]) -> dict[str, Tensor]:
        device = self.network.sentence.mix.device
        return {name: torch.from_numpy(array).to(device) for name, array in stacked(rows).items()}

    def _frame_answers(
        self,
        example: Example,
        passage: Passage,
        placed: list[tuple[tuple[int, ...], FrameInstance]],
    ) -> tuple[list[Match], Arrays]:
        matches = [] if example.partial else self.candidates.propose(passage)
        proposed = len(matches)
        gold = dict(placed)
        known = {match.positions for match in matches}
        matches += [self.candidates.given(passage, at) for at in gold if at not in known]
        if self.derived and not example.partial:
            own = example.block.tally.units
            matches = [
                Match(at, tuple(unit for unit in units if unit.count > own[unit.frame, unit.name]))
                for at, units in matches
            ]
        right = np.zeros((len(matches), max(1, *(len(m.units) for m in matches))), np.bool_)
        frame = np.zeros(len(matches), np.int64)
        for row, (positions, units) in enumerate(matches):
            if positions in gold:
                name, unit = unit_of(gold[positions])
                frame[row] = self.candidates.frame_ids[name] + 1
                exact = [(other.frame, other.name) == (name, unit) for other in units]
                right[row, : len(units)] = exact if any(exact) else [u.frame == name for u in units]
        return matches, {
            "right": right,
            "frame": frame,
            "judged": np.arange(len(matches)) < proposed,
            "density": np.array([example.block.density], np.float32),
        }


def role_arrays(
    passage: Passage,
    positions: tuple[int, ...],
    instance: FrameInstance,
    frame: int,
    roles: dict[str, int],
    partial: bool = False,
) -> Arrays:
    """Describe one trigger and its gold fillers. `frame` and `roles` are the network's numbers."""
    names = list(roles)
    fillers = [
        (under[0], under[-1], names.index(argument.role), 1)
        for argument in instance.arguments
        if argument.role in roles and (argument.layer or 1) == 1
        for span in argument.spans
        if (under := overlapping(passage.offsets, span.start, span.end))
    ]
    trigger = np.zeros(len(passage.words), np.float32)
    trigger[list(positions)] = 1
    return {
        "present": np.ones_like(trigger),
        "trigger": trigger,
        "frame": np.array(frame, np.int64),
        "roles": np.array(list(roles.values()), np.int64),
        "partial": np.array(partial, np.int64),
        "fillers": np.array(fillers[:SPANS], np.int64).reshape(-1, 4),
    }


def role_loss(network: RoleNetwork, states: Tensor, fillers: Tensor, **inputs: Tensor) -> Tensor:
    """Return the summed loss of some stacked `role_arrays`."""
    count, length = inputs["present"].shape
    start, end, role, real = fillers.unbind(2)
    place = start * length + end
    gold = states.new_zeros(count, length * length, dtype=torch.float32)
    gold = gold.scatter_add(1, place, real.float()).clamp(max=1)
    first, last, logits, empty, spans = network(states[:, :length], **inputs, gold=gold)
    logits, spans = logits.float(), spans.float()
    found = ((first * length + last).unsqueeze(2) == place.unsqueeze(1)) * real.unsqueeze(1)
    wanted = found.float() @ functional.one_hot(role, logits.shape[2]).float()
    wanted = (wanted * (logits > NEVER / 2)).clamp(max=1)
    # Each span picks a role or none, and each role picks a span or none.
    by_span = _choice(logits, torch.zeros_like(logits[..., :1]), wanted, 2)
    by_role = _choice(logits, empty.float().unsqueeze(1), wanted, 1)
    pruning = functional.binary_cross_entropy_with_logits(spans, gold, reduction="sum")
    return (by_span + by_role + pruning) / 2


def _choice(logits: Tensor, nothing: Tensor, wanted: Tensor, axis: int) -> Tensor:
    total = wanted.sum(axis, keepdim=True)
    target = torch.cat([wanted / total.clamp(min=1), (total == 0).float()], axis)
    return -(torch.cat([logits, nothing], axis).log_softmax(axis) * target).sum()


def _frame_loss(
    trigger: Tensor,
    units: Tensor,
    any_frame: Tensor,
    right: Tensor,
    frame: Tensor,
    judged: Tensor,
    density: Tensor,
) -> Tensor:
    evoked = frame > 0
    finding = functional.binary_cross_entropy_with_logits(
        (trigger + density)[judged], evoked[judged].float(), reduction="sum"
    )
    sense = units.logsumexp(2) - units.masked_fill(~right, NEVER).logsumexp(2)
    open_choice = functional.cross_entropy(any_frame[evoked], frame[evoked] - 1, reduction="sum")
    return finding + 1.5 * sense[right.any(2)].sum() + _ANY_FRAME * open_choice
