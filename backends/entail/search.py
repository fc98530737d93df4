"""The cheapest way to find every word of a hypothesis, and every link, in a text."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from heapq import nsmallest
from itertools import islice
from typing import NamedTuple

from framekit.hierarchy import Inference

from .chunks import AND, COPULA, IS, OBJECT, POSSESSOR, SUBJECT
from .constructions import implicit_words
from .english import WORDS
from .meanings import Meanings, Support
from .paraphrases import Evidence
from .reading import Reading
from .relations import ROLE, Match, Relations
from .scope import ATTITUDE, NEGATION, Operator, is_past, under_way
from .tagging import VERBS, Tag
from .words import Link, Word

_BEAM = 24
_FAULT = 10.0
_MISSING = 25.0

ASSUMED = Evidence("nearby", 4.0)

Requirement = tuple[Link, ...]
"""Links of which one must hold: a preposition may belong to any of several words."""


class Alignment(NamedTuple):
    """A match for some words of the hypothesis, and what it costs."""

    cost: float
    matches: dict[Word, Match | None]


class Search:
    """Aligns one hypothesis with one text."""

    def __init__(
        self, text: Reading, hypothesis: Reading, meanings: Meanings, assumptions: int
    ) -> None:
        self.assumptions = assumptions
        self.text = text
        self.hypothesis = hypothesis
        self.meanings = meanings
        hypothesis.resolve_pronouns(unless={word.form for word in text.words})
        self.asked = [word for word in hypothesis.words if word.content]
        self._given = [word for word in (*text.words, *implicit_words(text.words)) if word.content]
        self._evoking: dict[str, list[Word]] = defaultdict(list)
        for word in self._given:
            for frame in text.frames_of(word):
                self._evoking[frame].append(word)
        self._checked: dict[tuple[Link, Word, Word, bool], Evidence | None] = {}
        self._lexical = {word: self._by_words(word) for word in self.asked}

    @cached_property
    def _relations(self) -> Relations:
        return Relations(self.text, self.hypothesis)

    def possible(self, asked: Word) -> list[Word]:
        """Return the words that could support one, whichever frames they turn out to evoke."""
        targets = self.hypothesis.frames_of(asked)
        downward = self.hypothesis.scopes.is_downward(asked)
        framed = [
            given
            for target in targets
            for source in self._evoking.keys() & self.meanings.linked(target, downward)
            for given in self._evoking[source]
            if self._by_frames(given, source, asked, target)
        ]
        return [*self._lexical[asked], *framed]

    def needs_frame(self, asked: Word) -> bool:
        """Say whether a word has a frame that matters: a thing that both sides name has none."""
        predicate = asked.tag in VERBS or asked.down or asked.heads(IS)
        return bool(self.hypothesis.frames_of(asked) and (predicate or not self._lexical[asked]))

    def requirements(self) -> list[Requirement]:
        """Return the links of the hypothesis, and those that annotated roles add."""
        grouped: dict[object, list[Link]] = defaultdict(list)
        for word in self.asked:
            for link in word.up:
                if link.head.content and link.label != COPULA:
                    core = link.label in (SUBJECT, OBJECT, IS, AND, POSSESSOR)
                    grouped[link if core else (word, link.label)].append(link)
        for trigger, evoked in self.hypothesis.frames.items() if self.hypothesis.gold else ():
            for _, head in evoked.fillers:
                if head is not trigger and head.content:
                    grouped[trigger, head].append(Link(trigger, ROLE, head))
        return [tuple(links) for links in grouped.values()]

    def best(self) -> Alignment:
        """Search with a beam, taking first the words that have fewest candidates."""
        candidates = {word: self._candidates(word) for word in self.asked}
        order = self._order(candidates)
        place = {word: at for at, word in enumerate(order)}
        due: dict[Word, list[Requirement]] = defaultdict(list)
        for links in self.requirements():
            ends = [end for link in links for end in (link.head, link.dependent)]
            due[max(ends, key=place.__getitem__)].append(links)
        beam = [Alignment(0.0, {})]
        # Until links are checked, nothing tells the first word's mentions apart.
        width = _BEAM + 2 * len(candidates[order[0]])
        for word in order:
            own = {x: self._own_cost(word, x) for x in (*candidates[word], None)}
            near = self._nearby(candidates[word])
            grown = []
            for state in beam:
                sentences = {x.word.sentence for x in state.matches.values() if x}
                for match in near(sentences):
                    state.matches[word] = match
                    linking = sum(self._link_cost(x, state.matches) for x in due[word])
                    away = bool(match and sentences and match.word.sentence not in sentences)
                    grown.append((state.cost + own[match] + linking + 0.01 * away, state, match))
            kept = nsmallest(width, grown, key=lambda item: item[0])
            beam = [Alignment(cost, state.matches | {word: match}) for cost, state, match in kept]
        return beam[0]

    def _nearby(self, candidates: list[Match]) -> Callable[[set[int]], list[Match | None]]:
        """Of very many candidates, try those in the sentences at hand and a few referents."""
        by_sentence = defaultdict(list)
        referents: dict[Word, Match] = {}
        for match in candidates:
            by_sentence[match.word.sentence].append(match)
            referents.setdefault(next(iter(self.text.references.same(match.word))), match)

        def near(sentences: set[int]) -> list[Match | None]:
            if len(candidates) <= _BEAM or not sentences:
                return [*candidates, None]
            local = [match for number in sorted(sentences) for match in by_sentence[number]]
            return [*dict.fromkeys([*local, *islice(referents.values(), 4)]), None]

        return near

    def evidence(
        self, links: Requirement, matches: dict[Word, Match | None]
    ) -> tuple[Link, Evidence] | None:
        """Return the link of a requirement that holds, with the evidence for it."""
        for link in links:
            head, dependent = matches[link.head], matches[link.dependent]
            if head and dependent:
                key = link, head.word, dependent.word, dependent.support.phrase
                if key not in self._checked:
                    self._checked[key] = self._relations.check(link, head, dependent)
                if found := self._checked[key]:
                    return link, found
        for link in links:
            head, dependent = matches[link.head], matches[link.dependent]
            if head and dependent and self._relations.may_assume(link, head, dependent):
                return link, ASSUMED
        return None

    def unshared(self, asked: Word, match: Match) -> tuple[Operator, bool] | None:
        """Return an operator that only one of two words is under, and whether it is the text's."""
        given = match.word
        done = is_past(asked) or any(step.type == "Inchoative_of" for step in match.steps)
        if done and not under_way(asked) and (operator := under_way(given)):
            return operator, True
        occurs = bool(asked.heads(COPULA)) and not asked.heads(IS)  # "there was an attack"
        event = occurs or (asked.tag in VERBS) != (given.tag in VERBS)
        mine, theirs = (
            self.text.scopes.over(given, event),
            self.hypothesis.scopes.over(asked, event),
        )
        negated = self.text.scopes.is_negated(given, event)
        unmatched = [x for x in mine if not any(self._mirrors(x, y) for y in theirs)]
        unmatched = [x for x in unmatched if x.kind != "past" or not is_past(asked)]
        added = [y for y in theirs if not any(self._mirrors(x, y) for x in mine)]
        # What is so is also possible.
        added = [y for y in added if y.kind != "possibility" or negated]
        for operators, in_text in ((unmatched, True), (added, False)):
            if left := [x for x in operators if x.kind != NEGATION]:
                return _first(left), in_text
        if negated != self.hypothesis.scopes.is_negated(asked, event):
            return _first([x for x in (mine if negated else theirs) if x.kind == NEGATION]), negated
        return None

    def dropped(self, asked: Word, given: Word) -> Word | None:
        """Return a restriction that the hypothesis drops: "not in May" is less than "not"."""
        if not self.hypothesis.scopes.is_downward(asked) or asked.name:
            return None
        kept = {word for found in self._lexical.values() for word in found}
        free = (AND, "adjunct", COPULA, *WORDS["reporting_prepositions"] - {"on", "by"})
        restrictions = (x.dependent for x in given.down if x.label not in free)
        return next((x for x in restrictions if x.content and x not in kept), None)

    def _mirrors(self, given: Operator, asked: Operator) -> bool:
        if given.kind != asked.kind:
            return False
        return given.kind != ATTITUDE or given.word in self._lexical.get(asked.word, [given.word])

    def _by_words(self, asked: Word) -> dict[Word, Support]:
        downward = self.hypothesis.scopes.is_downward(asked)
        found = {}
        wholes = [x for x in self.asked if x.phrase and asked in (x, *x.parts) and not downward]
        located = bool(asked.heads("in"))
        for given in self._given:
            ends = (asked, given) if downward else (given, asked)
            support = self.meanings.by_phrase(given, wholes[0]) if wholes else None
            support = support or self.meanings.by_words(*ends)
            if not support and located and not downward and self.meanings.lies_in(given, asked):
                support = Support("wordnet", 0.2)
            if support and not (downward and (given.implicit or support.shifted)):
                found[given] = support
        # "The animal" is the one that the text calls so, if any, and not the dog beside it.
        definite = asked.tag is Tag.NOUN and any(mark.form == "the" for mark in asked.marks)
        if definite and any(x.tag is Tag.NOUN and x.stem == asked.stem for x in found):
            return {x: s for x, s in found.items() if s.by != "wordnet" or x.tag is not Tag.NOUN}
        return found

    def _by_frames(self, given: Word, source: str, asked: Word, target: str) -> bool:
        if self.hypothesis.scopes.is_downward(asked):
            return self.meanings.by_frames(asked, target, given, source)
        return self.meanings.by_frames(given, source, asked, target)

    def _candidates(self, asked: Word) -> list[Match]:
        found = {given: Match(given, support) for given, support in self._lexical[asked].items()}
        if asked not in self.hypothesis.frames:
            return list(found.values())
        target = self.hypothesis.frames[asked].frame
        hierarchy, lexicon = self.meanings.hierarchy, self.meanings.lexicon
        for given, (source, _) in self.text.frames.items():
            if source not in lexicon or target not in lexicon:
                continue
            if self.hypothesis.scopes.is_downward(asked):
                backward = hierarchy.infer(target, source)
                inference = backward and _turned(backward)
            else:
                inference = hierarchy.infer(source, target)
            if given in found and inference:
                found[given] = found[given]._replace(inference=inference)
            elif inference and self._by_frames(given, source, asked, target):
                found[given] = Match(given, Support("frames", 0.2), inference)
            elif given in found and self.text.gold and self.hypothesis.gold and asked.tag in VERBS:
                del found[given]  # annotated as two different things
        return list(found.values())

    def _order(self, candidates: dict[Word, list[Match]]) -> list[Word]:
        """Order the words so that each is linked to an earlier one, where it can be."""
        left = dict.fromkeys(sorted(self.asked, key=lambda word: len(candidates[word])))
        order: list[Word] = []
        while left:
            at = len(order)
            order.append(next(iter(left)))
            del left[order[-1]]
            while at < len(order):
                word, at = order[at], at + 1
                for other in (*(x.head for x in word.up), *(x.dependent for x in word.down)):
                    if other in left:
                        del left[other]
                        order.append(other)
        return order

    def _own_cost(self, asked: Word, match: Match | None) -> float:
        if match is None:
            return _MISSING
        fault = self.unshared(asked, match) or self.dropped(asked, match.word)
        return match.support.cost + _FAULT * bool(fault)

    def _link_cost(self, links: Requirement, matches: dict[Word, Match | None]) -> float:
        found = self.evidence(links, matches)
        return found[1].cost if found else _FAULT


def _first(operators: list[Operator]) -> Operator:
    return min(operators, key=lambda operator: (operator.word.start, operator.kind))


def _turned(inference: Inference) -> Inference:
    """Read an inference backwards, as a negation does."""
    return replace(inference, role_pairs=tuple(pair[::-1] for pair in inference.role_pairs))
