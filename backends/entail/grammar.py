"""Links between the chunks of a sentence, made in one pass from left to right.

Voice is undone, so a passive's subject is an object. A preposition hangs from every word that it
could belong to.
"""

from itertools import takewhile

from .chunks import (
    COPULA,
    IS,
    MODIFIER,
    OBJECT,
    POSSESSOR,
    SUBJECT,
    Chunk,
    Kind,
    chunks_of,
    is_title,
    link,
)
from .english import WORDS
from .nouns import Nouns
from .progress import OPENING_PREPOSITIONS, attach
from .tagging import VERBS, Tag
from .verbs import Verbs
from .words import Word

_EVENTS = ("noun.act", "noun.event", "noun.group", "noun.communication")
_LOOKAHEAD = 40


def link_words(words: list[Word]) -> None:
    """Link the words of one sentence."""
    _Parser(list(chunks_of(words))).run()
    for word in words:
        _see_through(word)
        _identify(word)


class _Parser(Nouns, Verbs):
    def run(self) -> None:
        for at, chunk in enumerate(self.chunks):
            after = self.chunks[at + 1] if at + 1 < len(self.chunks) else None
            if chunk.tag is Tag.SUBORDINATOR and chunk.head.form in OPENING_PREPOSITIONS:
                clause = takewhile(
                    lambda x: x.head.form != ",", self.chunks[at + 1 : at + _LOOKAHEAD]
                )
                if not any(x.kind is Kind.VERB for x in clause):
                    chunk.tag = Tag.PREPOSITION
            if chunk.tag in (Tag.ADVERB, Tag.PARTICLE) and chunk.kind is Kind.OTHER:
                self._adverb(chunk.head, after)
                continue
            if chunk.kind is Kind.VERB:
                self.add_verb(chunk, self.chunks[at + 1 : at + _LOOKAHEAD])
            elif chunk.kind is Kind.OTHER:
                self._function_word(chunk)
            else:
                self.add_noun(chunk, after)
            self.seen.append(chunk)
        for label, word in self.loose:
            if host := (self.verbs[-1].word if self.verbs else next(iter(self.waiting), None)):
                attach(host, label, word)
        for verb in self.verbs:
            if verb.gap and not verb.word.dependents(OBJECT):
                link(verb.word, OBJECT, verb.gap)

    def _adverb(self, word: Word, after: Chunk | None) -> None:
        precedes = after is not None and (after.kind is Kind.VERB or after.tag is Tag.TO)
        if self.verb and not (precedes and self.back().kind is not Kind.VERB):
            attach(self.verb.word, MODIFIER, word)
        else:
            self.loose.append((MODIFIER, word))

    def _function_word(self, chunk: Chunk) -> None:
        word = chunk.head
        if word.form in (";", ":") and not self.waiting:
            self.verb, self.wants_subject, self.hosts = None, True, []
        elif chunk.tag in (Tag.WH, Tag.THAT, Tag.SUBORDINATOR):
            antecedent = self.antecedent() if chunk.tag is not Tag.SUBORDINATOR else None
            self.openers.append((word, antecedent))
            self.wants_subject = True
        elif word.form == "," and self.fronted and not self.waiting and not self.openers:
            self.wants_subject = True


def _identify(noun: Word) -> None:
    """Read "her name is Ann" as "she is Ann", and "holds the post of mayor" as "is mayor"."""
    if noun.stem == "name" and noun.tag is Tag.NOUN:
        ends = [*noun.dependents(POSSESSOR, "of")[:1], *noun.dependents(IS)[:1]]
        empty = [noun]
    elif noun.stem in WORDS["posts"]:
        empty = [noun, *(verb for verb in noun.heads(OBJECT) if verb.stem == "hold")]
        holders = [holder for verb in empty[1:] for holder in verb.dependents(SUBJECT)]
        ends = [*holders[:1], *filter(is_title, noun.dependents("of", "as")[:1])]
    else:
        return
    if len(ends) == 2:
        link(ends[0], IS, ends[1])
        for verb in empty[1:]:
            link(verb, COPULA, ends[1])
        for word in empty:
            word.content = False


def _is_performed(noun: Word, verb: Word) -> bool:
    """Say whether a verb says no more than that its object takes place."""
    if verb.stem == "make":
        return noun.kind == "noun.act"
    return verb.stem in WORDS["holding"] and (noun.kind in _EVENTS or noun.stem.endswith("tion"))


def _see_through(verb: Word) -> None:
    """Hand the dependents of a verb such as "happen" to the noun for the event."""
    label = SUBJECT if verb.stem in WORDS["happening"] else OBJECT
    events = verb.dependents(label)[:1]
    if verb.phrase == "take place.v":
        label, events = SUBJECT, verb.dependents(SUBJECT)[:1]
    elif verb.stem not in WORDS["happening"] and not (events and _is_performed(events[0], verb)):
        return
    for event in events if verb.tag in VERBS else ():
        link(verb, COPULA, event)
        for made in [x for word in (verb, *verb.parts) for x in word.down]:
            if made.dependent not in verb.parts and made.label not in (label, COPULA):
                link(event, "by" if made.label == SUBJECT else made.label, made.dependent)
        for word in (verb, *verb.parts):
            word.content = False
