"""Look-up in the extract. Words are named as lexical units are: `give up.v`, `city.n`."""

import json
import lzma
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

BUNDLED = Path(__file__).parent / "data" / "wordnet-3.0.json.xz"

# WordNet's own pointer symbols.
HYPERNYM, ENTAILMENT, CAUSE, PART_OF = "@", "*", ">", "#"

_ENDINGS = {
    "n": "s> ses>s xes>x zes>z ches>ch shes>sh men>man ies>y",
    "v": "s> ies>y es>e es> ed>e ed> ing>e ing>",
    "a": "er> est> er>e est>e",
    "r": "",
}
_RULES = {pos: [rule.split(">") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


@dataclass(frozen=True, slots=True)
class Entry:
    """A word in one class. `senses` are synset numbers, the most frequent first."""

    count: int = 0
    senses: tuple[int, ...] = ()
    derived: tuple[str, ...] = ()
    opposites: tuple[str, ...] = ()
    intransitive: bool = False
    proper: bool = False


class WordNet:
    """Records stay packed as text until they are asked for, so that loading is quick."""

    def __init__(self, path: Path = BUNDLED) -> None:
        stored = json.loads(lzma.decompress(path.read_bytes()))
        self._words: dict[str, str] = stored["words"]
        self._synsets: list[str] = stored["synsets"]
        self._irregular: dict[str, list[str]] = stored["irregular"]
        self._kinds: list[str] = stored["kinds"]
        self.entry = lru_cache(50_000)(self._entry)
        self.broader = lru_cache(50_000)(self._broader)

    def __contains__(self, word: str) -> bool:
        return word in self._words

    def lemmas(self, form: str, pos: str) -> list[str]:
        """Return the words that a lower-case form can be in a class, the most frequent first.

        >>> wordnet().lemmas("bought", "v")
        ['buy.v']
        """
        regular = [
            form.removesuffix(ending) + base
            for ending, base in _RULES[pos]
            if form.endswith(ending) and not form.endswith("ss")
        ]
        candidates = dict.fromkeys([form, *self._irregular.get(f"{form}.{pos}", regular)])
        known = [word for lemma in candidates if (word := f"{lemma}.{pos}") in self._words]
        return sorted(known, key=lambda word: -self.entry(word).count) if known[1:] else known

    def kind(self, word: str) -> str | None:
        """Return the broad class of a word's first sense, such as `noun.person`."""
        senses = self.entry(word).senses
        return self._kinds[int(self._synsets[senses[0]].partition(" ")[0])] if senses else None

    def linked(self, senses: Iterable[int], pointer: str) -> list[int]:
        """Follow one kind of pointer from some synsets."""
        return [
            sense + int(link[1:])
            for sense in senses
            for link in self._synsets[sense].split()[1:]
            if link[0] == pointer
        ]

    def _broader(self, senses: tuple[int, ...], pointer: str = HYPERNYM) -> dict[int, int]:
        """Return these synsets and all above them, each with its distance."""
        distances = dict.fromkeys(senses, 0)
        queue = list(senses)
        for sense in queue:
            for above in self.linked([sense], pointer):
                if above not in distances:
                    distances[above] = distances[sense] + 1
                    queue.append(above)
        return distances

    def _entry(self, word: str) -> Entry:
        if word not in self._words:
            return Entry()
        count, senses, derived, opposites, flags = self._words[word].split("|")
        return Entry(
            int(count or 0),
            tuple(map(int, senses.split())),
            tuple(filter(None, derived.split(","))),
            tuple(filter(None, opposites.split(","))),
            "i" in flags,
            "p" in flags,
        )


@cache
def wordnet() -> WordNet:
    """Return the bundled extract, loaded once."""
    return WordNet()
