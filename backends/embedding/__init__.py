"""The bundled sentence encoder, all-MiniLM-L6-v2, which needs neither torch nor a download."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from framekit.model import Span

from ..runtime.onnx import in_parallel, session
from ..runtime.pieces import Offsets, positions_of
from ..runtime.windows import windows

BUNDLED = Path(__file__).parent / "data"
DIMENSIONS = 384

Vectors = NDArray[np.float32]

_WINDOW = 254  # the model was published for 256 pieces, with its two special ones
_OVERLAP = 32
_SHORT = 1000  # characters
_FIRST_WORD = 1996  # from here on, the vocabulary lists words by frequency


def unit(vectors: Vectors) -> Vectors:
    """Scale vectors to length 1, so that their products are cosines. Zeros stay zeros."""
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


@dataclass(frozen=True)
class Encoded:
    """A text's word pieces, with character offsets and vectors, and one vector for all of it.

    `pooled` has length 1, and the pieces' `vectors` are as the model gives them.
    """

    ids: Sequence[int]
    offsets: Offsets
    vectors: Vectors
    pooled: Vectors

    def of(self, spans: Iterable[Span]) -> Vectors:
        """Return the direction of the pieces under some spans, or zeros if there are none."""
        return unit(self.vectors[list(positions_of(self.offsets, spans))].sum(axis=0))


class Embedder:
    """Encodes texts of any length, each on its own, so that no result depends on another.

    >>> bought, sold, rain = embedder().embed(["BMW bought Rover.", "Rover was sold.", "It rains."])
    >>> bool(bought @ sold > bought @ rain)
    True
    """

    def __init__(self, folder: Path = BUNDLED) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a text is just text
        self._session = session(folder / "model.onnx")
        self._first, self._last = self.tokenizer.encode("").ids
        # Stance, validation and extraction read the same sentences one after the other.
        self._of_short = lru_cache(maxsize=128)(self._run)

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """Encode texts piece by piece. Long ones are read in overlapping windows."""
        distinct = list(dict.fromkeys(texts))
        encoded = dict(zip(distinct, in_parallel(self._encode, distinct), strict=True))
        return [encoded[text] for text in texts]

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Return a row of length 1 for each text."""
        rows = in_parallel(lambda text: self._encode(text).pooled, texts)
        return np.array(rows, np.float32).reshape(len(texts), DIMENSIONS)

    def rank(self, word: str) -> int | None:
        """Return how many words are commoner in English than a lower-case one, if it is known."""
        number = self.tokenizer.token_to_id(word) or 0
        return number - _FIRST_WORD if number >= _FIRST_WORD else None

    def _encode(self, text: str) -> Encoded:
        return (self._of_short if len(text) < _SHORT else self._run)(text)

    def _run(self, text: str) -> Encoded:
        pieces = self.tokenizer.encode(text, add_special_tokens=False)
        ids = pieces.ids
        vectors = np.empty((len(ids), DIMENSIONS), np.float32)
        special = np.zeros(DIMENSIONS, np.float32)
        for start, end, own in windows(len(ids), _WINDOW, _OVERLAP):
            row = np.array([[self._first, *ids[start:end], self._last]], np.int64)
            feed = {"input_ids": row, "attention_mask": row * 0 + 1, "token_type_ids": row * 0}
            output = self._session.run(None, feed)[0][0]
            vectors[own.start : own.stop] = output[1 + own.start - start : 1 + own.stop - start]
            special += output[0] + output[-1]
        return Encoded(ids, pieces.offsets, vectors, unit(vectors.sum(axis=0) + special))


@cache
def embedder() -> Embedder:
    """Return the bundled encoder, loaded once."""
    return Embedder()
