"""A frame as a page of text, with definitions from the user's own copy of FrameNet."""

import re
from collections.abc import Iterator
from textwrap import fill

from ..model import Frame
from .corpora import find_corpus
from .lexicon import Lexicon
from .reading import read_frame
from .release import Release

_WIDTH = 100


def with_definitions(frame: Frame) -> Frame:
    """Add the definitions to a bundled frame, if FrameNet 1.7 is installed."""
    path = find_corpus("framenet")
    full = read_frame(Release(path), frame.name) if path and Release.is_at(path) else None
    if full is None:
        return frame
    roles = {role.name: role.definition for role in full.elements}
    units = {unit.id: unit.definition for unit in full.lexical_units}
    return frame.replace(
        definition=full.definition,
        elements=[role.replace(definition=roles.get(role.name)) for role in frame.elements],
        lexical_units=[unit.replace(definition=units.get(unit.id)) for unit in frame.lexical_units],
    )


def plain(definition: str | None) -> str:
    """Return a definition without its markup and examples.

    >>> plain("<def-root>The <fen>Victim</fen> dies. <ex>He <t>died</t>.</ex></def-root>")
    'The Victim dies.'
    """
    prose = re.sub(r"(?s)<ex>.*?(</ex\s*>|\Z)", " ", definition or "")
    return " ".join(re.sub(r"</?[\w-]+[^<>]*>", "", prose).split())


def page(frame: Frame, lexicon: Lexicon) -> str:
    """Lay out a frame's roles, relations and lexical units for reading."""
    return "\n".join(_lines(frame, lexicon))


def _lines(frame: Frame, lexicon: Lexicon) -> Iterator[str]:
    yield frame.name + _types(frame.semantic_types)
    if frame.definition:
        yield _wrapped(plain(frame.definition))
    for kind in ("Core", "Core-Unexpressed", "Peripheral", "Extra-Thematic"):
        if roles := [role for role in frame.elements if role.core_type == kind]:
            yield f"\n{kind} roles"
        for role in roles:
            notes = [f"requires {name}" for name in role.requires]
            notes += [f"excludes {name}" for name in role.excludes]
            head = role.name + _types([*role.semantic_types, *notes])
            yield _wrapped(f"{head}: {plain(role.definition)}" if role.definition else head, 4)
    if frame.core_sets:
        yield "\nCore sets"
        yield from (_wrapped(", ".join(group)) for group in frame.core_sets)
    if links := [link for link in lexicon.links if frame.name in (link.parent, link.child)]:
        yield "\nRelations (parent -> child)"
        yield from (f"  {link.type}: {link.parent} -> {link.child}" for link in links)
    if frame.lexical_units:
        yield "\nLexical units"
        yield _wrapped(", ".join(sorted(unit.name for unit in frame.lexical_units)))


def _types(names: list[str] | tuple[str, ...]) -> str:
    return f" [{', '.join(names)}]" if names else ""


def _wrapped(text: str, hang: int = 0) -> str:
    return fill(text, _WIDTH, initial_indent="  ", subsequent_indent=" " * (2 + hang))
