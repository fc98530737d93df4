"""Training the extractor on FAMuS pairs."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from framekit import backend
from framekit.errors import BackendError
from framekit.inputs import Corpus
from framekit.lexicon import framenet
from framekit.metrics.alignment import Score
from framekit.metrics.ceaf_rme import Clusters, ClustersLike, clusters_of, soft_match
from framekit.model import Argument, Event, FrameInstance
from framekit.sources import event_roles
from framekit.sources.building import build_records

from ..parser import Parser
from ..parser.adapting import Adaptation
from ..parser.decoding import RoleScores
from ..source.reading import passages_of
from .candidates import proposer_input
from .fitting import Marked, Solved, fit_proposer, fit_ranker
from .model import ADAPTED, BUNDLED, SIDES, Choice, Side, SpanModel, opinion_of, save, votes_of
from .networks import Weights
from .scene import Scene

_log = logging.getLogger(__name__)

_FOLDS = 5

_Case = tuple[Scene, FrameInstance]


def train(
    corpora: Iterable[Corpus],
    dev: Corpus | None,
    folder: Path,
    clusters: ClustersLike | None,
    afresh: bool,
    seed: int,
) -> None:
    """Fit a ranker for each side on each of five folds, and keep them all as a committee.

    The held-out answers choose the thresholds. Those for the reports also stand in for the gold
    fillers when the source's rankers learn, which thus learn how far to trust them.
    """
    known = {} if clusters is None else clusters_of(clusters)
    cases: dict[Side, list[_Case]] = {side: [] for side in SIDES}
    entities: list[Clusters] = []
    pairs = [(pair, dev is None) for corpus in corpora for pair in build_records(corpus)]
    pairs += [(pair, True) for pair in build_records(dev or ())]
    deciding = []
    for pair, decides in pairs:
        event = Event(document=pair.report, instance=pair.report.frames[0])
        roles = event_roles(framenet().frame(event.instance.frame or ""))
        told = pair.source.frames and not pair.source.frames[0].unlabelled
        if roles and told and not event.instance.unlabelled and passages_of(pair.source.text):
            # Offered candidates are known to hold the answer, which would make the task too easy.
            event = event.replace(document=pair.report.replace(candidates=()))
            source = Scene.of_source(event, pair.source.replace(candidates=()))
            cases["report"].append((Scene.of_report(event), event.instance))
            cases["source"].append((source, pair.source.frames[0]))
            if decides:
                deciding.append(len(entities))
            entities.append(known.get(pair.id or "", Clusters()))
    if sum(bool(gold.arguments) for _, gold in cases["source"]) < _FOLDS:
        raise BackendError(f"training needs at least {_FOLDS} pairs with roles on both sides")
    _log.info("read %d pairs", len(entities))
    base = None if afresh else SpanModel.load(BUNDLED)
    proposer = base.proposer if base else fit_proposer(list(_passages(cases, entities)), seed)
    parser = backend("parser")
    with TemporaryDirectory() as scratch:
        reports = [scene for scene, _ in cases["report"]]
        graph = BUNDLED / ADAPTED if base else Path(scratch, ADAPTED)
        opinions = (
            [opinion_of(scene, base.adapted) for scene in reports]
            if base
            else _adapt(parser, reports, cases["source"], graph, seed)
        )
        rankers, thresholds = {}, {}
        for side in SIDES:
            choices = [
                Choice.of(scene, votes_of(scene, parser), proposer) for scene, _ in cases[side]
            ]
            golds = [gold for _, gold in cases[side]]
            rankers[side] = _committee(choices, golds, base.rankers[side] if base else None, seed)
            answers = [
                one.made(
                    [rankers[side][at % _FOLDS]], 0, opinions[at] if side == "report" else None
                )
                for at, one in enumerate(choices)
            ]
            thresholds[side] = _threshold(
                side, [answers[at] for at in deciding], [golds[at] for at in deciding]
            )
            if side == "report":
                cases["source"] = [
                    (_with_fillers(scene, found, thresholds[side]), gold)
                    for (scene, gold), found in zip(cases["source"], answers, strict=True)
                ]
        save(folder, proposer, graph, rankers, thresholds)


def _adapt(
    parser: Parser, reports: Sequence[Scene], sources: Sequence[_Case], graph: Path, seed: int
) -> list[RoleScores | None]:
    """Adapt the parser to all pairs, and return what it says of each report when held out."""
    events = [(at, scene.surroundings()) for at, scene in enumerate(reports) if scene.anchors]
    events += [(at, one) for at, (s, gold) in enumerate(sources) if (one := s.retelling(gold))]
    adaptation = Adaptation(parser, [event for _, event in events])
    said: list[RoleScores | None] = [None] * len(reports)
    for fold in range(_FOLDS):
        adaptation.fit([n for n, (at, _) in enumerate(events) if at % _FOLDS != fold], graph, seed)
        adapted = parser.with_roles(graph)
        said[fold::_FOLDS] = [opinion_of(scene, adapted) for scene in reports[fold::_FOLDS]]
    adaptation.fit(range(len(events)), graph, seed)
    return said


def _passages(cases: dict[Side, list[_Case]], entities: Sequence[Clusters]) -> Iterator[Marked]:
    for side in SIDES:
        for (scene, gold), clusters in zip(cases[side], entities, strict=True):
            fillers = {scene.words_of(s) for argument in gold.arguments for s in argument.spans}
            mentions = {text for entity in getattr(clusters, side) for text in entity}
            for passage, origin in zip(scene.passages, scene.origins, strict=False):
                inside = range(origin, origin + len(passage.words))
                own = [(f[0] - origin, f[1] - origin) for f in fillers if f and f[0] in inside]
                named = [
                    (first, last)
                    for first, (start, _) in enumerate(passage.offsets)
                    for last, (_, end) in enumerate(passage.offsets[first:], first)
                    if scene.document.text[start:end] in mentions
                ]
                if own or named:
                    yield Marked(proposer_input(passage), (own, named))


def _committee(
    choices: Sequence[Choice],
    golds: Sequence[FrameInstance],
    starts: Sequence[Weights] | None,
    seed: int,
) -> list[Weights]:
    solved = {at: _solved(c, golds[at]) for at, c in enumerate(choices) if c.spans}
    return [
        fit_ranker(
            [one for at, one in solved.items() if at % _FOLDS != fold],
            seed + fold,
            starts[fold] if starts else None,
        )
        for fold in range(_FOLDS)
    ]


def _solved(choice: Choice, gold: FrameInstance) -> Solved:
    texts = [choice.text[span.start : span.end] for span in choice.spans]
    credit = np.zeros((len(choice.roles), len(texts)), np.float32)
    for argument in gold.arguments:
        if argument.role in choice.roles:
            row = credit[choice.roles.index(argument.role)]
            np.maximum(row, [_credit(text, argument.text) for text in texts], out=row)
    filled = {argument.role for argument in gold.arguments if argument.spans}
    return Solved(
        choice.inputs, credit, np.array([r not in filled for r in choice.roles], np.float32)
    )


def _credit(text: str, gold: str) -> float:
    return 1.0 if text == gold else 0.95 * soft_match(text, gold)


def _threshold(
    side: Side, answers: Sequence[Sequence[Argument]], golds: Sequence[FrameInstance]
) -> float:
    """Return the threshold under which held-out answers have the best exact plus soft F1."""
    rows = [
        (one.score, one.text in texts, max((soft_match(one.text, t) for t in texts), default=0))
        for found, gold in zip(answers, golds, strict=True)
        for one in found
        for texts in [[a.text for a in gold.arguments if a.role == one.role]]
    ]
    table = np.array(rows, float).reshape(-1, 3)
    wanted = sum(bool(argument.spans) for gold in golds for argument in gold.arguments)

    def scores(threshold: float) -> list[float]:
        kept = table[table[:, 0] >= threshold]
        return [Score.of(total, len(kept), wanted).f1 for total in kept[:, 1:].sum(axis=0)]

    best = max((step / 50 for step in range(5, 21)), key=lambda threshold: sum(scores(threshold)))
    _log.info("%s, held out: exact F1 %.3f, soft F1 %.3f at %.2f", side, *scores(best), best)
    return best


def _with_fillers(scene: Scene, found: Sequence[Argument], threshold: float) -> Scene:
    kept = [argument for argument in found if (argument.score or 0) >= threshold]
    instance = scene.event.instance.replace(arguments=kept)
    return replace(scene, event=scene.event.replace(instance=instance))
