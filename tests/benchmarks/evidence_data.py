"""WiCE and SciFact as pages, claims and relevance judgements."""

import csv
import json
import random
import re
from collections import defaultdict

from framekit import Document
from framekit.evidence.claims import Claim


def lines(path):
    with path.open(encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def wice(folder, unsupported=False):
    """Pool the cited pages in pieces of 8 sentences. Claims with no support only if asked."""
    pages, claims, qrels = [], [], {}
    for record in lines(folder / "claim_dev.jsonl"):
        meta, sentences = record["meta"], record["evidence"]
        name = meta["id"]
        pages += [
            Document(id=f"{name}-{first // 8}", text=" ".join(sentences[first : first + 8]))
            for first in range(0, len(sentences), 8)
        ]
        if support := {int(n) for group in record["supporting_sentences"] for n in group}:
            qrels[name] = {f"{name}-{number // 8}": 1 for number in support}
        if support or unsupported:
            claims.append(
                Claim(
                    id=name,
                    text=record["claim"],
                    paragraph=meta["claim_context"],
                    heading=meta["claim_section"],
                    title=meta["claim_title"],
                )
            )
    return pages, claims, qrels


def altered(folder, claims):
    """Make WiCE claims false, by changing a number that their supporting sentences give."""
    draw, found = random.Random(0), []
    for claim, record in zip(claims, lines(folder / "claim_dev.jsonl"), strict=True):
        support = " ".join(
            record["evidence"][int(n)] for group in record["supporting_sentences"] for n in group
        )
        numbers = re.finditer(r"(?<![\w,.])\d+(?!\w|[,.]\d)", claim.text)
        given = [number for number in numbers if re.search(rf"\b{number[0]}\b", support)]
        if given and record["label"] != "not_supported":
            old = draw.choice(given)
            new = int(old[0]) + draw.randint(3, 9)
            text = f"{claim.text[: old.start()]}{new}{claim.text[old.end() :]}"
            found.append(claim.replace(id=f"{claim.id}-altered", text=text))
    return found


def scifact(folder, split):
    """Return the abstracts, and the claims of BEIR's `train` or `test` split."""
    pages = [
        Document(id=record["doc_id"], title=record["title"], text=" ".join(record["abstract"]))
        for record in lines(folder / "corpus.jsonl")
    ]
    qrels = defaultdict(dict)
    with (folder / "qrels" / f"{split}.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            qrels[row["query-id"]][row["corpus-id"]] = int(row["score"])
    queries = lines(folder / "queries.jsonl")
    claims = [Claim(id=q["_id"], text=q["text"]) for q in queries if q["_id"] in qrels]
    return pages, claims, dict(qrels)
