"""Training examples: annotated documents cut into sentences, tallied, chosen and varied."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import log
from random import Random

from tokenizers import Tokenizer

from framekit.lexicon import Lexicon
from framekit.lexicon.usage import unit_of
from framekit.model import Document, FrameInstance
from framekit.segmentation import sentences_of, words

from ..runtime.pieces import positions_of
from .candidates import Candidates, Tally, by_sentence, form_at, role_ids
from .passages import passages

_log = logging.getLogger(__name__)

_BLOCK = 100  # sentences whose counts are held out together
_MARGIN = (1, 7)  # words of context left on each side of a cropped exemplar's annotation


@dataclass
class Block:
    """Neighbouring sentences' counts, and how much denser their annotation is than the rest."""

    tally: Tally
    density: float = 0.0


@dataclass(frozen=True)
class Example:
    """One sentence of a text, by its words' offsets, with the frames that it evokes."""

    text: str
    offsets: list[tuple[int, int]]
    instances: tuple[FrameInstance, ...]
    partial: bool
    block: Block

    def cropped(self, random: Random) -> "Example":
        """Drop most words around an exemplar's annotation: they cost much and teach little."""
        spans = [
            span for instance in self.instances for part in instance.parts for span in part.spans
        ]
        marked = positions_of(self.offsets, spans)
        start = max(0, marked[0] - random.randint(*_MARGIN))
        offsets = self.offsets[start : marked[-1] + 1 + random.randint(*_MARGIN)]
        return Example(self.text, offsets, self.instances, self.partial, self.block)


def without_repeats(documents: Sequence[Document]) -> list[Document]:
    """Drop exemplars that repeat running text, whose answers would otherwise count twice."""
    running = {
        _letters(document.text_of([sentence]))
        for document in documents
        if not document.partial
        for sentence in sentences_of(document)
    }
    return [one for one in documents if not one.partial or _letters(one.text) not in running]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def examples_of(documents: Iterable[Document], lexicon: Lexicon) -> Iterator[Example]:
    """Yield the annotated sentences. One with no frame at all counts as not annotated."""
    block, size, unusable, strays = Block(Tally()), 0, 0, 0
    roles = role_ids(lexicon)
    for document in documents:
        sentences = sentences_of(document)
        framed = [instance for instance in document.frames if instance.frame in lexicon]
        held = by_sentence(framed, sentences)
        unusable += len(document.frames)
        for index, numbers in held.items():
            instances = [framed[number] for number in numbers]
            if size >= _BLOCK or (size and index == next(iter(held)) and len(held) > 10):
                block, size = Block(Tally()), 0
            size += not document.partial
            offsets = words(document.text, sentences[index].start, sentences[index].end)
            usable = [one for one in instances if positions_of(offsets, one.trigger.spans)]
            unusable -= len(usable)
            strays += sum(
                argument.role not in roles[one.frame or ""]
                for one in usable
                for argument in one.arguments
            )
            if usable:
                yield Example(document.text, offsets, tuple(usable), document.partial, block)
    if strays:
        _log.warning("left out %d arguments whose role is not in the lexicon", strays)
    if unusable:
        _log.warning("left out %d instances with no trigger or no frame of the lexicon", unusable)


def count_forms(examples: list[Example], candidates: Candidates, tokenizer: Tokenizer) -> None:
    """Tally running text into each example's block, and all blocks into `candidates.tally`."""
    blocks = {id(example.block): example.block for example in examples}
    for example in examples:
        tally = example.block.tally
        for passage in passages(tokenizer, example.text, example.offsets):
            gold = {positions_of(passage.offsets, one.trigger.spans) for one in example.instances}
            for match in candidates.propose(passage):
                tally.seen[form_at(passage, match.positions)] += 1
                tally.chosen[form_at(passage, match.positions)] += match.positions in gold
        tally.units.update(unit_of(instance) for instance in example.instances)
    whole = candidates.tally
    for block in blocks.values():
        whole.seen.update(block.tally.seen)
        whole.chosen.update(block.tally.chosen)
    for block in blocks.values():
        rates = {form: whole.chosen[form] / whole.seen[form] for form in block.tally.seen}
        expected = sum(rates[form] * seen for form, seen in block.tally.seen.items())
        # Annotators covered some documents far more densely than others. The network is told
        # so while it trains, and need not guess it from the subject matter.
        block.density = 4 * log((block.tally.chosen.total() + 20) / (expected + 20))


def most_useful(
    exemplars: list[Example], count: int, lexicon: Lexicon, random: Random
) -> list[Example]:
    """Choose exemplars of the units that running text is likely to need and has least shown."""
    senses = Counter(unit.name for frame in lexicon.frames() for unit in frame.lexical_units)
    need, shown = {}, Counter[tuple[str, str]]()
    for frame in lexicon.frames():
        usual = sum(unit.count for unit in frame.lexical_units) / max(len(frame.lexical_units), 1)
        for unit in frame.lexical_units:
            weight = (1.5 if senses[unit.name] > 1 else 1) * (1.3 if unit.pos == "v" else 1)
            need[frame.name, unit.name] = weight * (unit.count + 0.2 + usual / 2)
            shown[frame.name, unit.name] = unit.count
    values, taken = [], Counter[tuple[str, str]]()
    shuffled = random.sample(exemplars, len(exemplars))
    for example in shuffled:
        key = unit_of(example.instances[0])
        taken[key] += 1
        values.append(need.get(key, 0.2) / (taken[key] + shown[key] / 2))
    best = sorted(range(len(values)), key=lambda index: -values[index])[:count]
    return [shuffled[index] for index in random.sample(best, len(best))]
