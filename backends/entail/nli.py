"""The `nli` backend: a pretrained inference model, weighed together with the prover's findings."""

from collections.abc import Sequence
from os import PathLike

import numpy as np
from scipy.special import expit, logit

from framekit import Document
from framekit.entailment import THRESHOLD, Entailment

from .frames import FrameProver
from .inference import DEFAULT, InferenceModel, Judgement

WEIGHTS = (0.29, -0.18, 1.87, 0.18, -0.44, -0.48, -1.1)
"""Of `evidence`, fitted on the RTE-2 and RTE-3 dev sets by tests/benchmarks/entail_rte.py."""

_SURE = 1e-6


class NaturalLanguageInference:
    """`model` is an NLI model's name or folder. `rules` are the prover's."""

    def __init__(
        self,
        model: str = DEFAULT,
        device: str | None = None,
        rules: str | PathLike[str] | None = None,
    ) -> None:
        self._prover = FrameProver(rules=rules)
        self._model = InferenceModel(model, device)

    def score(self, pairs: Sequence[tuple[Document, Document]], /) -> list[float]:
        """Return the probability that each text entails its hypothesis."""
        return [result.score for result in self.judge(pairs)]

    def judge(self, pairs: Sequence[tuple[Document, Document]], /) -> list[Entailment]:
        """Judge each pair by the window of its text that supports the hypothesis best."""
        proved = self._prover.judge(pairs)
        windows = self._model.judge_windows([(text.text, asked.text) for text, asked in pairs])
        return [
            combined(max(found), attempt) if all(side.text.strip() for side in pair) else attempt
            for pair, found, attempt in zip(pairs, windows, proved, strict=True)
        ]


def evidence(judgement: Judgement, attempt: Entailment) -> list[float]:
    """Return the model's log odds, what the prover found, and a constant."""
    odds = logit(np.clip([judgement.entailment, judgement.contradiction], _SURE, 1 - _SURE))
    reasons = {gap.reason for gap in attempt.unproved}
    return [*odds, _is_sure(attempt), attempt.score, "name" in reasons, "role" in reasons, 1]


def combined(judgement: Judgement, attempt: Entailment) -> Entailment:
    """Weigh the evidence. A proof that assumes nothing settles the matter."""
    score = float(expit(np.dot(WEIGHTS, evidence(judgement, attempt))))
    if _is_sure(attempt):
        score = max(score, THRESHOLD)
    entailed = score >= THRESHOLD
    return attempt.replace(
        entailed=entailed, score=score, proof=attempt.proof if entailed else None
    )


def _is_sure(attempt: Entailment) -> bool:
    return attempt.proof is not None and not attempt.proof.assumptions
