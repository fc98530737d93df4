"""The `frames` backend: entailed only where there is a proof."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from os import PathLike

from framekit import Document, FrameInstance, FramekitError, Lexicon, Span, Trigger, framenet
from framekit.backends import BackendLike, as_backend
from framekit.entailment import Entailment, Excerpt, Gap
from framekit.fate import Renamer
from framekit.hierarchy import Hierarchy
from framekit.parsing import DEFAULT, parse_many

from .explaining import refusal, unsupported, verdict
from .meanings import Meanings
from .reading import Reading
from .search import Search
from .words import Word

LONGEST_HYPOTHESIS = 5_000
"""In characters."""

_Request = tuple[Reading, Iterable[Word]]


# Provers that differ only in other options share their indexes.
_meanings = lru_cache(maxsize=4)(Meanings)


class FrameProver:
    """Proves a hypothesis frame by frame and role by role.

    `parser` is the backend for sides without frames, and `rules` a file of further inferences.
    `assumptions` is how many links a proof may take from the nearness of words in a long sentence.
    """

    def __init__(
        self,
        parser: BackendLike = DEFAULT,
        assumptions: int = 2,
        rules: str | PathLike[str] | None = None,
        lexicon: Lexicon | str | None = None,
        hierarchy: Hierarchy | None = None,
    ) -> None:
        self._parser = parser
        self._assumptions = assumptions
        self._lexicon = lexicon if isinstance(lexicon, Lexicon) else framenet(lexicon)
        hierarchy = hierarchy or self._lexicon.hierarchy
        hierarchy = hierarchy.with_rules(rules) if rules else hierarchy
        self._meanings = _meanings(self._lexicon, hierarchy)

    def score(self, pairs: Sequence[tuple[Document, Document]], /) -> list[float]:
        """Return at least a half for each pair that is proved, and less for the others."""
        return [result.score for result in self.judge(pairs)]

    def judge(self, pairs: Sequence[tuple[Document, Document]], /) -> list[Entailment]:
        """Prove each hypothesis from its text, or say what is missing."""
        started = [self._start(text, hypothesis) for text, hypothesis in pairs]
        self._parse([request for _, requests in started for request in requests])
        return [x if isinstance(x, Entailment) else verdict(x, x.best()) for x, _ in started]

    def _start(
        self, text: Document, hypothesis: Document
    ) -> tuple[Search | Entailment, list[_Request]]:
        """Refuse at once what no parse could prove, or else say which words need frames."""
        if len(hypothesis.text) > LONGEST_HYPOTHESIS:
            raise FramekitError(
                f"a hypothesis can have {LONGEST_HYPOTHESIS} characters, and this one has "
                f"{len(hypothesis.text)}: {hypothesis.text[:40]!r}..."
            )
        search = Search(self._read(text), self._read(hypothesis), self._meanings, self._assumptions)
        if not search.asked:
            whole = Excerpt(start=0, end=len(hypothesis.text), text=hypothesis.text)
            gap = Gap(reason="word", hypothesis=whole, message="the hypothesis states nothing")
            return Entailment(entailed=False, score=0.0, unproved=(gap,)), []
        possible = {word: search.possible(word) for word in search.asked}
        if lacking := [word for word, found in possible.items() if not found]:
            return refusal(search, tuple(unsupported(search, word) for word in lacking)), []
        asked = [word for word in search.asked if search.needs_frame(word)]
        useful = dict.fromkeys(given for word in asked for given in possible[word])
        requests: list[_Request] = [(search.text, useful), (search.hypothesis, asked)]
        return search, [request for request in requests if asked and not request[0].gold]

    def _read(self, document: Document) -> Reading:
        reading = Reading(document, self._meanings)
        if reading.gold:
            reading.attach(Renamer(self._lexicon)(document).frames)
        return reading

    def _parse(self, requests: list[_Request]) -> None:
        """Name the triggers where the parser takes them: it then misses none, and does less."""
        if not requests:
            return
        parser = as_backend(self._parser)
        targeted = "triggers" in getattr(parser, "starts", ())
        documents = [
            Document(
                text=reading.document.text,
                sentences=reading.sentences,
                frames=self._triggers(words) if targeted else (),
            )
            for reading, words in requests
        ]
        parsed = parse_many(documents, parser, given="triggers" if targeted else None)
        for (reading, _), document in zip(requests, parsed, strict=True):
            reading.attach(document.frames)

    def _triggers(self, words: Iterable[Word]) -> tuple[FrameInstance, ...]:
        return tuple(
            FrameInstance(
                trigger=Trigger(spans=tuple(Span(start=x.start, end=x.end) for x in parts))
            )
            for word in sorted(words, key=lambda word: word.start)
            if self._meanings.frames_of(word)
            for parts in [(word, *(x for x in word.parts if not x.content and " " in word.lemma))]
        )
