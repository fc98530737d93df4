"""An event's roles as a claim and a source fill them, side by side."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

from ..entailment import Entailment, entails_many
from ..lexicon import framenet
from ..model import FrameInstance, Model
from ..model.excerpt import Excerpt
from ..parsing import parse
from ..stemming import STOP_WORDS, stem, stems, words
from ..wordnet import wordnet
from ..wordnet.extract import PART_OF
from .passages import sentences_in
from .search import Hit

Agreement = Literal["agrees", "conflicts", "unclear", "claim only", "source only"]

# On real pages, most fillers that differ belong to another event or were extracted wrongly.
# These bounds were set on WiCE dev.
_SURE = 0.3  # the least score of a filler that can conflict
_RESTATES = 0.8  # a sentence with this share of the claim's other words tells of the same thing
_RESEMBLES = 0.5  # with this share, the page must be refutative, and lack the claim's filler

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
    claim: str, asked: FrameInstance, found: FrameInstance, passage: Excerpt, hit: Hit
) -> tuple[RoleCheck, ...]:
    """Line up the roles of a claim's event with those `found` in a passage of a hit."""
    claimed, given = _fillers(asked, 0), _fillers(found, passage.start)
    both = (*asked.arguments, *found.arguments)
    guessed = {one.role for one in both if one.score is not None and one.score < _SURE}
    refutative = hit.stance is not None and hit.stance.label == "refutative"
    checks = []
    for role in claimed | given:
        own, other = claimed.get(role, ()), given.get(role, ())
        status: Agreement = "claim only" if own else "source only"
        if own and other:
            # A name elsewhere in the filler's sentence may be the filler that was missed,
            # unless it fills another of the claim's roles there, which makes it a swap.
            sentence = _sentence_of(other[0], passage)
            rest = [x.text for name in given.keys() & claimed.keys() - {role} for x in given[name]]
            texts = _joined(own), _joined(other)
            status = _status(*texts, set(stems(sentence)) - _content(rest))
            if status == "conflicts" and role in guessed:
                status = "unclear"
            elif status == "conflicts":
                share = _restated(_content([claim]) - _content(texts[:1]), asked, sentence)
                if share < _RESTATES:
                    likely = refutative and share >= _RESEMBLES
                    status = _status(*texts, set(stems(hit.text))) if likely else "unclear"
        checks.append(RoleCheck(role=role, claim=own, source=other, status=status))
    return tuple(checks)


def _restated(wanted: set[str], event: FrameInstance, sentence: str) -> float:
    """Return the share of some stems that a sentence has, or 0 if it lacks the event itself."""
    held, trigger = set(stems(sentence)), _content([event.trigger.text])
    if not trigger <= held and not _evokes(sentence, event.frame):
        return 0
    return len(wanted & (held | trigger)) / max(len(wanted), 1)


def _evokes(sentence: str, frame: str | None) -> bool:
    """Say whether a sentence has a frame that implies the given one, or is implied by it."""
    infer = framenet().hierarchy.infer
    found = (one.frame for one in parse(sentence).frames if one.frame)
    return frame is not None and any(infer(one, frame) or infer(frame, one) for one in found)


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
