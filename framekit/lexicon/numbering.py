"""Ids for the entries of a lexicon that lacks them. FrameNet's XML links everything by id."""

from collections.abc import Iterator
from itertools import count
from typing import TypeVar

from ..model import Frame, FrameElement, FrameRelation, LexicalUnit, SemanticType
from .lexicon import Lexicon

FIRST_NEW_ID = 1_000_000_000
"""Far above any id in a release, and within the schemas' 32 bits."""

_Entry = TypeVar("_Entry", Frame, FrameElement, LexicalUnit, FrameRelation, SemanticType)


def numbered(lexicon: Lexicon) -> Lexicon:
    """Return the lexicon with an id on every entry, and every semantic type in use declared."""
    frames = lexicon.frames()
    parts = [
        part
        for frame in frames
        for group in ([frame], frame.elements, frame.lexical_units, frame.withdrawn_units)
        for part in group
    ]
    types = {kind.name: kind for kind in lexicon.semantic_types}
    used = [name for part in parts for name in part.semantic_types]
    for name in used + [name for kind in types.values() for name in kind.parents]:
        if name not in types:
            types[name] = SemanticType(name=name)
    taken = [
        *(part.id or 0 for part in parts),
        *(kind.id or 0 for kind in types.values()),
        *(max(relation.id or 0, 0, *relation.role_ids) for relation in lexicon.relations),
    ]
    ids = count(max([FIRST_NEW_ID - 1, *taken]) + 1)
    return Lexicon(
        [
            _with_id(frame, ids).replace(
                elements=[_with_id(role, ids) for role in frame.elements],
                lexical_units=[_with_id(unit, ids) for unit in frame.lexical_units],
                withdrawn_units=[_with_id(unit, ids) for unit in frame.withdrawn_units],
            )
            for frame in frames
        ],
        [
            _with_id(relation, ids).replace(
                role_ids=relation.role_ids
                if len(relation.role_ids) == len(relation.roles)
                else [next(ids) for _ in relation.roles]
            )
            for relation in lexicon.relations
        ],
        [_with_id(kind, ids) for kind in types.values()],
        name=lexicon.name,
    )


def _with_id(entry: _Entry, ids: Iterator[int]) -> _Entry:
    return entry.replace(id=next(ids)) if entry.id is None else entry
