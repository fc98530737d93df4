"""The ways in which grammar says one thing: a verb and its noun, "of" and a compound, and so on."""

from collections.abc import Iterator
from typing import NamedTuple

from framekit.wordnet import wordnet

from .chunks import (
    ADJUNCT,
    AND,
    BESIDE,
    CLAUSE,
    CORE,
    IS,
    MODIFIER,
    OBJECT,
    POSSESSOR,
    SUBJECT,
    is_time,
    is_title,
)
from .english import WORDS
from .reading import Filler
from .reference import References, members
from .tagging import NOUNS, VERBS, Tag
from .words import Link, Word

_TIGHT = frozenset({MODIFIER, POSSESSOR, "of", BESIDE})
_INWARD = WORDS["placing_prepositions"] | {BESIDE}
_MOST_PLACES = 20


class Evidence(NamedTuple):
    """Why a link holds: the text's grammatical relation, or the two roles that correspond."""

    label: str
    cost: float = 0.0
    fillers: tuple[Filler, Filler] | None = None


class Paraphrases:
    """Looks in a text for a `link` of the hypothesis, whose ends are matched by `p` and `x`."""

    def __init__(self, references: References) -> None:
        self._references = references

    def labels(self, p: Word, x: Word, loosely: bool = False) -> Iterator[str]:
        """Yield the relations in which `x` stands to `p`; loosely, also from inside a group."""
        links = list(p.down)
        for other in p.dependents(AND) if p.tag in VERBS else ():  # "arrested and charged him"
            adjacent = not any(p.start < y.dependent.start < other.start for y in p.down)
            links += [y for y in other.down if adjacent and y.label != SUBJECT]
        words = [x, *x.group[-1:]] if loosely else [x]
        for link in links:
            if any(self._references.fills(word, link.dependent) for word in words):
                yield link.label

    def relation(self, link: Link, label: str, p: Word, x: Word) -> Evidence | None:
        """Find `x` as the `label` of `p`."""
        for owner in self._owners(p):
            for found in self.labels(owner, x, loosely=label == MODIFIER):
                if (cost := _cost(link, label, owner, found)) is not None:
                    return Evidence(found, cost)
        if p.implicit:
            return None
        if label in CORE:
            return self._participant(link, label, p, x)
        if label == MODIFIER:
            return self._modifier(link, p, x)
        if label in (AND, ADJUNCT):
            return Evidence(label, 0.1)
        return self._placed(label, p, x) if label in _INWARD | {"of"} else None

    def identity(self, link: Link, p: Word, x: Word) -> Evidence | None:
        """Find that `p` is `x`."""
        if self._references.are_same(p, x) or (x.implicit and IS in self.labels(x, p)):
            return Evidence(IS)
        for asked, first, second in ((link.dependent, p, x), (link.head, x, p)):
            for predicate in self._references.same(second):
                holders = (y for z in (predicate, *predicate.heads(AND)) for y in z.heads(IS))
                if any(self._references.fills(first, holder) for holder in holders):
                    return Evidence(IS)
            if second.tag in VERBS:  # "is the founder" for "founded"
                patient = asked.tag is Tag.ADJECTIVE or asked.stem.endswith("ee")
                wanted = OBJECT if patient and second.dependents(OBJECT) else SUBJECT
                if wanted in self.labels(second, first):
                    return Evidence(wanted, 0.1)
            named = second.stem in WORDS["named_places"] and first.name
            if (named or second.dependents(*WORDS["examples"])) and first in members(second):
                return Evidence(IS, 0.1)
        if link.dependent.tag is Tag.ADJECTIVE:
            inside = any(x in owner.dependents(MODIFIER) for owner in self._owners(p))
        else:  # "the Nile river" is a river
            inside = p.name and p.group[-1:] == [x] and not p.hyphenated and not is_title(x)
        return Evidence(MODIFIER, 0.1) if inside else None

    def unopposed(self, link: Link, p: Word, x: Word) -> bool:
        """Say whether a link that was not found may merely have been missed in a long sentence."""
        if p.implicit or x.amount or is_time(x) or link.label in WORDS["marked_prepositions"]:
            return False
        if link.label == IS:
            described = any(y.dependents(IS) or y.heads(IS) for y in (p, x))
            return not described and not {*self.labels(p, x), *self.labels(x, p)} & {AND, *CORE}
        if link.label in self.labels(x, p):
            return False  # the other way round
        if link.label == MODIFIER or p.tag not in VERBS:
            rivals = p.dependents("of", POSSESSOR) if link.label in ("of", POSSESSOR) else []
            if link.label not in _TIGHT and _verb_over(x) is not _verb_over(p):
                rivals = [y for y in p.dependents(link.label) if not is_time(y)]
            return not any(y.name == x.name for y in rivals)
        return self._may_serve(link.label, p, x)

    def _may_serve(self, label: str, verb: Word, x: Word) -> bool:
        """Say whether a word could be a verb's `label`, given what both are known to have."""
        others = [y for y in x.heads(label) if y.tag in VERBS and y is not verb]
        if others and (label in _INWARD or (label == SUBJECT and x.start > verb.start)):
            return False  # it is another verb's place, or the subject of a later clause
        if label in CORE and any(found in CORE for found in self.labels(verb, x)):
            return False  # swapped
        holders = verb.dependents(label)
        if holders and (label in CORE or any(x in y.dependents(POSSESSOR) for y in holders)):
            return False
        # A place that is taken, or that a passive leaves out, is closed to another verb's words.
        mentions = list(self._references.same(x))
        claimed = any(y.tag in VERBS for z in mentions for y in z.heads(*CORE))
        claimed |= all(_verb_over(z) not in (None, verb) for z in mentions)
        passive = any(y.start < verb.start for y in verb.dependents(OBJECT))
        return not (claimed and (holders or (passive and label == SUBJECT)))

    def _owners(self, word: Word) -> Iterator[Word]:
        """Yield a word, then the others whose dependents it shares."""
        yield word
        if word.tag not in VERBS:
            yield from (other for other in self._references.same(word) if other is not word)

    def _participant(self, link: Link, label: str, p: Word, x: Word) -> Evidence | None:
        if p.tag in NOUNS and _is_agent(p, label):  # "founded" for "the founder"
            return self.identity(link, x, p)
        # "rising costs" and "stolen secrets"
        participle = p.tag not in NOUNS or p.form.endswith("ing")
        attributive = participle and x in p.heads(MODIFIER)
        attributive &= p.form.endswith("ing") == (label == SUBJECT)
        return Evidence(MODIFIER, 0.1) if attributive else None

    def _modifier(self, link: Link, p: Word, x: Word) -> Evidence | None:
        if any(x in owner.group for owner in self._owners(p)):
            return Evidence(MODIFIER, 0.05)
        if len(p.group) == 1 and any(x in first.dependents(MODIFIER) for first in p.heads(AND)):
            return None if x.amount else Evidence(MODIFIER, 0.2)  # "old men and women"
        if x.tag in VERBS and any(label in CORE for label in self.labels(x, p)):
            return Evidence(MODIFIER, 0.1)
        return self.identity(link, p, x) if x.tag not in VERBS else None

    def _placed(self, label: str, p: Word, x: Word) -> Evidence | None:
        """Follow places and times inward: what happens in a hotel in Paris happens in Paris."""
        starts = list(self._owners(p))
        if p.tag in VERBS and label != "of":
            events = [y for y in p.dependents(*CORE) if y.kind in ("noun.event", "noun.act")]
            # A verb with a time or place of its own takes none from its neighbour.
            if not any(is_time(own) == is_time(x) for own in p.dependents(*_INWARD)):
                starts += p.heads(ADJUNCT, AND) + p.dependents(ADJUNCT)
            starts += events
            if any(x in event.group and x.name for event in events):
                return Evidence(MODIFIER, 0.2)
        found = [y.dependent for start in starts for y in start.down if y.label in _INWARD]
        for place in found:
            if self._references.fills(x, place) or ((x.name or is_time(x)) and x in place.group):
                return Evidence("in", 0.15)
            further = place.dependents(*_INWARD, "of", POSSESSOR)
            found += [y for y in further if y not in found and len(found) < _MOST_PLACES]
        return None


def _verb_over(word: Word) -> Word | None:
    """Return the verb in whose clause a word stands."""
    seen = [word]
    for one in seen:
        if one is not word and one.tag in VERBS:
            return one
        seen += [link.head for link in one.up if link.head not in seen]
    return None


def _is_agent(noun: Word, label: str) -> bool:
    person = noun.kind == "noun.person" or noun.stem.endswith(("er", "or"))
    return person and (label == OBJECT) == noun.stem.endswith("ee")


def _as_clause(noun: Word, label: str, verb: Word) -> tuple[str, ...]:
    """Return what a noun's dependent would be to its verb."""
    if label == "by":
        return (SUBJECT,)
    if label == "against":
        return (label, OBJECT)
    if label not in ("of", POSSESSOR, MODIFIER):
        return (label,)
    if _is_agent(noun, SUBJECT):
        return (OBJECT,)
    if wordnet().entry(verb.lemma).intransitive and not verb.dependents(OBJECT):
        return (SUBJECT,)
    if label == "of":
        return (OBJECT,)
    if noun.dependents("of", "on", "against"):
        return (SUBJECT,)
    return (OBJECT,) if noun.dependents("by") or not verb.dependents(OBJECT) else CORE


def _cost(link: Link, asked: str, p: Word, given: str) -> float | None:
    """Say what it costs to read the text's relation as the one asked for, if it can be."""
    both = {asked, given}
    if p.stem in WORDS["ergative"] and both <= set(CORE) and len(link.head.dependents(*CORE)) == 1:
        return 0.0 if given == OBJECT or not p.dependents(OBJECT) else None
    if asked == given or (p.stem in WORDS["mutual"] and both <= {*CORE, "to", "with"}):
        return 0.0
    if (link.head.tag in VERBS) != (p.tag in VERBS):
        if p.tag in VERBS and given in _as_clause(link.head, asked, p):
            return 0.1
        if p.tag not in VERBS and asked in _as_clause(p, given, link.head):
            return 0.1
    if both <= WORDS["placing_prepositions"] or both in ({CLAUSE, "to"}, {"by", SUBJECT}):
        return 0.05
    if p.tag in VERBS:
        return 0.1 if both == {MODIFIER, "on"} else None
    return 0.1 if both & _TIGHT and both <= _TIGHT | WORDS["vague_prepositions"] else None
