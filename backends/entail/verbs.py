"""Which subject a verb group has, and how its clause hangs from the rest of the sentence."""

from itertools import pairwise

from framekit.wordnet import wordnet

from .chunks import (
    ADJUNCT,
    AND,
    BESIDE,
    CLAUSE,
    COPULA,
    IS,
    MODIFIER,
    OBJECT,
    POSSESSOR,
    SUBJECT,
    Chunk,
    Kind,
    is_time,
    link,
    unlink,
)
from .english import WORDS
from .progress import COMMAS, EDGE, Progress, Verb, attach
from .tagging import Tag
from .words import Word

_OPENERS = (Tag.SUBORDINATOR, Tag.PREPOSITION, Tag.WH, Tag.THAT, Tag.TO)


class Verbs(Progress):
    """The half of the grammar that places verbs."""

    def add_verb(self, chunk: Chunk, rest: list[Chunk]) -> None:
        """Give a verb group its subject and its place under another word."""
        if self._is_reduced(chunk, rest) or self._is_main(chunk, rest):
            chunk.passive = chunk.tag is Tag.FINITE
            chunk.head.tag = chunk.tag = Tag.PARTICIPLE if chunk.passive else Tag.FINITE
        verb = Verb(chunk.head, chunk.passive)
        last = self.back()
        joined = last.tag is Tag.CONJUNCTION and self.verb is not None
        if last.tag is Tag.TO:
            self._infinitive(verb)
        elif joined and not (chunk.tag is Tag.FINITE and self.waiting):
            self._conjoined(verb, chunk, rest)
        elif chunk.tag is Tag.FINITE:
            self._finite(verb)
        else:
            self._participle(verb, chunk)
        if not verb.embedded or not self.waiting or last.tag is Tag.TO:
            if verb not in self.fronted:
                for label, word in self.loose:
                    attach(verb.word, label, word)
                self.loose = []
        elif self.loose and self.loose[-1][0] == MODIFIER:
            attach(verb.word, *self.loose.pop())
        self._give_subject(verb, verb.subject)
        self.verbs.append(verb)
        self.verb, self.hosts, self.bare, self.wants_subject = verb, [], [], False

    def _is_reduced(self, chunk: Chunk, rest: list[Chunk]) -> bool:
        """Tell "the plant built in May closed" from "the plant closed in May"."""
        word = chunk.head
        past = word.form != word.stem and not word.form.endswith("s") and word.stem != "be"
        if chunk.tag is not Tag.FINITE or word.marks or not past or self.openers or not rest:
            return False
        after = next((x for x in rest if x.tag is not Tag.ADVERB), rest[0])
        if after.tag not in (Tag.PREPOSITION, Tag.TO) or wordnet().entry(word.lemma).intransitive:
            return False
        if self.back().tag is Tag.CONJUNCTION:
            return False
        if word.stem in WORDS["needing_object"]:
            return True
        if not self.waiting:
            return not self.verb or self.verb.word.stem not in WORDS["reporting"]
        for before, later in pairwise(rest):
            if before.tag in (Tag.WH, Tag.THAT, Tag.SUBORDINATOR, Tag.CONJUNCTION):
                break
            if later.tag is Tag.FINITE:
                return later.head.stem not in WORDS["reporting"] and not self.fronted
        return False

    def _is_main(self, chunk: Chunk, rest: list[Chunk]) -> bool:
        """Say whether a supposed participle is the verb that a subject is waiting for."""
        word = chunk.head
        could_be = word.form.endswith("ed") or word.form in ("come", "become")
        if chunk.tag is not Tag.PARTICIPLE or word.marks or not could_be:
            return False
        reported = self.verb and self.verb.word.stem in WORDS["reporting"] and self.bare
        if not (self.waiting or reported) or self.back().kind is not Kind.NOUN:
            return False
        if rest and rest[0].kind is Kind.NOUN and not is_time(rest[0].head):
            return word.stem not in WORDS["naming"]
        agent = (
            len(rest) > 1 and rest[0].head.form == "by" and not rest[1].head.dependents(MODIFIER)
        )
        # A verb after "and" needs one before it, so it cannot be the one that is awaited.
        later = (b for a, b in pairwise([EDGE, *rest]) if a.tag is not Tag.CONJUNCTION)
        return not agent and not any(x.tag is Tag.FINITE for x in later)

    def _give_subject(self, verb: Verb, subject: Word | None) -> None:
        verb.subject = subject
        if subject:
            link(verb.word, OBJECT if verb.passive else SUBJECT, subject)

    def _finite(self, verb: Verb) -> None:
        opener, antecedent = self.openers.pop() if self.openers else (None, None)
        if antecedent and self.wants_subject:
            verb.subject, verb.embedded, verb.word.relative = antecedent, True, True
            return
        verb.subject = self.waiting.pop() if self.waiting else self._claim_subject(verb)
        if opener is None:
            self._close_fronted(verb)
            return
        verb.embedded = True
        if antecedent and opener.form in ("where", "when"):
            link(verb.word, "in", antecedent)
        elif antecedent and (opener.tag is not Tag.THAT or not self._reports(antecedent)):
            verb.gap, verb.word.relative = antecedent, True
            if antecedent.kind in ("noun.communication", "noun.cognition", "noun.feeling"):
                link(antecedent, CLAUSE, verb.word)
        elif opener is EDGE.head:
            verb.word.relative = True
        elif self.verb is None:
            verb.word.marks.append(opener)
            self.fronted.append(verb)
        else:
            host = self.verb.word
            if opener.tag is Tag.THAT:
                host = next(iter(host.dependents(COPULA)), host)
            verb.word.marks.append(opener)
            verb.embedded = self.verb.embedded
            timing = opener.form == "when" and not _takes_clause(host)
            completes = opener.tag in (Tag.THAT, Tag.WH) and not timing
            link(host, CLAUSE if completes else opener.form, verb.word)

    def _reports(self, antecedent: Word) -> bool:
        """Say whether "that" after a noun opens a report, as in "told the police that"."""
        return self.verb is not None and self.verb.word.stem in WORDS["reporting"]

    def _close_fronted(self, main: Verb) -> None:
        for verb in self.fronted:
            opener = next((x for x in reversed(verb.word.marks) if x.tag in _OPENERS), None)
            link(main.word, opener.form if opener else ADJUNCT, verb.word)
            if verb.subject is None:
                self._give_subject(verb, main.subject)
        self.fronted = []

    def _claim_subject(self, verb: Verb) -> Word | None:
        """A finite verb has no subject, so a noun before it was misread: take it back."""
        previous = next((x for x in reversed(self.verbs) if not x.embedded), self.verb)
        if not self.bare:
            return previous.subject if previous else None
        noun = self.bare[-1]
        while (above := noun.heads(AND, IS, BESIDE)) and above[0] in self.bare:
            owner = above[0].heads(OBJECT, COPULA)
            reported = not owner or owner[0].stem in WORDS["reporting"]
            if not reported or (not noun.heads(AND) and self.back().head.form not in COMMAS):
                break
            noun = above[0]
        governors = noun.heads(OBJECT, COPULA)
        after_or = any(mark.form == "or" for mark in noun.marks) and noun.heads(AND)
        for earlier in noun.heads(AND):
            earlier.marks = [mark for mark in earlier.marks if mark.form != "or"]
        unlink(noun, OBJECT, AND, IS, BESIDE, COPULA)
        if governors and _takes_clause(governors[0]):
            link(governors[0], CLAUSE, verb.word)
        elif previous and after_or:
            previous.word.marks += noun.marks[-1:]
            verb.word.marks += noun.marks[-1:]
        elif (
            previous and self.chunks[-2:][0].head is verb.word and noun.start > previous.word.start
        ):
            if self.seen[-2:][0].head.form == ",":  # "..., police said."
                link(verb.word, CLAUSE, previous.word)
        elif previous and previous.word.heads(CLAUSE):
            link(previous.word.heads(CLAUSE)[0], CLAUSE, verb.word)
        return noun

    def _conjoined(self, verb: Verb, chunk: Chunk, rest: list[Chunk]) -> None:
        first = self.verb
        assert first is not None
        finite = chunk.tag is Tag.FINITE and bool(verb.word.marks or not first.word.marks)
        if verb.word.form == verb.word.stem and first.word.tag is Tag.INFINITIVE:
            verb.word.tag = Tag.INFINITIVE
        if chunk.tag is Tag.FINITE or self.back(2).head.form == ",":
            first = next((x for x in reversed(self.verbs) if x.word.tag is verb.word.tag), first)
        if not verb.word.marks and first.word.marks and verb.word.form != verb.word.stem:
            # "was arrested and charged", but "was born and died", "was elected and won the prize"
            governs = any(x.kind is Kind.NOUN and not is_time(x.head) for x in rest[:1])
            governs &= verb.word.stem not in WORDS["naming"]
            active = governs or wordnet().entry(verb.word.lemma).intransitive
            verb.passive = first.passive and not active
        elif not verb.word.marks and first.word.tag is Tag.FINITE:
            verb.passive = False
        verb.subject, verb.embedded = first.subject, first.embedded
        link(first.word, ADJUNCT if finite and self.back().head.form == "but" else AND, verb.word)
        verb.word.marks.append(self.back().head)
        first.word.marks += [self.back().head] * (self.back().head.form == "or")

    def _infinitive(self, verb: Verb) -> None:
        before, governor = self.back(2), self.verb
        verb.embedded = bool(self.waiting) or (governor is not None and governor.embedded)
        if governor is None or (self.waiting and not governor.embedded):
            if before.kind is Kind.OTHER:
                verb.word.marks.append(self.back().head)
                self.fronted.append(verb)
                return
            link(before.head, CLAUSE, verb.word)
            verb.subject = next(iter(before.head.dependents(POSSESSOR)), None)
            return
        objects = governor.word.dependents(OBJECT)
        controlled = objects and governor.word.stem in WORDS["object_control"]
        verb.subject = objects[0] if controlled else governor.subject
        nominal = before.kind in (Kind.NOUN, Kind.ADJECTIVE) and not controlled
        if nominal and not before.head.name:
            link(before.head, CLAUSE, verb.word)
        if not before.head.heads(COPULA):
            link(governor.word, "to" if nominal else CLAUSE, verb.word)
        elif before.head.name:
            link(governor.word, CLAUSE, verb.word)

    def _participle(self, verb: Verb, chunk: Chunk) -> None:
        last, governor = self.back(), self.verb
        verb.embedded = True
        subordinate = last.tag in (Tag.PREPOSITION, Tag.SUBORDINATOR, Tag.WH)
        if subordinate and last.tag is not Tag.PREPOSITION and self.openers:
            self.openers.pop()
        comma = last.head.form in COMMAS
        noun = self.antecedent() if not subordinate else None
        if noun and (not comma or verb.passive or self.waiting):
            verb.subject = self.waiting[-1] if comma and self.waiting else noun
            if governor and governor.word in noun.heads(OBJECT) and chunk.tag is Tag.INFINITIVE:
                link(governor.word, CLAUSE, verb.word)
        elif subordinate and self.back(2).kind in (Kind.NOUN, Kind.ADJECTIVE) and not governor:
            link(self.back(2).head, last.head.form, verb.word)
        elif governor is None:
            verb.word.marks += [last.head] * subordinate
            self.fronted.append(verb)
        else:
            label = last.head.form if subordinate else ADJUNCT if comma else CLAUSE
            host = self.back(2).head if label == "of" else governor.word
            link(host, label, verb.word)
            objects = governor.word.dependents(OBJECT) if label in ("from", "of", "for") else []
            verb.subject = objects[0] if objects else governor.subject
            verb.embedded = governor.embedded
            verb.passive &= last.kind is not Kind.VERB or governor.copular


def _takes_clause(verb: Word) -> bool:
    mental = ("verb.cognition", "verb.communication", "verb.emotion", "verb.perception")
    return verb.kind in mental or verb.stem in WORDS["reporting"] | WORDS["unsettling"]
