"""The trained frame-semantic parser."""

from .decoding import RoleScores
from .onnx_backend import Parser

__all__ = ["Parser", "RoleScores"]
