"""Whether a text entails a hypothesis, and why."""

from ..model.excerpt import Excerpt
from .judging import THRESHOLD, Prover, entails, entails_many
from .proof import Entailment, FrameAlignment, Gap, Proof, RoleMatch, WordMatch

__all__ = [
    "THRESHOLD",
    "Entailment",
    "Excerpt",
    "FrameAlignment",
    "Gap",
    "Proof",
    "Prover",
    "RoleMatch",
    "WordMatch",
    "entails",
    "entails_many",
]
