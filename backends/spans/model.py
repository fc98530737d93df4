"""A trained extractor: its networks, its thresholds, and its folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from framekit.files import atomic_folder
from framekit.model import Argument, Span

from ..runtime.folder import Manifest, load_manifest
from ..source.reading import Floats
from . import networks
from .candidates import candidates_of
from .decoding import best_filler, chances_of
from .features import features_of
from .networks import Weights
from .scene import Scene, Votes

BUNDLED = Path(__file__).parent / "data"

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
    texts: Sequence[str]
    inputs: Mapping[str, Floats]
    offered: bool

    @classmethod
    def of(cls, scene: Scene, votes: Votes, proposer: Weights) -> Self:
        """Find and describe the candidates."""
        found = candidates_of(scene, votes, proposer)
        spans = [scene.span(*both) for both in zip(found.first, found.last, strict=True)]
        texts = [scene.document.text_of([span]) for span in spans]
        inputs = features_of(scene, votes, found) if spans else {}
        return cls(scene.roles, spans, texts, inputs, bool(scene.document.candidates))

    def made(self, rankers: Sequence[Weights], threshold: float) -> list[Argument]:
        """Return the best filler of each role that has one good enough."""
        if not self.spans:
            return []
        chances = chances_of(rankers, self.inputs, self.offered)
        return [
            Argument(role=role, spans=(self.spans[at],), text=self.texts[at], score=score)
            for role, row in zip(self.roles, chances, strict=True)
            for at, score in [best_filler(row, self.texts)]
            if score >= threshold
        ]


def votes_of(scene: Scene, parser: Any) -> Votes:
    """Ask the bundled parser about a scene's anchors."""
    return scene.votes(parser.role_scores(scene.requests()))


@dataclass(frozen=True)
class SpanModel:
    """A proposer of spans, and for each side a committee of rankers and a threshold."""

    proposer: Weights
    rankers: Mapping[Side, Sequence[Weights]]
    thresholds: Mapping[Side, float]

    def arguments(self, scene: Scene, votes: Votes) -> list[Argument]:
        """Fill a scene's roles."""
        side: Side = "report" if scene.survey is None else "source"
        return Choice.of(scene, votes, self.proposer).made(
            self.rankers[side], self.thresholds[side]
        )

    @classmethod
    def load(cls, folder: Path, threshold: float | None = None) -> Self:
        """Read a folder, perhaps with another threshold for both sides."""
        manifest = load_manifest(_Manifest, folder)
        own = manifest.report_threshold, manifest.source_threshold
        return cls(
            networks.load(folder / "proposer.npz")[0],
            {side: networks.load(folder / f"{side}.npz") for side in SIDES},
            dict(zip(SIDES, own if threshold is None else [threshold] * 2, strict=True)),
        )

    def save(self, folder: Path) -> None:
        """Write a folder that `--backend` loads."""
        with atomic_folder(folder) as fresh:
            networks.save(fresh / "proposer.npz", [self.proposer])
            for side in SIDES:
                networks.save(fresh / f"{side}.npz", list(self.rankers[side]))
            report, source = (self.thresholds[side] for side in SIDES)
            _Manifest(report_threshold=report, source_threshold=source).save(fresh)
