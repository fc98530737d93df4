"""A trained parser's folder: two ONNX graphs, a tokenizer, a lexicon, tallies and a manifest."""

import json
from collections import Counter
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import JsonValue
from tokenizers import Tokenizer

from framekit.errors import FormatError
from framekit.lexicon import Lexicon
from framekit.model import Model

from ..runtime.folder import Manifest, load_manifest
from .candidates import Tally
from .recipe import Recipe

BUNDLED = Path(__file__).parent / "data"
SENTENCE_GRAPH = "sentence.onnx"
ROLE_GRAPH = "roles.onnx"
_TOKENIZER = "tokenizer.json"
_LEXICON = "lexicon.jsonl.gz"
_TALLY = "tally.json"


def logit(probability: NDArray[Any]) -> Any:
    """Return log odds, kept finite."""
    clipped = probability.astype(np.float64).clip(1e-6, 1 - 1e-6)
    return np.log(clipped / (1 - clipped))


class Scale(Model):
    """Platt scaling of one kind of score, and the threshold that gave the best F1."""

    slope: float = 1.0
    shift: float = 0.0
    threshold: float = 0.4

    def __call__(self, probability: NDArray[Any]) -> Any:
        return 1 / (1 + np.exp(-self.slope * logit(probability) - self.shift))


class ParserManifest(Manifest):
    """`found` scales frames from bare text, and `given` frames of given triggers.

    With `joins_repeats`, a role's several spans are one discontinuous argument, as in the corpus.
    """

    backend: str = "parser"
    version: int = 1
    recipe: Recipe
    encoder: dict[str, JsonValue]
    joins_repeats: bool = False
    found: Scale = Scale()
    given: Scale = Scale()
    roles: Scale = Scale()


@dataclass
class ParserFolder:
    """Everything in the folder but the weights."""

    path: Path
    manifest: ParserManifest
    tokenizer: Tokenizer
    lexicon: Lexicon
    tally: Tally

    @classmethod
    def load(cls, folder: str | PathLike[str] | None) -> "ParserFolder":
        """Open a trained folder, or the bundled one."""
        path = Path(folder or BUNDLED)
        manifest = load_manifest(ParserManifest, path)
        try:
            tokenizer = Tokenizer.from_buffer((path / _TOKENIZER).read_bytes())
            counts = json.loads((path / _TALLY).read_bytes())
            tally = Tally(Counter(counts["seen"]), Counter(counts["chosen"]))
        except (ValueError, KeyError) as error:
            raise FormatError(f"a damaged tokenizer or tally: {error}", str(path)) from error
        return cls(path, manifest, tokenizer, Lexicon.load(path / _LEXICON), tally)

    def save(self) -> None:
        """Write these parts into `path`."""
        self.manifest.save(self.path)
        self.tokenizer.save(str(self.path / _TOKENIZER), pretty=False)
        self.lexicon.save(self.path / _LEXICON)
        counts = {"seen": self.tally.seen, "chosen": +self.tally.chosen}
        (self.path / _TALLY).write_text(json.dumps(counts, sort_keys=True), encoding="utf-8")
