"""Rebuild the extract: `framekit data build wordnet`."""

import json
import lzma
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .extract import BUNDLED, CAUSE, ENTAILMENT, HYPERNYM, PART_OF

_FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_KEPT = {"@": HYPERNYM, "@i": HYPERNYM, "*": ENTAILMENT, ">": CAUSE}
_PLACES = (15, 17)  # noun.location and noun.object: only their parts are kept
_WITH_OBJECT = {"05", "08", "09", "10", "11", *map(str, range(14, 22))}

_Path = Path | zipfile.Path
_Address = tuple[str, str]


class _Synset(NamedTuple):
    kind: int
    words: list[str]
    pointers: list[tuple[str, _Address, int, int]]
    intransitive: bool
    capitalised: set[str]


def build(corpus: Path, path: Path = BUNDLED) -> None:
    """Keep every word with its common senses: rare ones would link nearly anything."""
    folder = zipfile.Path(corpus, "wordnet/") if corpus.is_file() else corpus
    synsets = {address: synset for pos in _FILES for address, synset in _synsets(folder, pos)}
    numbers = {address: number for number, address in enumerate(synsets)}
    ranked = _ranked_senses(folder)
    common = {word: _common(senses) for word, senses in ranked.items()}

    def linked(word: str, symbols: str) -> str:
        found = {
            synsets[target].words[to - 1]: None
            for address in common[word]
            for symbol, target, origin, to in synsets[address].pointers
            if symbol in symbols and origin and synsets[address].words[origin - 1] == word
        }
        return ",".join(found)

    def word_record(word: str) -> str:
        count = sum(count for _, count in ranked[word])
        senses = " ".join(str(numbers[address]) for address in common[word])
        first = synsets[common[word][0]]
        flags = "i" * first.intransitive + "p" * (word in first.capitalised)
        return "|".join([str(count or ""), senses, linked(word, "+\\"), linked(word, "!"), flags])

    def synset_record(address: _Address) -> str:
        synset = synsets[address]
        kept = _KEPT | ({"#p": PART_OF} if synset.kind in _PLACES else {})
        # Offsets from the synset's own number compress far better than the numbers do.
        links = [
            f"{kept[symbol]}{numbers[target] - numbers[address]}"
            for symbol, target, _, _ in synset.pointers
            if symbol in kept
        ]
        return " ".join([str(synset.kind), *links])

    stored = {
        "kinds": [fields[1] for fields in _rows(folder / "lexnames")],
        "words": {word: word_record(word) for word in sorted(common)},
        "synsets": [synset_record(address) for address in synsets],
        "irregular": {
            _word(form, pos): [lemma.replace("_", " ") for lemma in lemmas]
            for pos, name in _FILES.items()
            for form, *lemmas in _rows(folder / f"{name}.exc")
        },
    }
    path.write_bytes(lzma.compress(json.dumps(stored, separators=(",", ":")).encode()))


def _rows(path: _Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.partition(" | ")[0].split() for line in lines if not line.startswith(" "))


def _word(lemma: str, pos: str) -> str:
    return lemma.partition("(")[0].lower().replace("_", " ") + f".{pos}"


def _synsets(folder: _Path, pos: str) -> Iterator[tuple[_Address, _Synset]]:
    for offset, kind, _, size, *rest in _rows(folder / f"data.{_FILES[pos]}"):
        first = 2 * int(size, 16) + 1
        last = first + 4 * int(rest[first - 1])
        pointers = [
            (symbol, (other.replace("s", "a"), target), int(ends[:2], 16), int(ends[2:], 16))
            for symbol, target, other, ends in (rest[at : at + 4] for at in range(first, last, 4))
        ]
        words = [_word(lemma, pos) for lemma in rest[: first - 1 : 2]]
        intransitive = pos == "v" and _WITH_OBJECT.isdisjoint(rest[last + 2 :: 3])
        capitalised = {_word(lemma, pos) for lemma in rest[: first - 1 : 2] if lemma[0].isupper()}
        yield (pos, offset), _Synset(int(kind), words, pointers, intransitive, capitalised)


def _ranked_senses(folder: _Path) -> dict[str, list[tuple[_Address, int]]]:
    ranked = defaultdict(list)
    for key, offset, _, count in sorted(_rows(folder / "index.sense"), key=lambda x: int(x[2])):
        lemma, _, code = key.rpartition("%")
        pos = "nvara"[int(code[0]) - 1]
        ranked[_word(lemma, pos)].append(((pos, offset), int(count)))
    return ranked


def _common(senses: list[tuple[_Address, int]]) -> list[_Address]:
    """Keep the first sense, and those with a fair share of the word's uses, smoothed."""
    total = sum(count + 1 for _, count in senses)
    return [
        address
        for rank, (address, count) in enumerate(senses[:5])
        if rank == 0 or (count + 1) / total >= 0.07
    ]
