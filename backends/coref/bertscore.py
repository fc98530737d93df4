"""The BERTScore ranker of Ahmed et al. (2023)."""

from collections.abc import Sequence

import numpy as np

from framekit.coref import Mention
from framekit.coref.loop import Scores

from ..embedding import Vectors, unit
from ..runtime import hub
from ..runtime.batching import map_batched
from ..runtime.windows import windows
from .cache import Cache
from .matrix import MatrixRanker

_WINDOW = 510
_BATCH_TOKENS = 1024


class BertScoreRanker(MatrixRanker):
    """0.7 times the BERTScore F1 of the triggers, plus 0.3 times that of "trigger [SEP] sentence".

    Each text is encoded once, with the last layer of `model` and no rescaling.
    """

    threshold = 0.84

    def __init__(
        self, model: str = "distilbert/distilbert-base-uncased", device: str | None = None
    ) -> None:
        self._model = hub.load_model(model, device=device)
        self._tokenizer = hub.load_tokenizer(model)
        self._encoded: Cache[tuple[str, ...], Vectors] = Cache(self._encode, 2000)

    def score_all(self, mentions: Sequence[Mention], /) -> Scores:
        """Score every two mentions."""
        triggers = self._encoded([(mention.trigger,) for mention in mentions])
        sentences = self._encoded([(mention.trigger, mention.context) for mention in mentions])
        scores: Scores = np.clip(0.7 * bertscore(triggers) + 0.3 * bertscore(sentences), 0, 1)
        return scores

    def _encode(self, texts: Sequence[tuple[str, ...]]) -> list[Vectors]:
        first, last = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        plans, rows = [], []
        for parts in texts:
            pieces = self._tokenizer(
                list(parts), add_special_tokens=False, split_special_tokens=True, verbose=False
            )["input_ids"]
            ids = [piece for part in pieces for piece in (*part, last)][:-1]
            plans.append(windows(len(ids), _WINDOW, 64))
            rows += [[first, *ids[start:end], last] for start, end, _ in plans[-1]]
        outputs = iter(map_batched(self._run, rows, [len(row) for row in rows], _BATCH_TOKENS))
        encoded = []
        for plan in plans:
            read = [(next(outputs), 1 - start, own) for start, _, own in plan]
            inner = [output[own.start + shift : own.stop + shift] for output, shift, own in read]
            encoded.append(unit(np.concatenate([read[0][0][:1], *inner, read[-1][0][-1:]])))
        return encoded

    def _run(self, rows: list[list[int]]) -> list[Vectors]:
        import torch

        inputs = [{"input_ids": row, "attention_mask": [1] * len(row)} for row in rows]
        with torch.inference_mode():
            states = hub.run(self._model, self._tokenizer, inputs)[0].cpu()
        return [state[: len(row)].numpy() for state, row in zip(states, rows, strict=True)]


def bertscore(texts: Sequence[Vectors]) -> Scores:
    """Give the F1 of every two texts, from the unit vectors of their pieces.

    The special pieces at either end may be matched, but seek no match themselves.
    """
    pieces = np.concatenate(texts)
    lengths = np.array([len(text) for text in texts])
    starts = np.cumsum(lengths) - lengths
    found = np.zeros((len(texts), len(texts)), np.float32)
    for row, text in enumerate(texts):
        if len(text) == 2:
            continue
        # One product with the texts from this one on gives both precision and recall.
        cosines, edges = text @ pieces[starts[row] :].T, starts[row:] - starts[row]
        found[row, row:] = np.maximum.reduceat(cosines[1:-1], edges, axis=1).mean(axis=0)
        best = cosines.max(axis=0)
        best[edges] = best[edges - 1] = 0
        found[row:, row] = np.add.reduceat(best, edges) / np.maximum(lengths[row:] - 2, 1)
    scores: Scores = 2 * found * found.T / np.maximum(found + found.T, 1e-9)
    return scores
