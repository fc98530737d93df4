"""What only FrameNet XML knows."""

from .base import Model


class FrameNetDocument(Model):
    pass


class FrameNetSentence(Model):
    pass


class FrameNetInstance(Model):
    pass


class FrameNetArgument(Model):
    pass
