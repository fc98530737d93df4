"""Lexicons: FrameNet's bundled structure, a FrameNet release, or a user's own."""

from .lexicon import Lexicon, framenet
from .store import Link

__all__ = ["Lexicon", "Link", "framenet"]
