"""What one page says of a claim, from its proof, its roles and its stance."""

from collections.abc import Sequence
from typing import Literal

from ..entailment import Entailment, Gap, entails
from ..model import Document
from ..stemming import STOP_WORDS, content_words
from .roles import EventCheck, RoleCheck
from .search import Hit

Verdict = Literal["supported", "refuted", "not enough evidence"]

SURE = 0.8
"""The chance from which a stance can speak for an event that the prover cannot match."""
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
        # With nothing else in common, it is another event of the same kind.
        anchored = "agrees" in statuses or _is_swap(event.roles)
        if "conflicts" in statuses and anchored and (event.valid or label != "related"):
            conflicts = (role for role in event.roles if role.status == "conflicts")
            return "refuted", "; ".join(map(_conflict, conflicts))
    if label == "related" and not valid:
        return "not enough evidence", "the source does not tell of this"

    loose = [gap for gap in entailment.unproved if gap.reason == "word"]
    firm = [gap for gap in entailment.unproved if gap.reason != "word"]
    if loose and not firm:
        firm = _hidden_gaps(claim.text, loose, hit.text)
    triggers = [span for event in claim.frames for span in event.trigger.spans]
    words = [gap for gap in loose if gap.hypothesis.text.lower() not in STOP_WORDS]
    eventful = any(gap.hypothesis.overlaps(span) for gap in words for span in triggers)
    close = len(words) <= _LOOSE_SHARE * len(content_words(claim.text))
    denials = [gap for gap in firm if gap.reason in ("negation", "opposite")]
    if label == "refutative" and close and denials and len(denials) == len(firm):
        return "refuted", denials[0].message
    if label == "supportive" and valid and close and (hit.stance.support >= SURE or not eventful):
        settled = all(role.status != "conflicts" for event in events for role in event.roles)
        if settled and all(gap.reason == "role" and _agreed(gap, events) for gap in firm):
            return "supported", "the source tells of the same and nothing conflicts, with no proof"
    gaps = firm or words or loose
    return "not enough evidence", gaps[0].message if gaps else "the source does not settle it"


def _hidden_gaps(claim: str, loose: Sequence[Gap], page: str) -> list[Gap]:
    """Prove the rest of a claim: the prover stops at missing words, before it looks for a "not"."""
    for gap in loose:
        start, end = gap.hypothesis.start, gap.hypothesis.end
        claim = claim[:start] + " " * (end - start) + claim[end:]
    return [gap for gap in entails(page, claim).unproved if gap.reason != "word"]


def _agreed(gap: Gap, events: Sequence[EventCheck]) -> bool:
    """Say whether the extractor found a filler that the prover could not place."""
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
