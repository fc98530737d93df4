"""The usual split of FrameNet's full text, and the exemplars that are safe to train on."""

import json
from functools import cache
from pathlib import Path

FULL_TEXT = ("train", "dev", "test")
SPLITS = (*FULL_TEXT, "exemplars", "train-exemplars")


@cache
def _held_out() -> dict[str, str]:
    splits = json.loads((Path(__file__).parent / "data" / "split.json").read_bytes())
    return {file.removesuffix(".xml"): split for split, files in splits.items() for file in files}


def split_of(document: str) -> str:
    """Return the split of a full-text document, named as its file is."""
    return _held_out().get(document, "train")


def normalised(text: str) -> str:
    """Reduce a sentence to its letters and digits, so that copies match however tokenised."""
    return "".join(filter(str.isalnum, text.casefold()))
