"""Coreference annotation with a person deciding: the project on disk, and its page."""

from .agreement import Agreement, agreement
from .project import Project, StaleDecisionError
from .store import Store

__all__ = ["Agreement", "Project", "StaleDecisionError", "Store", "agreement"]
