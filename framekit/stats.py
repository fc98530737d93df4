"""How much annotation a corpus holds."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from .fate import is_unknown
from .inputs import Corpus, items_of, name_of, sides_of
from .model import Document, EntailmentPair, Item, SourcePair, documents_of

_TOTALS = ("sentences", "frames", "roles", "null_instantiations", "unknown_frames")


@dataclass
class Statistics:
    """Counts over a corpus. `frames` and `roles` count the instances and fillers of each frame."""

    totals: Counter[str] = field(default_factory=Counter)
    frames: Counter[str] = field(default_factory=Counter)
    roles: Counter[str] = field(default_factory=Counter)
    sides: dict[str, Counter[str]] = field(default_factory=dict)

    def add(self, item: Item) -> None:
        """Count one more document or pair."""
        if isinstance(item, EntailmentPair):
            self.totals.update(pairs=1, positive_pairs=int(item.label is True))
        elif isinstance(item, SourcePair):
            self.totals.update(pairs=1, positive_pairs=int(item.valid_source is True))
        for side, document in zip(sides_of(item), documents_of(item), strict=True):
            counts = _counts(document)
            self.totals.update(counts)
            if side:
                self.sides.setdefault(side, Counter()).update(counts)
            for instance in document.frames:
                if instance.frame is not None:
                    self.frames[instance.frame] += 1
                    self.roles[instance.frame] += sum(bool(a.spans) for a in instance.arguments)

    def summary(self) -> dict[str, float]:
        """Return the totals, the averages per document and pair, and the share of Unknown."""
        totals = self.totals
        summary: dict[str, float] = {name: totals[name] for name in ("documents", *_TOTALS)}
        summary["distinct_frames"] = len(self.frames)
        summary["unknown_share"] = totals["unknown_frames"] / (totals["frames"] or 1)
        groups = {"document": (totals, totals["documents"])}
        if pairs := totals["pairs"]:
            summary |= {"pairs": pairs, "positive_pairs": totals["positive_pairs"]}
            groups["pair"] = sum(self.sides.values(), Counter()), pairs
            groups |= {side: (counts, counts["documents"]) for side, counts in self.sides.items()}
        for unit, (counts, size) in groups.items():
            for name in ("frames", "roles"):
                summary[f"{name}_per_{unit}"] = counts[name] / (size or 1)
        return summary

    def by_frame(self) -> list[dict[str, str | float]]:
        """Return a row for each frame, the most frequent first."""
        return [
            {"frame": name, "instances": count, "roles": self.roles[name]}
            for name, count in sorted(self.frames.items(), key=lambda row: (-row[1], row[0]))
        ]


def statistics(corpus: Corpus) -> Statistics:
    """Count the frames and roles of a file or some items."""
    result = Statistics()
    for item in items_of(corpus):
        result.add(item)
    return result


def by_item(corpus: Corpus) -> Iterator[dict[str, str | float]]:
    """Give a row of counts for each document or pair."""
    for number, item in enumerate(items_of(corpus), 1):
        totals = statistics(item).totals
        yield {"id": name_of(item, number), **{name: totals[name] for name in _TOTALS}}


def _counts(document: Document) -> dict[str, int]:
    arguments = [argument for instance in document.frames for argument in instance.arguments]
    filled = sum(bool(argument.spans) for argument in arguments)
    return {
        "documents": 1,
        "sentences": len(document.sentences),
        "frames": len(document.frames),
        "roles": filled,
        "null_instantiations": len(arguments) - filled,
        "unknown_frames": sum(is_unknown(instance.frame) for instance in document.frames),
    }
