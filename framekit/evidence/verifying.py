"""Checking a claim against a collection, event by event."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import tee
from typing import Any

from ..backends import Backend, BackendLike, ScorerLike, as_backend
from ..entailment import Entailment, entails
from ..model import Document, Model
from ..model.excerpt import Excerpt
from ..sources import events_of, extract, extraction, validate_source
from ..sources.validation import ValidatorLike
from .claims import Claim, as_claim
from .passages import sentences_in
from .roles import EventCheck, RoleCheck, compare_roles
from .search import Hit, IndexLike, Switch, find_many
from .stance import BUNDLED
from .verdicts import Verdict, decide

SOURCES = 3
"""How many pages are checked for a claim."""


class SourceCheck(Model):
    """What one page says of a claim. The offsets of the `entailment` count in the page."""

    verdict: Verdict
    reason: str
    hit: Hit
    passage: Excerpt
    valid: bool
    events: tuple[EventCheck, ...]
    entailment: Entailment


class Verification(Model):
    """A claim's verdict. The source that decided it comes first."""

    id: str | None
    text: str
    verdict: Verdict
    reason: str
    footnotes: tuple[str, ...]
    sources: tuple[SourceCheck, ...]


def verify(index: IndexLike, claim: str | Claim, **options: Any) -> Verification:
    """Check one claim. The options are those of `verify_many`."""
    return next(verify_many(index, [claim], **options))


def verify_many(
    index: IndexLike,
    claims: Iterable[str | Claim],
    *,
    limit: int = SOURCES,
    rerank: Switch = False,
    stance: ScorerLike[str, str] | None = None,
    validator: ValidatorLike | None = None,
    backend: BackendLike | None = None,
    **options: object,
) -> Iterator[Verification]:
    """Check claims lazily and in order. `backend` and `options` are for filling the roles."""
    extractor = as_backend(backend or extraction.DEFAULT, **options)
    given, asked = tee(map(as_claim, [claims] if isinstance(claims, str | Claim) else claims))
    results = find_many(index, asked, limit=limit, rerank=rerank, stance=stance or BUNDLED)
    for evidence, claim in zip(results, given, strict=True):
        report = events_of(claim.text) if evidence.hits else Document(text=claim.text)
        checks = [_check(report, hit, validator, extractor) for hit in evidence.hits]
        yield _concluded(claim, checks)


def _check(
    report: Document, hit: Hit, validator: ValidatorLike | None, extractor: Backend
) -> SourceCheck:
    validation = validate_source(report, hit.text, validator)
    entailment = entails(hit.text, report.text)
    passage = _passage(hit, entailment)
    roles: Sequence[tuple[RoleCheck, ...]] = [()] * len(validation.events)
    bears = hit.stance is not None and hit.stance.label != "related"
    if validation.events and (entailment or bears or any(validation.events)):
        pair = extract(report, passage.text, extractor)
        sides = zip(pair.report.frames, pair.source.frames, strict=True)
        roles = [compare_roles(report.text, *side, passage, hit) for side in sides]
    events = tuple(
        EventCheck(
            frame=one.event.frame,
            trigger=one.event.trigger.text,
            valid=one.valid,
            score=one.score,
            roles=filled,
        )
        for one, filled in zip(validation.events, roles, strict=True)
    )
    verdict, reason = decide(report, hit, validation.valid, events, entailment)
    return SourceCheck(
        verdict=verdict,
        reason=reason,
        hit=hit,
        passage=passage,
        valid=validation.valid,
        events=events,
        entailment=entailment,
    )


def _passage(hit: Hit, entailment: Entailment) -> Excerpt:
    """Take the deciding sentences and their neighbours, which say who "he" is or when."""
    deciding = (hit.stance and hit.stance.sentences) or (hit.passage,)
    first, last = deciding[0].start - hit.start, deciding[-1].end - hit.start
    if entailment.proof:
        used = [match.text for match in entailment.proof.words]
        first, last = min(one.start for one in used), max(one.end for one in used)
    sentences = sentences_in(hit.text)
    held = [n for n, (start, end) in enumerate(sentences) if start < last and first < end] or [0]
    around = sentences[max(held[0] - 1, 0) : held[-1] + 2] or [(0, 0)]
    return hit.quote(around[0][0], around[-1][1])


def _concluded(claim: Claim, checks: Sequence[SourceCheck]) -> Verification:
    """Let a proof decide, or else the best page that takes a side."""
    checks = sorted(checks, key=lambda c: (not c.entailment, c.verdict == "not enough evidence"))
    verdict: Verdict = checks[0].verdict if checks else "not enough evidence"
    reason = checks[0].reason if checks else "no page matches the claim"
    if others := [c for c in checks if c.verdict not in (verdict, "not enough evidence")]:
        reason += f"; but {others[0].hit.citation} disagrees"
    return Verification(
        id=claim.id,
        text=claim.text,
        verdict=verdict,
        reason=reason,
        footnotes=claim.footnotes,
        sources=tuple(checks),
    )
