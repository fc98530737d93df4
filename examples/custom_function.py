"""A custom extractor as a plain function: one pattern for "X bought Y".

From the command line: PYTHONPATH=examples framekit parse --backend custom_function:purchases ...
"""

import re

import framekit
from framekit import Argument, Document, FrameInstance, Span, Trigger

PURCHASE = re.compile(r"\b(?P<Buyer>[A-Z]\w*) (?P<verb>bought|acquired) (?P<Goods>[A-Z]\w*)")


def purchases(document: Document) -> Document:
    """Find purchases by one name of another."""
    frames = []
    for match in PURCHASE.finditer(document.text):
        spans = {g: (Span(start=match.start(g), end=match.end(g)),) for g in PURCHASE.groupindex}
        trigger = Trigger(spans=spans.pop("verb"))
        arguments = tuple(Argument(role=role, spans=filler) for role, filler in spans.items())
        frames.append(FrameInstance(frame="Commerce_buy", trigger=trigger, arguments=arguments))
    return document.replace(frames=frames)


if __name__ == "__main__":
    for instance in framekit.parse("In 1994 BMW bought Rover.", backend=purchases).frames:
        print(instance.frame, {argument.role: argument.text for argument in instance.arguments})
