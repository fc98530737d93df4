"""Optional syntax of a sentence."""

from .base import Model


class Syntax(Model):
    pass
