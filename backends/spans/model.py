"""A trained extractor: its networks, its thresholds, and its folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from shutil import copyfile
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from framekit import backend
from framekit.files import atomic_folder
from framekit.model import Argument, Span

from ..parser import Parser
from ..parser.decoding import RoleScores
from ..runtime.folder import Manifest, load_manifest
from ..source.reading import Floats
from . import networks
from .candidates import Candidates, candidates_of
from .decoding import best_filler, chances_of, unswapped
from .features import features_of
from .networks import Weights
from .scene import STRONG, Scene, Votes

BUNDLED = Path(__file__).parent / "data"
ADAPTED = "roles.onnx"
"""It reads the bundled encoder's states, so a new parser needs a new version of this format."""

_SURE = 0.5

Side = Literal["report", "source"]
SIDES: tuple[Side, Side] = ("report", "source")


class _Manifest(Manifest):
    backend: str = "spans"
    version: int = 1
    report_threshold: float
    source_threshold: float


class Choice(NamedTuple):
    """A scene's roles and candidates, described for a ranker."""

    roles: Sequence[str]
    spans: Sequence[Span]
    text: str
    inputs: Mapping[str, Floats]
    offered: bool
    settled: NDArray[np.bool_]

    @classmethod
    def of(cls, scene: Scene, votes: Votes, proposer: Weights) -> Self:
        """Find and describe the candidates."""
        found = candidates_of(scene, votes, proposer)
        spans = [scene.span(*both) for both in zip(found.first, found.last, strict=True)]
        inputs = features_of(scene, votes, found) if spans else {}
        offered, settled = bool(scene.document.candidates), _settled(scene, votes, found)
        return cls(scene.roles, spans, scene.document.text, inputs, offered, settled)

    def made(
        self, rankers: Sequence[Weights], threshold: float, second: RoleScores | None = None
    ) -> list[Argument]:
        """Return the best filler of each role that has one good enough.

        A `second` opinion, on spans of its own, counts as much as the rankers together.
        """
        if not self.spans:
            return []
        spans = [*self.spans]
        chances = unswapped(chances_of(rankers, self.inputs, self.offered), self.settled)
        if second is not None and second.offsets:
            columns = [second.roles.index(role) for role in self.roles]
            allowed = [not self.offered or span in self.spans for span in second.spans]
            spans += second.spans
            chances = np.hstack([chances, second.probabilities[:, columns].T * allowed])
            chances /= 2
        texts = [self.text[span.start : span.end] for span in spans]
        return [
            Argument(role=role, spans=(spans[at],), text=texts[at], score=score)
            for role, row in zip(self.roles, chances, strict=True)
            for at, score in [best_filler(row, texts)]
            if score >= threshold
        ]


def _settled(scene: Scene, votes: Votes, found: Candidates) -> NDArray[np.bool_]:
    """Mark the [role, candidate]s that lie in a sure filler of a source's word for the event."""
    if scene.survey is None or scene.anchors[0].strength <= STRONG or not len(votes.first):
        return np.zeros((len(scene.roles), len(found.first)), np.bool_)
    chances = votes.roles * (votes.anchor == 0)[:, None]
    best = chances.argmax(axis=0)[:, None]
    inside = (votes.first[best] <= found.first) & (found.last <= votes.last[best])
    return np.asarray(inside & (chances.max(axis=0) > _SURE)[:, None])


def votes_of(scene: Scene, parser: Parser) -> Votes:
    """Ask the bundled parser about a scene's anchors."""
    return scene.votes(parser.role_scores(scene.requests()))


def opinion_of(scene: Scene, adapted: Parser) -> RoleScores | None:
    """Ask the adapted parser about a report's event."""
    asked = scene.survey is None and scene.anchors
    return adapted.role_scores([scene.surroundings()])[0] if asked else None


@dataclass(frozen=True)
class SpanModel:
    """A proposer of spans, the parser and its adapted copy, and rankers and thresholds by side."""

    proposer: Weights
    parser: Parser
    adapted: Parser
    rankers: Mapping[Side, Sequence[Weights]]
    thresholds: Mapping[Side, float]

    def arguments(self, scene: Scene) -> list[Argument]:
        """Fill a scene's roles."""
        side: Side = "report" if scene.survey is None else "source"
        choice = Choice.of(scene, votes_of(scene, self.parser), self.proposer)
        second = opinion_of(scene, self.adapted)
        return choice.made(self.rankers[side], self.thresholds[side], second)

    @classmethod
    def load(cls, folder: Path, threshold: float | None = None) -> Self:
        """Read a folder, perhaps with another threshold for both sides."""
        manifest = load_manifest(_Manifest, folder)
        own = manifest.report_threshold, manifest.source_threshold
        parser = backend("parser")
        return cls(
            networks.load(folder / "proposer.npz")[0],
            parser,
            parser.with_roles(folder / ADAPTED),
            {side: networks.load(folder / f"{side}.npz") for side in SIDES},
            dict(zip(SIDES, own if threshold is None else [threshold] * 2, strict=True)),
        )


def save(
    folder: Path,
    proposer: Weights,
    graph: Path,
    rankers: Mapping[Side, Sequence[Weights]],
    thresholds: Mapping[Side, float],
) -> None:
    """Write a folder that `--backend` loads. `graph` is the adapted parser's role network."""
    with atomic_folder(folder) as fresh:
        copyfile(graph, fresh / ADAPTED)
        networks.save(fresh / "proposer.npz", [proposer])
        for side in SIDES:
            networks.save(fresh / f"{side}.npz", list(rankers[side]))
        report, source = (thresholds[side] for side in SIDES)
        _Manifest(report_threshold=report, source_threshold=source).save(fresh)
