"""Turns an alignment into a proof, or into the list of what is missing from one."""

from collections.abc import Iterator

from framekit.entailment import (
    Entailment,
    FrameAlignment,
    Gap,
    Proof,
    RoleMatch,
    WordMatch,
)
from framekit.entailment.proof import Method, Reason

from .chunks import ADJUNCT, AND, IS, MODIFIER
from .paraphrases import Evidence
from .reading import Reading
from .relations import ROLE, Match
from .scope import ATTITUDE, NEGATION
from .search import ASSUMED, Alignment, Search
from .tagging import VERBS
from .words import Link, Word


def verdict(search: Search, alignment: Alignment) -> Entailment:
    """Return the proof if the alignment has no gap."""
    if gaps := tuple(_gaps(search, alignment)):
        return refusal(search, gaps)
    # Each step away from the text's own words is a little less sure.
    score = 0.5 + 0.5 / (1 + alignment.cost)
    return Entailment(entailed=True, score=score, proof=_proof(search, alignment))


def refusal(search: Search, gaps: tuple[Gap, ...]) -> Entailment:
    """Score a failed proof under a half, by how much of the hypothesis is left."""
    missing = sum(gap.reason in ("word", "direction") for gap in gaps)
    weight = missing + 2 * (len(gaps) - missing)
    score = 0.49 * len(search.asked) / (len(search.asked) + 2 * weight)
    return Entailment(entailed=False, score=score, unproved=gaps)


def unsupported(search: Search, asked: Word) -> Gap:
    """Say why nothing in the text supports a word."""
    meanings, words = search.meanings, search.hypothesis.excerpt(asked)

    def gap(reason: Reason, message: str) -> Gap:
        return Gap(reason=reason, hypothesis=words, message=message)

    if asked.amount:
        return gap("number", f"no number in the text gives {words}")
    if asked.name:
        return gap("name", f"the text does not name {words}")
    for given in search.text.words:
        if not given.content or given.name:
            continue
        if meanings.are_opposite(given, asked):
            return gap("opposite", f"{words} is the opposite of {search.text.excerpt(given)}")
        if meanings.by_words(asked, given) or any(
            meanings.by_frames(asked, source, given, target)
            for source in meanings.frames_of(asked)
            for target in meanings.frames_of(given)
        ):
            return gap("direction", f"{words} does not follow from {search.text.excerpt(given)}")
    return gap("word", f"nothing in the text implies {words}")


def _gaps(search: Search, alignment: Alignment) -> Iterator[Gap]:
    text, hypothesis, matches = search.text, search.hypothesis, alignment.matches
    for asked in search.asked:
        words = hypothesis.excerpt(asked)
        if (match := matches[asked]) is None:
            yield unsupported(search, asked)
        elif unshared := search.unshared(asked, match):
            (kind, word), in_text = unshared
            side, reading = ("text", text) if in_text else ("hypothesis", hypothesis)
            under = text.excerpt(match.word) if in_text else words
            what = f"{reading.excerpt(word)}" + (f" ({kind})" if kind != ATTITUDE else "")
            message = f"only the {side} has {under} under {what}"
            yield Gap(
                reason="negation" if kind == NEGATION else "scope",
                hypothesis=words,
                message=message,
            )
        elif dropped := search.dropped(asked, match.word):
            message = f"the text limits {text.excerpt(match.word)} by {text.excerpt(dropped)}"
            yield Gap(reason="scope", hypothesis=words, message=message)
    reported = set()
    shown = {x: search.evidence(x, matches) for x in search.requirements()}
    assumed = [links for links, found in shown.items() if found and found[1] is ASSUMED]
    if len(assumed) > min(search.assumptions, len(shown) - 1) or not all(shown.values()):
        shown |= dict.fromkeys(assumed)
    for links, found in shown.items():
        link = links[-1]
        ends = link.head, link.dependent
        if all(map(matches.get, ends)) and ends not in reported and not found:
            reported.add(ends)
            head, filler = hypothesis.excerpt(link.head), hypothesis.phrase(link.dependent)
            message = f"the text does not give {filler} as {_role(hypothesis, link)} of {head}"
            if link.label == IS:
                message = f"the text does not say that {hypothesis.phrase(link.head)} is {filler}"
            yield Gap(reason="role", hypothesis=filler, message=message)


def _role(hypothesis: Reading, link: Link) -> str:
    evoked = hypothesis.frames.get(link.head)
    roles = [x.argument.role for x in evoked.fillers if x.head is link.dependent] if evoked else []
    if evoked and roles:
        return f"{evoked.frame}.{roles[0]}"
    return (
        link.label
        if link.label in ("subject", "object", "modifier", "possessor")
        else f'"{link.label}" phrase'
    )


def _proof(search: Search, alignment: Alignment) -> Proof:
    text, hypothesis = search.text, search.hypothesis
    matches = {word: match for word, match in alignment.matches.items() if match}
    roles: dict[Word, dict[Word, RoleMatch]] = {word: {} for word in search.asked}
    for links in search.requirements():
        found = search.evidence(links, alignment.matches)
        assert found is not None
        link, evidence = found
        if (
            evidence.fillers
            or evidence is ASSUMED
            or link.label not in (MODIFIER, AND, ADJUNCT, ROLE)
        ):
            head, filler = link.head, link.dependent
            if link.label == IS and evidence.fillers:
                head, filler = filler, head
            roles[head][filler] = _role_match(search, link, evidence, filler, matches[filler])
    words, alignments = [], []
    for asked in search.asked:
        match = matches[asked]
        ends = hypothesis.excerpt(asked), text.excerpt(match.word)
        words.append(WordMatch(hypothesis=ends[0], text=ends[1], by=match.support.by))
        if roles[asked] or asked in hypothesis.frames or asked.tag in VERBS:
            target, source = hypothesis.frames.get(asked), text.frames.get(match.word)
            steps = match.steps
            alignments.append(
                FrameAlignment(
                    hypothesis=ends[0],
                    text=ends[1],
                    by="frames" if steps else match.support.by,
                    hypothesis_frame=target.frame if target else None,
                    text_frame=source.frame if source else None,
                    steps=steps,
                    roles=tuple(roles[asked].values()),
                )
            )
    alignments.sort(key=lambda found: not found.roles)
    return Proof(alignments=tuple(alignments), words=tuple(words))


def _role_match(
    search: Search, link: Link, evidence: Evidence, asked: Word, match: Match
) -> RoleMatch:
    by: Method = "proximity" if evidence is ASSUMED else match.support.by
    if evidence.fillers is None:
        return RoleMatch(
            hypothesis_role=link.label,
            hypothesis=search.hypothesis.phrase(asked),
            text_role=evidence.label,
            text=search.text.phrase(match.word),
            by=by,
        )
    given, wanted = evidence.fillers
    text = search.text.excerpt(*given.argument.spans)
    if not text.start <= match.word.start < text.end:
        text, by = search.text.phrase(match.word), "anaphora"
    return RoleMatch(
        hypothesis_role=wanted.argument.role,
        hypothesis=search.hypothesis.excerpt(*wanted.argument.spans),
        text_role=given.argument.role,
        text=text,
        by=by,
    )
