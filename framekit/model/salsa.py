"""What only Salsa XML knows."""

from .base import Model


class SalsaDocument(Model):
    pass


class SalsaSentence(Model):
    pass


class SalsaInstance(Model):
    pass


class SalsaArgument(Model):
    pass
