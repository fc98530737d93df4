"""Corpora of annotated entailment pairs, such as FATE, and their conversion to FAMuS."""

from .famus import famus_roles

__all__ = ["famus_roles"]
