"""Whether the text relates two words as the hypothesis relates their counterparts."""

from typing import NamedTuple

from framekit.hierarchy import Inference, Step

from .chunks import ADJUNCT, AND, CLAUSE, CORE, IS, MODIFIER, OBJECT, POSSESSOR, SUBJECT, is_time
from .english import WORDS
from .meanings import Support
from .paraphrases import Evidence, Paraphrases
from .reading import Filler, Reading
from .tagging import NOUNS, VERBS
from .words import Link, Word

ROLE = "role"
"""Labels a link that only the annotated frames make."""

_LONG_SENTENCE = 16
"""In shorter ones, a link that is not found is taken not to be there."""

_MUTUAL = ("Partner", "Party", "Interlocutor", "Side", "Entity")
_CIRCUMSTANCES = (
    WORDS["placing_prepositions"]
    | WORDS["marked_prepositions"]
    | WORDS["reporting_prepositions"] - {"by"}
    | {MODIFIER, CLAUSE, ADJUNCT, AND}
)


class Match(NamedTuple):
    """The word of the text that stands for one of the hypothesis."""

    word: Word
    support: Support
    inference: Inference | None = None

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps through the hierarchy, if any."""
        return self.inference.steps if self.inference else ()

    @property
    def turned(self) -> bool:
        """Whether a step takes another view of the event, so that its subject may be another."""
        return any(step.type != "Inheritance" for step in self.steps)


class Relations:
    """Checks links by roles and by grammar. Either can miss one, so either may show it."""

    def __init__(self, text: Reading, hypothesis: Reading) -> None:
        self._text = text
        self._hypothesis = hypothesis
        self._gold = text.gold and hypothesis.gold
        self._grammar = Paraphrases(text.references)

    def check(self, link: Link, head: Match, dependent: Match) -> Evidence | None:
        """Return the evidence for a link of the hypothesis, given the matches of its two ends."""
        p, x = head.word, dependent.word
        if p is x:
            whole = head.support.phrase and dependent.support.phrase
            return Evidence(link.label) if whole or (link.label == IS and p.name) else None
        if link.label == IS:
            # In "X is dead" and "X is the owner", the predicate is the dependent.
            found, conflict = self._by_roles(link.dependent, link.head, dependent, p)
            if (found and (x.tag not in NOUNS or x.stem != link.dependent.stem)) or (
                conflict and self._gold
            ):
                return found
            if x.tag in VERBS and dependent.support.by == "frames":
                shifted = _is_caused(dependent) and OBJECT in self._grammar.labels(x, p)
                plain = not x.dependents(OBJECT) and SUBJECT in self._grammar.labels(x, p)
                return Evidence(OBJECT if shifted else SUBJECT, 0.1) if shifted or plain else None
            same = self._grammar.identity(link, p, x)
            return found if found and (same or self._gold) else same
        found, conflict = self._by_roles(link.head, link.dependent, head, x)
        if link.label == ROLE:
            return found or (None if conflict or p.sentence != x.sentence else Evidence(ROLE, 0.1))
        if found and self._stands(link, head, x):
            return found
        if conflict and self._gold:
            return None
        if _is_caused(head) and not link.head.dependents(OBJECT):
            return self._caused(link, p, x)
        if head.support.by == "frames" and not _is_circumstance(link) and (conflict or head.turned):
            return None
        return self._grammar.relation(link, link.label, p, x)

    def may_assume(self, link: Link, head: Match, dependent: Match) -> bool:
        """Say whether a link that neither roles nor grammar show is opposed by neither."""
        p, x = head.word, dependent.word
        if self._gold or p is x or self._text.lengths[p.sentence] < _LONG_SENTENCE:
            return False
        if abs(p.sentence - x.sentence) > 1:
            return False
        if link.label in CORE and (head.turned or (x.tag in VERBS and link.dependent.tag in NOUNS)):
            return False
        own = _fillers(self._text, p, x) if link.label in CORE and head.inference else []
        if own and _fillers(self._hypothesis, link.head, link.dependent):
            return False  # it has another role
        return self._grammar.unopposed(link, p, x)

    def _by_roles(
        self, trigger: Word, word: Word, head: Match, x: Word
    ) -> tuple[Evidence | None, bool]:
        """Return the roles that match, and whether the roles speak against the link."""
        if head.inference is None:
            return None, False
        asked = _fillers(self._hypothesis, trigger, word)
        own = _fillers(self._text, head.word, x)
        pairs = set(head.inference.role_pairs)
        if trigger.tag not in NOUNS:
            pairs |= {(_partner(first), second) for first, second in pairs}
        for theirs in asked:
            for mine in own:
                if (mine.argument.role, theirs.argument.role) in pairs:
                    return Evidence(mine.argument.role, 0.0, (mine, theirs)), False
        given = self._text.frames[head.word].fillers
        taken = any((y.argument.role, z.argument.role) in pairs for y in given for z in asked)
        return None, bool(asked) and (taken or bool(own))

    def _stands(self, link: Link, head: Match, x: Word) -> bool:
        """Say whether the grammar lets matching roles stand."""
        p = head.word
        labels = set(self._grammar.labels(p, x))
        marked = WORDS["marked_prepositions"]
        if link.label in marked or (labels and labels <= marked and link.label not in CORE):
            return link.label in labels  # "before the war" and "after the war" are both a Time
        if {link.label, *labels} >= {"from", "to"} and head.support.by != "frames":
            return link.label in labels
        if self._gold or link.label not in CORE or link.label in labels or p.tag not in VERBS:
            return True
        holders = p.dependents(link.label)
        if any(x in y.dependents(POSSESSOR) or y in x.dependents(POSSESSOR) for y in holders):
            return False  # "Tom, whose brother founded it"
        if _is_caused(head):
            return SUBJECT not in labels
        if head.support.by == "frames" or p.stem in WORDS["mutual"]:
            return True
        return not labels.intersection(CORE)

    def _caused(self, link: Link, p: Word, x: Word) -> Evidence | None:
        """Read "the storm killed them" as "they died in the storm"."""
        if link.label in WORDS["causal_prepositions"] and SUBJECT in self._grammar.labels(p, x):
            return Evidence(SUBJECT, 0.1)
        shifted = link.label == SUBJECT and (
            p.dependents(OBJECT) or p.tag not in VERBS or p.stem != link.head.stem
        )
        return self._grammar.relation(link, OBJECT if shifted else link.label, p, x)


def _is_caused(match: Match) -> bool:
    return match.support.shifted or any(step.type == "Causative_of" for step in match.steps)


def _is_circumstance(link: Link) -> bool:
    return link.label in _CIRCUMSTANCES or (link.label not in CORE and is_time(link.dependent))


def _fillers(reading: Reading, trigger: Word, word: Word) -> list[Filler]:
    """Return the roles that a word fills in the frame of a trigger."""
    return [x for x in reading.frames[trigger].fillers if reading.references.fills(word, x.head)]


def _partner(role: str) -> str:
    name, _, number = role.rpartition("_")
    return f"{name}_{3 - int(number)}" if name in _MUTUAL and number in ("1", "2") else role
