"""Check that a whole release survives being read and written, element for element.

python tests/benchmarks/framenet_round_trip.py RELEASE [fulltext] [lexicon]
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from lxml import etree

import framekit


def shape(tree):
    return [
        (
            etree.QName(one).localname,
            tuple(sorted(one.items())),
            len(one),
            not len(one) and one.text,
        )
        for one in tree.iter("{*}*")
    ]


def fulltext(release, work):
    counts = Counter()
    schema = etree.XMLSchema(file=release / "schema" / "fullText.xsd")
    for original in sorted(release.glob("fulltext/*.xml")):
        framekit.write(framekit.read(original), work / "a.jsonl")
        losses = framekit.write(framekit.read(work / "a.jsonl"), work / "a.xml", "framenet")
        written = etree.parse(work / "a.xml")
        same = not losses and shape(written) == shape(etree.parse(original))
        counts.update(files=1, same=same, valid=schema.validate(written))
    print("full text:", dict(counts))


def lexicon(release, work):
    framekit.framenet(release).export(work / "lexicon")
    schema = etree.XMLSchema(file=release / "schema" / "frame.xsd")
    counts, missing = Counter(), Counter()
    files = [*release.glob("frame/*.xml"), release / "frRelation.xml", release / "semTypes.xml"]
    for original in files:
        written = etree.parse(work / "lexicon" / original.relative_to(release))
        if original.parent.name == "frame":
            counts.update(frames=1, valid=schema.validate(written))
        lost = Counter(shape(etree.parse(original))) - Counter(shape(written))
        missing.update(tag for tag, *_ in lost.elements())
    print("lexicon:", dict(counts), "elements that differ:", dict(missing))


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for job in sys.argv[2:] or ["fulltext", "lexicon"]:
            {"fulltext": fulltext, "lexicon": lexicon}[job](Path(sys.argv[1]), Path(folder))
