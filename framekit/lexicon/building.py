"""Builds the bundled structure from the FrameNet releases and WordNet."""

from ..model import Frame, LexicalUnit
from .lexicon import Lexicon

_BARE = {"definition": None, "framenet": None}


def structure_of(lexicon: Lexicon) -> Lexicon:
    """Return a lexicon without its definitions, bookkeeping and counts."""
    return Lexicon(
        map(_bare_frame, lexicon.frames()),
        [relation.replace(role_ids=()) for relation in lexicon.relations],
        [kind.replace(**_BARE) for kind in lexicon.semantic_types],
        name=lexicon.name,
    )


def _bare_frame(frame: Frame) -> Frame:
    return frame.replace(
        elements=[role.replace(**_BARE) for role in frame.elements],
        lexical_units=[_bare_unit(unit) for unit in frame.lexical_units],
        withdrawn_units=(),
        **_BARE,
    )


def _bare_unit(unit: LexicalUnit) -> LexicalUnit:
    # The release's own counts include dev and test sentences.
    lexemes = [lexeme.replace(order=None) for lexeme in unit.lexemes]
    return unit.replace(lexemes=lexemes, count=0, exemplars=0, **_BARE)
