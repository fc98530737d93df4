"""An event's roles as a claim and a source fill them, side by side."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from ..entailment import Entailment, entails_many
from ..model import FrameInstance, Model
from ..model.excerpt import Excerpt
from ..stemming import STOP_WORDS, stem, stems, words
from ..wordnet import wordnet
from ..wordnet.extract import PART_OF
from .passages import sentences_in

Agreement = Literal["agrees", "conflicts", "unclear", "claim only", "source only"]

_YEAR = re.compile(r"\b(?:1[0-9]{3}|20[0-9]{2})\b")
_WEEKDAY = re.compile(r"\b[A-Z][a-z]+day\b")


class RoleCheck(Model):
    """One role's fillers, with offsets into the claim and into the source's document."""

    role: str
    claim: tuple[Excerpt, ...]
    source: tuple[Excerpt, ...]
    status: Agreement


class EventCheck(Model):
    """One of a claim's events: whether a source tells of it, and its roles on both sides."""

    frame: str | None
    trigger: str
    valid: bool
    score: float
    roles: tuple[RoleCheck, ...]


def compare_roles(
    asked: FrameInstance, found: FrameInstance, passage: Excerpt
) -> tuple[RoleCheck, ...]:
    """Line up the roles of a claim's event with those `found` in a passage."""
    claimed, given = _fillers(asked, 0), _fillers(found, passage.start)
    checks = []
    for role in claimed | given:
        own, other = claimed.get(role, ()), given.get(role, ())
        status: Agreement = "claim only" if own else "source only"
        if own and other:
            # A name elsewhere in the filler's sentence may be the filler that was missed,
            # unless it fills another of the claim's roles there, which makes it a swap.
            rest = [x.text for name in given.keys() & claimed.keys() - {role} for x in given[name]]
            outside = set(stems(_sentence_of(other[0], passage))) - _content(rest)
            status = _status(_joined(own), _joined(other), outside)
        checks.append(RoleCheck(role=role, claim=own, source=other, status=status))
    return tuple(checks)


def _fillers(instance: FrameInstance, offset: int) -> dict[str, tuple[Excerpt, ...]]:
    fillers: dict[str, tuple[Excerpt, ...]] = {}
    for argument in instance.arguments:
        if spans := argument.spans:
            start, end = offset + spans[0].start, offset + spans[-1].end
            filler = Excerpt(start=start, end=end, text=argument.text)
            fillers[argument.role] = (*fillers.get(argument.role, ()), filler)
    return fillers


def _sentence_of(filler: Excerpt, passage: Excerpt) -> str:
    at = filler.start - passage.start
    return next((passage.text[a:b] for a, b in sentences_in(passage.text) if at < b), "")


def _joined(fillers: Sequence[Excerpt]) -> str:
    return ", ".join(" ".join(filler.text.split()) for filler in fillers)


def _content(texts: Iterable[str]) -> set[str]:
    return {stem(word) for text in texts for word in words(text) if word not in STOP_WORDS}


def _status(claimed: str, given: str, elsewhere: set[str]) -> Agreement:
    own, other = _content([claimed]), _content([given])
    if not own or not other:
        return "unclear"  # a pronoun
    if own == other:
        return "agrees"
    # Inside a sentence, a capital letter shows a name.
    first, second = (f"It is {text}" for text in (given, claimed))
    forward, backward = entails_many([(first, second), (second, first)])
    if forward:
        return "agrees"
    for reason in ("number", "name", "opposite"):
        unproved, rival = _unproved(forward, reason), _unproved(backward, reason)
        missed = _content([unproved]) <= elsewhere
        if unproved and rival and not missed and _comparable(reason, unproved, rival):
            return "conflicts"
    if _unproved(forward, "number") or _unproved(forward, "name"):
        return "unclear"
    return "agrees" if 2 * len(own & other) >= len(own) else "unclear"


def _unproved(entailment: Entailment, reason: str) -> str:
    return " ".join(gap.hypothesis.text for gap in entailment.unproved if gap.reason == reason)


def _comparable(reason: str, first: str, second: str) -> bool:
    """Rule out what differs and yet can both be true: a day and a year, Paris and France."""
    if reason == "number":
        return bool(_YEAR.search(first)) == bool(_YEAR.search(second))
    if bool(_WEEKDAY.search(first)) != bool(_WEEKDAY.search(second)):
        return False
    one, other = (wordnet().entry(f"{name.lower()}.n").senses for name in (first, second))
    return not any(
        wordnet().broader(inner, PART_OF).keys() & set(outer)
        for inner, outer in ((one, other), (other, one))
    )
