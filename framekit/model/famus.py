"""What only FAMuS JSONL knows."""

from .base import Model


class FamusRecord(Model):
    pass
