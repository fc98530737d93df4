"""Queries over the relations of a lexicon."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from math import hypot, log
from os import PathLike, fspath
from types import MappingProxyType
from typing import TYPE_CHECKING

from ..errors import FormatError, UnknownNameError
from ..lexicon import Lexicon, Link
from .inference import Inference, Reasoner, Step
from .rules import Rule, Rules, bundled

if TYPE_CHECKING:
    from .export import Graph

Types = str | Iterable[str]

RELATION_TYPES = (
    "Inheritance",
    "Perspective_on",
    "Causative_of",
    "Inchoative_of",
    "Subframe",
    "Precedes",
    "Using",
    "See_also",
    "Metaphor",
    "ReFraming_Mapping",
)

# How much of a frame's meaning carries over one step to its parent, or to its result.
_TO_PARENT = {"Perspective_on": 1.0, "Inheritance": 0.8, "Subframe": 0.6, "Using": 0.5}
_TO_RESULT = {"Causative_of": 0.9, "Inchoative_of": 0.8}

_SITUATIONS = frozenset({"Event", "State", "Process"})
_THINGS = frozenset({"Entity", "Locale"})


class Hierarchy:
    """The frames of a lexicon, linked from parent (FrameNet's "super" frame) to child."""

    def __init__(self, lexicon: Lexicon, rules: Iterable[Rules] = ()) -> None:
        self._lexicon = lexicon
        self._rules = tuple(rules)
        self._links: dict[str, list[Link]] = defaultdict(list)
        for relation in lexicon.links:
            for frame in {relation.parent, relation.child}:
                self._links[frame].append(relation)
        self._implied = cache(self._consequences)
        self._profile = cache(self._weighted_background)

    def ancestors(self, name: str, types: Types = "Inheritance") -> set[str]:
        """Return the frames above this one, along relations of the given types."""
        wanted = self._types(types)
        found = self._search(name, lambda link, at: link.child == at and link.type in wanted)
        return set(found) - {name}

    def descendants(self, name: str, types: Types = "Inheritance") -> set[str]:
        """Return the frames below this one, along relations of the given types."""
        wanted = self._types(types)
        found = self._search(name, lambda link, at: link.parent == at and link.type in wanted)
        return set(found) - {name}

    def family(self, names: Iterable[str], types: Types = "Inheritance") -> set[str]:
        """Return some frames with all their ancestors and descendants."""
        wanted = self._types(types)
        lines = ({x} | self.ancestors(x, wanted) | self.descendants(x, wanted) for x in names)
        return {name for line in lines for name in line}

    def common_ancestors(self, a: str, b: str, types: Types = "Inheritance") -> list[str]:
        """Return the frames at or above both, the most specific first."""
        wanted = self._types(types)
        shared = ({a} | self.ancestors(a, wanted)) & ({b} | self.ancestors(b, wanted))
        return sorted(shared, key=lambda name: (len(self.descendants(name, wanted)), name))

    def path(self, a: str, b: str, types: Types | None = None) -> tuple[Step, ...] | None:
        """Return a shortest chain of relations, taken in either direction. It proves nothing."""
        wanted = self._known_types if types is None else self._types(types)
        self._require(b)
        reached = self._search(a, lambda link, at: link.type in wanted)
        if b not in reached:
            return None
        steps = []
        while link := reached[b]:
            b = _other_end(link, b)
            steps.append(Step.along(link, b))
        return tuple(reversed(steps))

    def infer(self, a: str, b: str) -> Inference | None:
        """Show that an instance of frame `a` implies one of `b`, or return `None`."""
        self._require(a, b)
        if a == b:
            return Inference(a, b, (), tuple((role, role) for role in self._roles(a)))
        return self._implied(a).get(b)

    def implied(self, name: str) -> Mapping[str, Inference]:
        """Return every other frame that this one implies, nearest first."""
        self._require(name)
        return MappingProxyType(self._implied(name))

    def similarity(self, a: str, b: str) -> float:
        """Say from 0 to 1 how much background two frames share, rare background counting most."""
        first, second = self._profile(a), self._profile(b)
        if a == b:
            return 1.0
        return min(1.0, sum((first[x] * second[x] for x in sorted(first.keys() & second)), 0.0))

    def is_situation(self, name: str) -> bool:
        """Say whether a frame is an event, a state or a process."""
        kinds = {name} | self.ancestors(name)
        if kinds & _THINGS:
            return False
        if kinds & _SITUATIONS:
            return True
        # FrameNet leaves hundreds of events without a parent, Statement among them.
        if any(unit.name.endswith(".v") for unit in self._lexicon.frame(name).lexical_units):
            return True
        views = ("Inheritance", "Perspective_on")
        return any(
            frame in _SITUATIONS or any(link.type == "Precedes" for link in self._links[frame])
            for frame in {name} | self.ancestors(name, views) | self.descendants(name, views[1])
        )

    def with_rules(self, rules: Rules | str | PathLike[str]) -> "Hierarchy":
        """Return a hierarchy that also follows these rules, or those of a TOML file."""
        if isinstance(rules, Rules):
            for rule in rules.implies:
                self._check(rule)
            for source, targets in rules.never.items():
                self._require(source, *targets)
            return Hierarchy(self._lexicon, (*self._rules, rules))
        try:
            return self.with_rules(Rules.load(rules))
        except UnknownNameError as error:
            raise FormatError(str(error), fspath(rules)) from None

    @cached_property
    def graph(self) -> "Graph":
        """A networkx graph of all relations, parent to child, with `type` and `roles` on edges."""
        from .export import graph_of

        return graph_of(self._lexicon.names, self._lexicon.links)

    def export(
        self,
        path: str | PathLike[str],
        format: str | None = None,
        *,
        frames: Iterable[str] | None = None,
    ) -> None:
        """Write the graph, or the part between some frames, as `graphml` or `dot`."""
        from .export import write_graph

        graph = self.graph
        if frames is not None:
            names = list(frames)
            self._require(*names)
            graph = graph.copy()
            graph.remove_nodes_from(set(graph) - set(names))
        write_graph(graph, path, format)

    @cached_property
    def _known_types(self) -> frozenset[str]:
        return frozenset(RELATION_TYPES) | {relation.type for relation in self._lexicon.links}

    def _require(self, *names: str) -> None:
        for name in names:
            if name not in self._lexicon:
                raise self._lexicon.unknown(name)

    def _types(self, types: Types) -> frozenset[str]:
        wanted = frozenset([types] if isinstance(types, str) else types)
        if unknown := wanted - self._known_types:
            raise UnknownNameError.among("relation type", min(unknown), self._known_types)
        return wanted

    def _search(self, name: str, follows: Callable[[Link, str], bool]) -> dict[str, Link | None]:
        """Search breadth first, noting the relation by which each frame was reached."""
        self._require(name)
        reached: dict[str, Link | None] = {name: None}
        queue = deque([name])
        while queue:
            at = queue.popleft()
            for link in self._links[at]:
                if (other := _other_end(link, at)) not in reached and follows(link, at):
                    reached[other] = link
                    queue.append(other)
        return reached

    def _roles(self, name: str) -> list[str]:
        return [element.name for element in self._lexicon.frame(name).elements]

    def _check(self, rule: Rule) -> None:
        roles = rule.roles or {}
        for frame, named in ((rule.source, roles.keys()), (rule.target, roles.values())):
            known = self._roles(frame)
            if unknown := set(named).difference(known):
                raise UnknownNameError.among(f"role of {frame}", min(unknown), known)

    @cached_property
    def _reasoner(self) -> Reasoner:
        # The bundled rules are about FrameNet: another lexicon gets those that fit its relations.
        fitting = [
            rule
            for rule in bundled().implies
            if any(_other_end(x, rule.source) == rule.target for x in self._links[rule.source])
        ]
        return Reasoner(self._links, (Rules(tuple(fitting), bundled().never), *self._rules))

    def _consequences(self, name: str) -> dict[str, Inference]:
        return self._reasoner.consequences(name)

    def _background(self, name: str) -> dict[str, float]:
        """Return the frames that go into this one's meaning, each with its share."""

        def carried(link: Link, at: str) -> float:
            return (_TO_PARENT if link.child == at else _TO_RESULT).get(link.type, 0.0)

        shares = {name: 1.0}
        for frame, link in self._search(name, lambda link, at: carried(link, at) > 0).items():
            if link:
                below = _other_end(link, frame)
                shares[frame] = shares[below] * carried(link, below)
        return shares

    @cached_property
    def _rarity(self) -> dict[str, float]:
        names = self._lexicon.names
        uses = Counter(frame for name in names for frame in self._background(name))
        return {frame: log((len(names) + 1) / count) for frame, count in uses.items()}

    def _weighted_background(self, name: str) -> dict[str, float]:
        weights = {x: share * self._rarity[x] for x, share in self._background(name).items()}
        length = hypot(*weights.values())
        return {frame: weight / length for frame, weight in weights.items()}


def _other_end(link: Link, frame: str) -> str:
    return link.child if link.parent == frame else link.parent
