"""Where a noun group belongs: as subject, object, conjunct, apposition or under a preposition."""

from .chunks import (
    AND,
    BESIDE,
    COPULA,
    IS,
    MODIFIER,
    OBJECT,
    POSSESSOR,
    SUBJECT,
    Chunk,
    Kind,
    is_time,
    is_title,
    link,
    unlink,
)
from .english import WORDS
from .progress import EDGE, OPENING_PREPOSITIONS, Progress, Verb
from .tagging import Tag
from .words import Word


class Nouns(Progress):
    """The half of the grammar that places nouns."""

    def add_noun(self, chunk: Chunk, after: Chunk | None) -> None:
        """Link a noun or adjective group by what stands before it."""
        word, last, verb = chunk.head, self.back(), self.verb
        if last.tag in (Tag.PREPOSITION, Tag.TO):
            self._prepositional(last.head.form, word, after)
            return
        if last.head.form == "," and _is_year_of(word, month := self.back(2).head):
            link(month, MODIFIER, word)
            for part in (group := [*month.group[:-1], word, month]):
                part.group = group
            return
        self.bare.append(word)
        conjunct = self._conjunct(chunk)
        if last.head.form == "but" and self.back(2).kind is not Kind.ADJECTIVE:
            self.waiting.append(word)
        elif conjunct:
            self._join(conjunct, last.head, word)
        elif last.head.form == "whose" and self.openers and self.openers[-1][1]:
            link(word, POSSESSOR, self.openers[-1][1])
            self.openers[-1], self.wants_subject = (EDGE.head, None), False
            self.waiting.append(word)
        elif (
            verb
            and verb.copular
            and last.kind is Kind.VERB
            and verb.word.stem not in WORDS["placing"]
        ):
            self._predicate(verb, IS, word)
        elif is_time(word) and not (after and after.kind is Kind.VERB and not self.waiting):
            self.bare.pop()
            self._adjunct("on", word, hosts=[])
            if last.kind is Kind.VERB and verb and word.form not in WORDS["days"]:
                link(verb.word, OBJECT, word)
            return
        elif last.head.form == ":" and self.back(2).kind is Kind.NOUN:
            self._appose(self.back(2).head, word)
        elif self.wants_subject and not (self.waiting and not self.openers):
            self.waiting.append(word)
            self.wants_subject = False
        elif verb and last.kind is Kind.VERB:
            link(verb.word, OBJECT if chunk.kind is Kind.NOUN else MODIFIER, word)
        elif last.head.form in (",", "(") and (before := self.antecedent()):
            if before.heads(BESIDE) and (before.amount or self.back(2).head.form == ")"):
                before = before.heads(BESIDE)[0]  # "Ann Lee, 41, a doctor"
            self._appose(before, word)
            if verb and is_time(before) and not verb.word.dependents(OBJECT):
                link(verb.word, OBJECT, word)
        elif verb and last.kind is Kind.NOUN and verb.word in last.head.heads(OBJECT):
            self._second_object(verb, last.head, chunk)
        elif last.kind is Kind.NOUN and chunk.kind is Kind.ADJECTIVE:
            link(last.head, MODIFIER, word)
        elif last.kind is Kind.NOUN and after and after.tag is Tag.FINITE and self.waiting:
            self.openers.append((EDGE.head, last.head))  # "the car John bought"
            self.waiting.append(word)
        elif verb and not verb.passive and not verb.word.dependents(OBJECT) and not self.waiting:
            link(verb.word, OBJECT, word)
        self.hosts = [word]

    def _conjunct(self, chunk: Chunk) -> Word | None:
        """Return the noun that this one is joined to: the nearest, or one that is more alike."""
        if self.back().tag is not Tag.CONJUNCTION or self.back().head.form == "but":
            return None
        previous = self.back(3 if self.back(2).head.form == "," else 2)
        alike_kind = previous.kind is chunk.kind or (
            previous.head.heads(COPULA) and chunk.kind is Kind.ADJECTIVE
        )
        if not alike_kind or not self.hosts:
            return None
        titles = [x for x in self.hosts if is_title(x)]
        if titles and is_title(chunk.head) and previous.head.kind != "noun.person":
            return titles[-1]  # "an heir to the fortune and founder of the bank"
        alike = [x for x in self.hosts if x.name == chunk.head.name and not is_time(x)]
        return alike[-1] if alike and not is_time(chunk.head) else previous.head

    def _join(self, conjunct: Word, conjunction: Word, word: Word) -> None:
        link(conjunct, AND, word)
        if self.verb and is_title(word):  # "is X of Y and Z of W"
            for first in self.verb.word.dependents(COPULA)[:1]:
                link(first, AND, word)
        word.marks.append(conjunction)
        conjunct.marks += [conjunction] * (conjunction.form == "or")
        self._make_list(conjunct)
        if conjunct.heads(IS) and not word.marks[:-1] and is_title(word):
            link(conjunct.heads(IS)[0], IS, word)  # "Nobel, a chemist and inventor"
        if any(x.form == "other" for x in word.dependents(MODIFIER)):
            for example in (conjunct, *conjunct.heads(AND)):
                link(word, "including", example)

    def _make_list(self, last: Word) -> None:
        """In "A, B and C", turn what looked like an apposition into a list."""
        while found := [x for x in last.up if x.label in (IS, BESIDE) and last in self.bare]:
            if found[0].head.name != last.name or last.heads(COPULA):
                return
            unlink(last, IS, BESIDE)
            link(found[0].head, AND, last)
            last = found[0].head

    def _appose(self, before: Word, word: Word) -> None:
        if word.amount or is_time(before):
            link(before, BESIDE, word)
        elif word.name and before.name and not word.marks and not _is_described(word):
            link(before, BESIDE, word)
            described = [x for x in self.hosts if not x.name and x.kind == "noun.person"]
            if described and before.heads("of"):
                link(described[-1], IS, word)
        else:
            # "the president of France, Jacques Chirac", but "a trip to Paris, a large city"
            people = [x for x in self.hosts if x.kind == "noun.person" and not x.name]
            link(people[-1] if word.name and people and before.name else before, IS, word)

    def _second_object(self, verb: Verb, first: Word, chunk: Chunk) -> None:
        if chunk.kind is Kind.ADJECTIVE:
            link(verb.word, MODIFIER, chunk.head)
        elif verb.word.stem in WORDS["naming"] | {"elect", "appoint", "make"}:
            link(verb.word, "as", chunk.head)
        else:
            unlink(first, OBJECT)
            link(verb.word, "to", first)
            link(verb.word, OBJECT, chunk.head)

    def _predicate(self, verb: Verb, label: str, word: Word) -> None:
        link(verb.word, COPULA, word)
        if verb.subject:
            verb.word.content = False
            if verb.subject.form == "there":
                return
            link(verb.subject, label, word)

    def _prepositional(self, label: str, word: Word, after: Chunk | None) -> None:
        before, verb = self.back(2), self.verb
        if before.tag is Tag.PREPOSITION:
            before = self.back(3)
        if label in OPENING_PREPOSITIONS and after and after.tag is Tag.FINITE and not self.waiting:
            self.openers.append((self.back().head, None))
            self.waiting.append(word)
            self.bare, self.hosts = [], [word]
            return
        nouns = self.hosts if before.kind in (Kind.NOUN, Kind.ADJECTIVE) else []
        if before.tag is Tag.CONJUNCTION or (
            before.head.form == "," and (self.waiting or label in ("of", "in"))
        ):
            nouns = self.hosts[:-1] if before.tag is Tag.CONJUNCTION else self.hosts
        if label in WORDS["examples"] and self.hosts:
            link(self.hosts[-1], label, word)
        elif verb and verb.copular and before.kind is Kind.VERB and label != "by":
            naming = verb.word.stem in WORDS["naming"]
            if naming and label != "as":
                link(verb.word, label, word)
            else:
                self._predicate(verb, IS if naming else label, word)
        elif verb and label == "as" and verb.word.stem in WORDS["serving"] and verb.subject:
            link(verb.word, label, word)
            self._predicate(verb, IS, word)
        elif label == "of" and nouns:
            dated = len(nouns) > 1 and is_time(nouns[-1]) and not is_time(word)
            link(nouns[-1 - dated], label, word)
        elif label == "by" and verb and verb.passive and not is_time(word):
            link(verb.word, SUBJECT, word)
        else:
            self._adjunct(label, word, nouns)
        self.hosts = [*nouns[-3:], word]

    def _adjunct(self, label: str, word: Word, hosts: list[Word]) -> None:
        for host in reversed(hosts):
            if not is_time(host) or is_time(word):
                link(host, label, word)
        opening = self.openers and self.back().tag is Tag.PREPOSITION and self.wants_subject
        if self.verb and not opening and not (self.waiting and not self.verb.embedded):
            link(self.verb.word, label, word)
        elif not hosts or not self.waiting:
            self.loose.append((label, word))


def _is_year_of(word: Word, month: Word) -> bool:
    return month.form in WORDS["months"] and bool(word.amount) and is_time(word)


def _is_described(word: Word) -> bool:
    return word.kind == "noun.person" and word.tag is Tag.NOUN
