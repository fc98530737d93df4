"""Prove one hypothesis from a text, and see why two others cannot be proved."""

import framekit

text = "An avalanche struck the resort, killing at least 11 people."
for hypothesis in (
    "People died in an avalanche.",
    "Twelve people died.",
    "People killed the resort.",
):
    print(hypothesis, framekit.entails(text, hypothesis), sep="\n", end="\n\n")
