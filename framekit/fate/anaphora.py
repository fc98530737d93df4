"""Following Anaphora frames from a local filler to what it refers to."""

import re
from collections.abc import Sequence

from ..model import Argument, Document, FrameInstance, Span

_Spans = tuple[Span, ...]

_ANAPHOR = re.compile(r"anaphor|pronoun|local", re.IGNORECASE)
_REFERENT = re.compile(r"antecedent|referent", re.IGNORECASE)
# A filler such as "by him" stands for the referent, and one such as "his car" does not.
_MARKERS = re.compile(
    r"\W*(?:(?:about|against|at|by|for|from|in|into|of|on|onto|over|to|under|with|'?s)\b\W*)*",
    re.IGNORECASE,
)


def is_anaphora(frame: str | None) -> bool:
    """Say whether a frame is the link from an anaphor to its referent."""
    return frame is not None and frame.casefold() == "anaphora"


def resolve_anaphora(document: Document) -> Document:
    """Put each linked filler's referent in its place, and remove the Anaphora frames."""
    frames = [instance for instance in document.frames if not is_anaphora(instance.frame)]
    if len(frames) == len(document.frames):
        return document
    links: dict[_Spans, list[_Spans]] = {}
    for instance in document.frames:
        if is_anaphora(instance.frame):
            anaphor, referents = _link(instance)
            if anaphor and referents:
                links.setdefault(anaphor, []).extend(referents)
    return document.replace(
        frames=[
            instance.replace(
                arguments=[
                    resolved
                    for argument in instance.arguments
                    for resolved in _resolved(argument, links, document.text)
                ]
            )
            for instance in frames
        ]
    )


def _link(instance: FrameInstance) -> tuple[_Spans, list[_Spans]]:
    """Tell the anaphor from its referents by position where the roles' names do not say."""
    roles = [argument for argument in instance.arguments if argument.spans]
    named = [role for role in roles if _REFERENT.search(role.role)]
    local = [role for role in roles if _ANAPHOR.search(role.role)]
    anaphor = local[0].spans if local else instance.trigger.spans
    referents = [role.spans for role in named or roles if role.spans != anaphor]
    if not referents and instance.trigger.spans != anaphor:
        referents = [instance.trigger.spans]
    return anaphor, [spans for spans in referents if spans]


def _resolved(argument: Argument, links: dict[_Spans, list[_Spans]], text: str) -> list[Argument]:
    ends, waiting, seen = [], [argument.spans], {argument.spans}
    while waiting:
        spans = waiting.pop(0)
        anaphor = next((key for key in links if _stands_for(spans, key, text)), None)
        further = [referent for referent in links.get(anaphor or (), ()) if referent not in seen]
        seen.update(further)
        waiting += dict.fromkeys(further)
        if not further:
            ends.append(spans)
    if ends == [argument.spans]:
        return [argument]
    return [argument.replace(spans=spans, text="", salsa=None) for spans in ends]


def _stands_for(filler: Sequence[Span], anaphor: Sequence[Span], text: str) -> bool:
    if not all(any(span.contains(piece) for span in filler) for piece in anaphor):
        return False
    around = text[filler[0].start : anaphor[0].start], text[anaphor[-1].end : filler[-1].end]
    return all(_MARKERS.fullmatch(words) for words in around)
