"""Documents and pairs as HTML, alone or beside their gold versions."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from ..inputs import sides_of
from ..metrics.alignment import align
from ..metrics.frames import Evocation, evocations, is_scored, match_instances, within_reach
from ..model import Argument, Document, EntailmentPair, Item, SourcePair, Span, documents_of
from .layout import Drawing, by_passage, cells_of, colours_for, passages, place_of, position
from .markup import HERE, Mark, highlight, render
from .proofs import saved_proof_html


class _Passage(NamedTuple):
    """A sentence, and a row for each instance: one drawing, or the gold and the predicted one."""

    text: Markup
    rows: list[list[Drawing | None]]


def item_html(item: Item, gold: Item | None = None, most: int | None = None) -> Markup:
    """Draw a document or pair, with no more than `most` sentences of each document."""
    sides = []
    for index, (name, document) in enumerate(zip(sides_of(item), documents_of(item), strict=True)):
        rest = (
            _alone(document) if gold is None else _beside(documents_of(gold)[index], document, name)
        )
        shown = list(islice(rest, most))
        hidden = len(passages(document)) - len(shown) if len(shown) == most else 0
        sides.append((name, document.title, shown, hidden))
    return render(
        HERE / "item.html",
        id=item.id,
        label=_label(item),
        gold_label=gold and _label(gold),
        sides=sides,
        proof=saved_proof_html(item) if isinstance(item, EntailmentPair) else None,
        compared=gold is not None,
    )


def _label(item: Item) -> str | None:
    if isinstance(item, EntailmentPair) and item.label is not None:
        return "entailed" if item.label else "not entailed"
    if isinstance(item, SourcePair) and item.valid_source is not None:
        return "valid source" if item.valid_source else "not a valid source"
    return None


def _alone(document: Document) -> Iterator[_Passage]:
    text = document.text
    for passage, instances in by_passage(document):
        marks = [Mark(s, "evoker", i.frame or "") for i in instances for s in i.trigger.spans]
        rows: list[list[Drawing | None]] = [
            [Drawing(i, cells_of(text, i, passage, colours_for(i)))] for i in instances
        ]
        yield _Passage(highlight(text, marks, passage), rows)


def _beside(gold: Document, predicted: Document, side: str) -> Iterator[_Passage]:
    found, wanted = evocations(predicted), evocations(gold)
    if side == "source":  # the event is the report's, wherever a system saw its trigger
        found, wanted = ([one._replace(trigger=()) for one in part] for part in (found, wanted))
    judged = {id(one) for one in within_reach(found, gold)}
    alignment = match_instances(found, wanted)
    rows: list[tuple[Evocation | None, Evocation | None]] = [
        *((truth, guess) for guess, truth in alignment.pairs),
        *((truth, None) for truth in alignment.missed),
        *((None, guess) for guess in alignment.spurious),
    ]
    parts = passages(gold)
    grouped = defaultdict(list)
    for truth, guess in rows:
        instance = next(one.instance for one in (truth, guess) if one)
        grouped[place_of(instance, parts)].append((instance, truth, guess))
    for index, passage in enumerate(parts):
        here = sorted(grouped[index], key=lambda row: position(row[0]))
        marks = [Mark(span, "evoker") for instance, _, _ in here for span in instance.trigger.spans]
        drawn = [
            _row(gold.text, passage, truth, guess, guess is None or id(guess) in judged)
            for _, truth, guess in here
        ]
        yield _Passage(highlight(gold.text, marks, passage), drawn)


def _row(
    text: str, passage: Span, gold: Evocation | None, predicted: Evocation | None, judged: bool
) -> list[Drawing | None]:
    verdicts = ["", ""]
    wrong: list[list[Argument]] = [[], []]
    if gold is None or predicted is None:
        verdicts = ["missed", "not in gold" if judged else ""]
    elif gold.frame and gold.frame != predicted.frame:
        verdicts[1] = "wrong frame"
    elif gold.frame and not gold.instance.unlabelled:
        matches = align(predicted.fillers, gold.fillers).matches
        right = {match.gold for match in matches}, {match.predicted for match in matches}
        for side, one in enumerate((gold, predicted)):
            scored = filter(is_scored, one.instance.arguments)
            wrong[side] = [a for index, a in enumerate(scored) if index not in right[side]]
    colours = colours_for(*(one.instance for one in (gold, predicted) if one))
    return [
        Drawing(one.instance, cells_of(text, one.instance, passage, colours, mistakes), verdict)
        if one
        else None
        for one, verdict, mistakes in zip((gold, predicted), verdicts, wrong, strict=True)
    ]
