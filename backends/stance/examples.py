"""Labelled examples of stance, from SciFact and WiCE."""

import csv
import json
import random
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from framekit.evidence.stance import StanceLabel
from framekit.stemming import stems

_LABELS: dict[str, StanceLabel] = {"SUPPORT": "supportive", "CONTRADICT": "refutative"}
_PAGE = 8
_NAMES = ("Lisbon", "Nairobi", "Siemens", "Toyota", "Denmark", "Quebec")


class Example(NamedTuple):
    """A claim, a page's sentences, and the numbers of those that decide the label."""

    claim: str
    sentences: list[str]
    label: StanceLabel
    deciding: frozenset[int] = frozenset()
    group: str = ""


def _lines(path: Path) -> list[Any]:
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def scifact(folder: Path, split: Literal["train", "test"]) -> Iterator[Example]:
    """Pair each claim of one of BEIR's splits with each abstract that it cites."""
    abstracts = {str(one["doc_id"]): one["abstract"] for one in _lines(folder / "corpus.jsonl")}
    claims = {one["_id"]: one for one in _lines(folder / "queries.jsonl")}
    with (folder / "qrels" / f"{split}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            claim, cited = claims[row["query-id"]], row["corpus-id"]
            evidence = claim["metadata"].get(cited, [])
            yield Example(
                claim["text"],
                [" ".join(sentence.split()) for sentence in abstracts[cited]],
                _LABELS[evidence[0]["label"]] if evidence else "related",
                frozenset(number for one in evidence for number in one["sentences"]),
                cited,
            )


def wice(folder: Path) -> Iterator[Example]:
    """Give each claim its best supporting page and its nearest other page, and falsify it.

    SciFact has almost no wrong numbers or names, which are most of what is wrong in prose.
    """
    chance = random.Random(0)
    for record in _lines(folder / "claim_dev.jsonl"):
        claim, sentences, name = record["claim"], record["evidence"], record["meta"]["id"]
        support = {int(n) for group in record["supporting_sentences"] for n in group}
        if record["label"] == "not_supported":
            continue
        asked = set(stems(claim))
        shared = [len(asked.intersection(stems(sentence))) for sentence in sentences]
        best = max(sorted(support), key=shared.__getitem__)
        page = sentences[best - best % _PAGE :][:_PAGE]
        yield Example(claim, page, "supportive", group=name)
        if false := _falsified(claim, sentences[best], page, chance):
            yield Example(false, page, "refutative", group=name)
        # A claim can also follow its source word for word, and then any change is the point.
        quoted = min((one for one in page if len(one.split()) > 6), key=len, default="")
        if false := _falsified(quoted, quoted, page, chance):
            yield Example(quoted, page, "supportive", group=name)
            if chance.random() < 0.5:
                yield Example(false, page, "refutative", group=name)
            else:
                altered = [false if one == quoted else one for one in page]
                yield Example(quoted, altered, "refutative", group=name)
        taken = {number // _PAGE for number in support}
        if others := [n for n in range(len(sentences)) if n // _PAGE not in taken]:
            nearest = max(others, key=shared.__getitem__)
            yield Example(
                claim, sentences[nearest - nearest % _PAGE :][:_PAGE], "related", group=name
            )


def _falsified(claim: str, sentence: str, page: list[str], chance: random.Random) -> str | None:
    """Change a number, a name or the polarity of something that the sentence confirms."""
    changes: dict[str, Callable[[str], str]] = {
        r"(?<![\w.,:/])(\d+)(?![\w:/]|[.,]\d)": lambda old: str(int(old) + chance.randint(2, 9)),
        r"\b(?:by|in|to|at) ([A-Z]\w+(?: [A-Z]\w+)*)\b(?! \d)": lambda _: chance.choice(_NAMES),
        r"\b(?:is|are|was|were|has|have|had) (?!not)([a-z]+)": "not {}".format,
    }
    found = [
        claim[: match.start(1)] + new + claim[match.end(1) :]
        for pattern, change in changes.items()
        for match in re.finditer(pattern, claim)
        if match[0] in sentence and (new := change(match[1])) not in " ".join(page)
    ]
    return chance.choice(found) if found else None
