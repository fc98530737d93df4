"""What one page says of a claim, from its proof, its roles and its stance."""

from collections.abc import Sequence
from typing import Literal

from ..entailment import Entailment, Gap, entails
from ..model import Document
from ..stemming import STOP_WORDS, content_words
from ..wordnet import wordnet
from .roles import EventCheck, RoleCheck
from .search import Hit
from .stance import Stance

Verdict = Literal["supported", "refuted", "not enough evidence"]

SURE = 0.8
"""The chance from which a stance can speak for a verb or number that the prover cannot match."""
_LOOSE_SHARE = 1 / 3  # of a claim's words may be left to the stance


def decide(
    claim: Document, hit: Hit, valid: bool, events: Sequence[EventCheck], entailment: Entailment
) -> tuple[Verdict, str]:
    """Return the verdict of one page, and the reason for it."""
    assert hit.stance is not None
    if entailment:
        return "supported", "the source entails the claim"
    label = hit.stance.label
    for event in events:
        statuses = [role.status for role in event.roles]
        # With less in common than at odds, it is another event of the same kind.
        anchored = statuses.count("agrees") >= statuses.count("conflicts") or _is_swap(event.roles)
        if "conflicts" in statuses and anchored and (event.valid or label != "related"):
            conflicts = (role for role in event.roles if role.status == "conflicts")
            return "refuted", "; ".join(map(_conflict, conflicts))
    if label == "related" and not valid:
        return "not enough evidence", "the source does not tell of this"

    loose = [gap for gap in entailment.unproved if gap.reason == "word"]
    firm = [gap for gap in entailment.unproved if gap.reason != "word"]
    if loose and not firm:
        firm = _hidden_gaps(claim.text, loose, hit.text)
    words = [gap for gap in loose if gap.hypothesis.text.lower() not in STOP_WORDS]
    reasons = {gap.reason for gap in firm}
    close = len(words) <= _LOOSE_SHARE * len(content_words(claim.text))
    sure = max(hit.stance.support, hit.stance.refute) >= SURE
    if close and (sure or not any(_is_eventful(gap, claim) for gap in words)):
        if label == "refutative" and reasons:
            denials = [gap for gap in firm if gap.reason in ("negation", "opposite")]
            if denials and reasons <= {"negation", "opposite", "scope"}:
                return "refuted", _worded(denials[0])
            if reasons == {"number"} and valid and sure and _has_other_number(hit.stance, claim):
                return "refuted", f"the source has another number for {firm[0].hypothesis}"
        clear = all(role.status != "conflicts" for event in events for role in event.roles)
        placed = all(gap.reason == "role" and _agreed(gap, events) for gap in firm)
        if label == "supportive" and valid and clear and placed:
            left = ", ".join(str(gap.hypothesis) for gap in (*firm, *loose))
            return "supported", f"the source tells of the same, though nothing proves {left}"
    gaps = firm or words or loose
    return "not enough evidence", _worded(gaps[0]) if gaps else "the source does not settle it"


def _worded(gap: Gap) -> str:
    """Call the prover's two sides by their names here."""
    opening, quote, rest = gap.message.partition('"')
    return opening.replace("text", "source").replace("hypothesis", "claim") + quote + rest


def _has_other_number(stance: Stance, claim: Document) -> bool:
    given = {word for sentence in stance.sentences for word in content_words(sentence.text)}
    return any(map(str.isdigit, given.difference(content_words(claim.text))))


def _is_eventful(gap: Gap, claim: Document) -> bool:
    """Say whether a word tells what happened or how, where another may only describe a thing."""
    if any(gap.hypothesis.overlaps(span) for event in claim.frames for span in event.trigger.spans):
        return True
    lemmas = [x for pos in "navr" for x in wordnet().lemmas(gap.hypothesis.text.lower(), pos)]
    return max(lemmas, key=lambda lemma: wordnet().entry(lemma).count, default=".n")[-1] in "vr"


def _hidden_gaps(claim: str, loose: Sequence[Gap], page: str) -> list[Gap]:
    """Prove the rest of a claim: the prover stops at missing words, before it looks for a "not"."""
    for gap in loose:
        start, end = gap.hypothesis.start, gap.hypothesis.end
        claim = claim[:start] + " " * (end - start) + claim[end:]
    return [gap for gap in entails(page, claim).unproved if gap.reason != "word"]


def _agreed(gap: Gap, events: Sequence[EventCheck]) -> bool:
    """Say whether the extractor found a filler that the prover could not place.

    That is not enough for a number, since it finds the claim's wherever the source has it.
    """
    if any(map(str.isdigit, gap.hypothesis.text)):
        return False
    roles = (role for event in events for role in event.roles if role.status == "agrees")
    return any(filler.overlaps(gap.hypothesis) for role in roles for filler in role.claim)


def _is_swap(roles: Sequence[RoleCheck]) -> bool:
    conflicts = [role for role in roles if role.status == "conflicts"]
    own, other = (
        {
            word
            for role in conflicts
            for one in getattr(role, side)
            for word in content_words(one.text)
        }
        for side in ("claim", "source")
    )
    return len(conflicts) > 1 and 2 * len(own & other) > len(own)


def _conflict(role: RoleCheck) -> str:
    own, other = (", ".join(one.text for one in side) for side in (role.claim, role.source))
    return f"{role.role} is “{own}” in the claim and “{other}” in the source"
