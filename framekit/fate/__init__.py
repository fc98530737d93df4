"""Corpora of annotated entailment pairs, such as FATE, and their conversion to FAMuS."""

from .anaphora import resolve_anaphora
from .famus import famus_roles, source_pairs
from .names import Renamer, is_unknown
from .pairing import pair_up, read_pairs
from .preparing import prepare

__all__ = [
    "Renamer",
    "famus_roles",
    "is_unknown",
    "pair_up",
    "prepare",
    "read_pairs",
    "resolve_anaphora",
    "source_pairs",
]
