"""The relations between frames, and what one frame implies about another."""

from .hierarchy import Hierarchy
from .inference import Inference, Step
from .rules import Rule, Rules

__all__ = ["Hierarchy", "Inference", "Rule", "Rules", "Step"]
