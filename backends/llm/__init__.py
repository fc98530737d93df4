"""Few-shot parsing, extraction and source validation through an OpenAI-compatible server."""

from .annotator import LanguageModel
from .validator import LanguageModelValidator

__all__ = ["LanguageModel", "LanguageModelValidator"]
