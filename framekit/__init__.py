"""Frame semantics for Python: who did what to whom, and whether another text says the same."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import coref, evidence, fate
    from .backends import Backend, PairScorer, backend
    from .checking import check
    from .converting import convert
    from .entailment import entails, entails_many
    from .errors import (
        BackendError,
        FormatError,
        FramekitError,
        MissingExtraError,
        UnknownNameError,
    )
    from .files import Format, read, write
    from .lexicon import Lexicon, framenet
    from .metrics import evaluate
    from .model import (
        Argument,
        Document,
        EntailmentPair,
        Event,
        Frame,
        FrameElement,
        FrameInstance,
        FrameRelation,
        Lexeme,
        LexicalUnit,
        SemanticType,
        Sentence,
        SourcePair,
        Span,
        Token,
        Trigger,
    )
    from .parsing import parse, parse_many
    from .sources import extract, validate_source

# Names load on first use, so that importing framekit costs nothing.
_HOMES = {
    "backends": "Backend PairScorer backend",
    "checking": "check",
    "converting": "convert",
    "entailment": "entails entails_many",
    "errors": "BackendError FormatError FramekitError MissingExtraError UnknownNameError",
    "files": "Format read write",
    "lexicon": "Lexicon framenet",
    "metrics": "evaluate",
    "model": "Argument Document EntailmentPair Event Frame FrameElement FrameInstance "
    "FrameRelation Lexeme LexicalUnit SemanticType Sentence SourcePair Span Token Trigger",
    "parsing": "parse parse_many",
    "sources": "extract validate_source",
}
_SUBPACKAGES = ("coref", "evidence", "fate")

__all__ = [
    "Argument",
    "Backend",
    "BackendError",
    "Document",
    "EntailmentPair",
    "Event",
    "Format",
    "FormatError",
    "Frame",
    "FrameElement",
    "FrameInstance",
    "FrameRelation",
    "FramekitError",
    "Lexeme",
    "LexicalUnit",
    "Lexicon",
    "MissingExtraError",
    "PairScorer",
    "SemanticType",
    "Sentence",
    "SourcePair",
    "Span",
    "Token",
    "Trigger",
    "UnknownNameError",
    "backend",
    "check",
    "convert",
    "coref",
    "entails",
    "entails_many",
    "evaluate",
    "evidence",
    "extract",
    "fate",
    "framenet",
    "parse",
    "parse_many",
    "read",
    "validate_source",
    "write",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _SUBPACKAGES:
            return import_module(f".{name}", __name__)
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f".{home}", __name__), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
