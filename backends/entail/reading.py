"""All that the prover knows of one document: words, links, scope, reference and frames."""

from bisect import bisect_left
from collections.abc import Container, Iterable
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from framekit import Argument, Document, FrameInstance, Span
from framekit.entailment import Excerpt
from framekit.fate.anaphora import is_anaphora
from framekit.segmentation import sentences_of

from .chunks import OBJECT, POSSESSIVES, POSSESSOR, SUBJECT, is_title, link
from .english import VALENCES
from .grammar import link_words
from .meanings import Meanings
from .reference import References
from .scope import Scopes, mood_of
from .sentences import words_of
from .tagging import NOUNS, VERBS, Tag
from .words import Word


class Filler(NamedTuple):
    """A role of a frame, with the word that heads it."""

    argument: Argument
    head: Word


class Evoked(NamedTuple):
    """The frame that a word evokes."""

    frame: str
    fillers: list[Filler]


class Reading:
    """A document as linked words. It is `gold` if it came with its frames."""

    def __init__(self, document: Document, meanings: Meanings) -> None:
        self.document = document
        self._meanings = meanings
        self.gold = any(instance.frame for instance in document.frames)
        self.sentences = sentences_of(document)
        self.words: list[Word] = []
        self.lengths: list[int] = []
        self.frames: dict[Word, Evoked] = {}
        moods = {}
        for number, sentence in enumerate(self.sentences):
            words = words_of(document.text, sentence, number)
            link_words(words)
            self.words += words
            self.lengths.append(len(words))
            if words and (mood := mood_of(words)):
                moods[number] = mood
        self.scopes = Scopes(moods, meanings.unsettles)

    @cached_property
    def references(self) -> References:
        """The words that corefer. Pronouns are guessed only where nobody annotated them."""
        references = References(self.words, lambda word: not self.scopes.over(word))
        if not self.gold:
            references.guess_pronouns(self.words)
        return references

    def resolve_pronouns(self, unless: Container[str]) -> None:
        """Hand each pronoun's links to the noun that it stands for, if there is one."""
        for word in self.words:
            if (word.tag is Tag.PRONOUN or word.form in POSSESSIVES) and word.form not in unless:
                for noun in [x for x in self.references.same(word) if x.tag in NOUNS][:1]:
                    word.content = False
                    for made in word.up:
                        link(made.head, made.label, noun)

    def frames_of(self, word: Word) -> list[str]:
        """Return the frame that a word evokes, or before parsing, all that it may."""
        if self.gold:
            return [self.frames[word].frame] if word in self.frames else []
        return self._meanings.frames_of(word)

    def attach(self, instances: Iterable[FrameInstance]) -> None:
        """Give each frame to the word that heads its trigger."""
        for instance in instances:
            trigger = [word for span in instance.trigger.spans for word in self._within(span)]
            verbs = [word for word in trigger if word.tag in VERBS]
            word = next((x for x in (*verbs, *reversed(trigger)) if x.content), None)
            fillers = [
                Filler(argument, head)
                for argument in instance.arguments
                if (head := self.head_of(argument.spans))
            ]
            if is_anaphora(instance.frame):
                ends = (self.head_of(instance.trigger.spans), *(x.head for x in fillers))
                for first, second in pairwise(filter(None, ends)):
                    self.references.join(first, second)
            elif word and instance.frame and word not in self.frames:
                checked = fillers if self.gold else self._corrected(word, instance.frame, fillers)
                self.frames[word] = Evoked(instance.frame, checked)

    def _corrected(self, trigger: Word, frame: str, fillers: list[Filler]) -> list[Filler]:
        """Overrule predicted roles where the grammar is sure of them."""
        roles = VALENCES.get(f"{frame}.{trigger.stem}") or VALENCES.get(frame, {})
        if trigger.tag not in VERBS:
            agent = roles.get(SUBJECT, "") if is_title(trigger) else ""
            subject = agent or roles.get(SUBJECT, "") * bool(trigger.dependents("of"))
            of = roles.get(OBJECT) or roles.get(SUBJECT, "")
            roles = roles | {"of": of, "by": subject, POSSESSOR: "" if agent else subject}
        sure = {x.dependent: roles[x.label] for x in trigger.down if roles.get(x.label)}
        kept = [x for x in fillers if sure.get(x.head, x.argument.role) == x.argument.role]
        for word in sure.keys() - {x.head for x in kept}:
            phrase = self.phrase(word)
            span = Span(start=phrase.start, end=phrase.end)
            kept.append(Filler(Argument(role=sure[word], spans=(span,), text=phrase.text), word))
        return sorted(kept, key=lambda filler: filler.head.start)

    def phrase(self, word: Word) -> Excerpt:
        """Return the noun group that a word heads, or else the word."""
        return self.excerpt(*(word.group if word.group[-1:] == [word] else [word]))

    def head_of(self, spans: Iterable[Span]) -> Word | None:
        """Return the head of the first phrase under some spans."""
        words = [word for span in spans for word in self._within(span)]
        content = [word for word in words if word.content]
        clauses = [x for x in content if x.tag in VERBS and not x.group and _governs(x, content)]
        if clauses:
            return clauses[0]
        for word in content:
            if word.group[-1:] == [word] and not set(word.heads(POSSESSOR)) & set(words):
                return word
        if content:
            return next((x for x in reversed(content) if x.tag in NOUNS), content[-1])
        # A relative pronoun stands for the noun before it.
        before = self.words[: self._index(words[0].start)][-3:] if words else []
        relative = bool(words) and words[-1].tag in (Tag.WH, Tag.THAT)
        return next((x for x in reversed(before) if relative and x.tag in NOUNS), None)

    def excerpt(self, *spans: Word | Span) -> Excerpt:
        """Return the text from the first of some words to the last."""
        start, end = min(x.start for x in spans), max(x.end for x in spans)
        return Excerpt(start=start, end=end, text=self.document.text[start:end])

    def _index(self, offset: int) -> int:
        return bisect_left(self.words, offset + 1, key=lambda word: word.end)

    def _within(self, span: Span) -> list[Word]:
        first = self._index(span.start)
        return self.words[first : bisect_left(self.words, span.end, first, key=lambda x: x.start)]


def _governs(verb: Word, words: list[Word]) -> bool:
    """Say whether a span is this verb's clause, not a noun with a clause hung on it."""
    if verb is words[0]:
        return True
    first = words[0].group[-1] if words[0].group else words[0]
    finite = any(x.tag in (Tag.FINITE, Tag.MODAL) for x in (verb, *verb.marks))
    return finite and verb in first.heads(SUBJECT, OBJECT) and not verb.relative
