"""Builds the bundled structure from the FrameNet releases and WordNet."""

import zipfile
from itertools import chain
from pathlib import Path

from ..files import read
from ..model import Document, Frame, LexicalUnit
from .lexicon import Lexicon, framenet
from .renames import between
from .usage import with_usage

_BARE = {"definition": None, "framenet": None}
_EXCEPTIONS = {"verb.exc": "v", "noun.exc": "n", "adj.exc": "a", "adv.exc": "adv"}


def structure_of(lexicon: Lexicon) -> Lexicon:
    """Return a lexicon without its definitions, bookkeeping and counts."""
    return Lexicon(
        map(_bare_frame, lexicon.frames()),
        [relation.replace(role_ids=()) for relation in lexicon.relations],
        [kind.replace(**_BARE) for kind in lexicon.semantic_types],
        name=lexicon.name,
    )


def _bare_frame(frame: Frame) -> Frame:
    return frame.replace(
        elements=[role.replace(**_BARE) for role in frame.elements],
        lexical_units=[_bare_unit(unit) for unit in frame.lexical_units],
        withdrawn_units=(),
        **_BARE,
    )


def _bare_unit(unit: LexicalUnit) -> LexicalUnit:
    # The release's own counts include dev and test sentences.
    lexemes = [lexeme.replace(order=None) for lexeme in unit.lexemes]
    return unit.replace(lexemes=lexemes, count=0, exemplars=0, **_BARE)


def irregular_forms(lexicon: Lexicon, wordnet: Path) -> dict[str, list[str]]:
    """Return WordNet's irregular forms of the words in a lexicon's units, by "lemma.pos"."""
    words = {
        word.lower()
        for frame in lexicon.frames()
        for unit in frame.lexical_units
        for word in (unit.name.rpartition(".")[0], *(lexeme.name for lexeme in unit.lexemes))
    }
    folder = zipfile.Path(wordnet, "wordnet/") if wordnet.is_file() else wordnet
    forms: dict[str, list[str]] = {}
    for file, pos in _EXCEPTIONS.items():
        for line in (folder / file).read_text(encoding="utf-8").splitlines():
            form, *lemmas = (word.replace("_", " ") for word in line.split())
            for lemma in lemmas:
                if lemma in words and lemma != form:
                    forms.setdefault(f"{lemma}.{pos}", []).append(form)
    return forms


def build(release: Path, earlier: Path, wordnet: Path) -> Lexicon:
    """Make the structure of a release, with former names, word forms and counts of use."""
    full = framenet(release)
    lexicon = structure_of(full).replace(
        name="FrameNet 1.7",
        forms=irregular_forms(full, wordnet),
        renames=between(framenet(earlier), full),
    )
    documents = (read(release, "framenet", split=split) for split in ("train", "train-exemplars"))
    items = chain.from_iterable(documents)
    return with_usage(lexicon, (item for item in items if isinstance(item, Document)))
