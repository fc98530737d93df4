"""Chains of steps that preserve truth, with the role mappings composed along them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..lexicon import Link
from .rules import Rule, Rules

RULE = "Rule"
"""The type of a step that no relation of the lexicon stands behind."""

FROM_CHILD = frozenset({"Inheritance", "Perspective_on"})
FROM_PARENT = frozenset({"Causative_of", "Inchoative_of", "Perspective_on"})

RolePairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Step:
    """A move from one frame to another along a relation of the given `type`."""

    source: str
    target: str
    type: str
    role_pairs: RolePairs = ()

    @classmethod
    def along(cls, relation: Link, source: str) -> "Step":
        """Follow a relation from either of its ends."""
        if source == relation.parent:
            return cls(source, relation.child, relation.type, relation.roles)
        pairs = tuple((child, parent) for parent, child in relation.roles)
        return cls(source, relation.parent, relation.type, pairs)

    @property
    def roles(self) -> dict[str, str]:
        """The source's role names, mapped to the target's."""
        return _one_each(self.role_pairs)

    def __str__(self) -> str:
        return f"{self.source} -[{self.type}]-> {self.target}"


@dataclass(frozen=True)
class Inference:
    """Why `source` implies `target`. In `role_pairs`, one role may fill several."""

    source: str
    target: str
    steps: tuple[Step, ...]
    role_pairs: RolePairs

    @property
    def roles(self) -> dict[str, str]:
        """The source's role names, mapped to the target's."""
        return _one_each(self.role_pairs)

    def then(self, step: Step) -> "Inference":
        """Extend the chain by one step."""
        if not self.steps:
            return Inference(self.source, step.target, (step,), step.role_pairs)
        onward = defaultdict(list)
        for middle, last in step.role_pairs:
            onward[middle].append(last)
        pairs = {(first, last): None for first, mid in self.role_pairs for last in onward[mid]}
        return Inference(self.source, step.target, (*self.steps, step), tuple(pairs))

    def __str__(self) -> str:
        return self.source + "".join(f" -[{step.type}]-> {step.target}" for step in self.steps)


def _one_each(pairs: RolePairs) -> dict[str, str]:
    roles: dict[str, str] = {}
    for source, target in pairs:
        if source not in roles or source == target:
            roles[source] = target
    return roles


class Reasoner:
    """Searches the sound steps of some relations. Later rules override earlier ones."""

    def __init__(self, links: Mapping[str, list[Link]], rules: Iterable[Rules]) -> None:
        self._links = links
        self._added: dict[str, dict[str, Rule]] = defaultdict(dict)
        self._never: dict[str, frozenset[str]] = defaultdict(frozenset)
        for layer in rules:
            for rule in layer.implies:
                self._added[rule.source][rule.target] = rule
                self._never[rule.source] -= {rule.target}
            for source, targets in layer.never.items():
                self._never[source] |= frozenset(targets)

    def consequences(self, frame: str) -> dict[str, Inference]:
        """Find the shortest chain to each implied frame; of equals, the one keeping most roles."""
        found: dict[str, Inference] = {}
        level = {(frame, self._never[frame]): Inference(frame, frame, (), ())}
        seen = set(level)
        while level:
            longer = [
                (chain.then(step), barred | self._never[step.target])
                for (here, barred), chain in level.items()
                for step in self._steps(here)
                if step.target not in barred and step.target != frame
            ]
            level = {}
            for chain, barred in sorted(longer, key=lambda item: -len(item[0].role_pairs)):
                if (chain.target, barred) not in seen:
                    seen.add((chain.target, barred))
                    level[chain.target, barred] = chain
                    found.setdefault(chain.target, chain)
        return found

    def _steps(self, frame: str) -> list[Step]:
        links = self._links.get(frame, [])
        rules = self._added[frame]
        sound = (
            Step.along(link, frame)
            for link in links
            if link.type in (FROM_PARENT if link.parent == frame else FROM_CHILD)
        )
        steps = [step for step in sound if step.target not in rules]
        for target, rule in rules.items():
            between = (Step.along(x, frame) for x in links if target in (x.parent, x.child))
            step = max(between, key=lambda x: len(x.role_pairs), default=Step(frame, target, RULE))
            pairs = step.role_pairs if rule.roles is None else tuple(rule.roles.items())
            steps.append(Step(frame, target, step.type, pairs))
        return steps
