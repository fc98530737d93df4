"""Predicates that a construction expresses without a word: "Ford's factory" says "has"."""

from collections.abc import Iterator

from framekit.wordnet import wordnet

from .chunks import ADJUNCT, CORE, IS, MODIFIER, OBJECT, POSSESSOR, SUBJECT, is_title
from .english import WORDS
from .tagging import NOUNS, VERBS, Tag
from .words import Link, Word

_OTHER_SPOUSE = {"wife": "husband.n", "husband": "wife.n"}


def implicit_words(words: list[Word]) -> Iterator[Word]:
    """Yield new words, linked to those of the text, each at the place of the word behind it."""
    for word in words:
        if word.tag in VERBS:
            yield from _killing(word)
            yield from _leading(word)
        elif word.tag in NOUNS and word.group[-1:] == [word]:
            yield from _having(word)
            yield from _marriage(word)
            yield from _belonging(word)


def _having(noun: Word) -> Iterator[Word]:
    for owner in noun.dependents(POSSESSOR):
        yield _implied(noun, "have.v", (SUBJECT, owner), (OBJECT, noun))
        if noun.kind in ("noun.artifact", "noun.possession"):
            yield _implied(noun, "own.v", (SUBJECT, owner), (OBJECT, noun))
    for thing in noun.dependents("with"):
        if all(head.tag not in VERBS for head in thing.heads("with")):
            yield _implied(noun, "have.v", (SUBJECT, noun), (OBJECT, thing))


def _marriage(noun: Word) -> Iterator[Word]:
    for partner in noun.dependents(POSSESSOR, "of") if noun.stem in WORDS["spouses"] else ():
        ends = (noun, partner)
        yield _implied(noun, "marry.v", *((label, x) for x in ends for label in (*CORE, "to")))
        if noun.stem in _OTHER_SPOUSE:
            yield _implied(noun, _OTHER_SPOUSE[noun.stem], (IS, partner), ("of", noun))


def _belonging(noun: Word) -> Iterator[Word]:
    """Read "a Ford spokesman", "Ann Lee of Ford" and "Ann Lee of Leeds"."""
    bodies = []
    if noun.stem in WORDS["offices"] | {"member"} or _is_occupation(noun):
        named = [
            x
            for x in noun.dependents(MODIFIER)
            if x.tag in NOUNS and (x.text[0].isupper() or x.kind == "noun.group")
        ]
        bodies = [*noun.dependents(POSSESSOR, "of", "for", "at", "with"), *named]
    elif noun.name and noun.kind in (None, "noun.person"):
        bodies = [x for x in noun.dependents("of") if x.name]
    for body in bodies:
        if body.kind == "noun.location" and noun.name and noun.stem not in WORDS["offices"]:
            yield _implied(noun, "reside.v", (SUBJECT, noun), ("in", body))
            continue
        yield _implied(noun, "belong.v", (SUBJECT, noun), ("to", body))
        kinds = ["member.n", "part.n"]
        if noun.stem != "member":
            kinds += ["employee.n", "representative.n"]
            yield _implied(noun, "work.v", (SUBJECT, noun), ("for", body), ("at", body))
            yield _implied(noun, "employ.v", (OBJECT, noun), (SUBJECT, body), ("at", body))
        yield from (_implied(noun, kind, (IS, noun), ("of", body)) for kind in kinds)


def _is_occupation(noun: Word) -> bool:
    above = wordnet().broader(wordnet().entry(noun.lemma).senses[:1])
    kinds = (wordnet().entry(f"{kind}.n").senses[0] for kind in WORDS["occupations"])
    return is_title(noun) and any(kind in above for kind in kinds)


def _leading(verb: Word) -> Iterator[Word]:
    """Read "she heads the bank" as work for it."""
    for head in verb.dependents(SUBJECT) if verb.stem in WORDS["leading"] else ():
        for body in verb.dependents(OBJECT):
            if head.name and (body.name or body.kind == "noun.group"):
                yield _implied(verb, "work.v", (SUBJECT, head), ("for", body), ("at", body))


def _killing(verb: Word) -> Iterator[Word]:
    """Read "shot him dead", "was beaten to death" and "lost their lives"."""
    links = [(x.label, x.dependent) for x in verb.down]
    around = [(label, word) for label, word in links if label not in CORE]
    victims = verb.dependents(OBJECT)
    if verb.stem == "lose" and any(x.form in ("life", "lives") for x in victims):
        victims = verb.dependents(SUBJECT)
    elif any((label, x.form) in _FATAL for label, x in links) and verb.stem in WORDS["violent"]:
        yield _implied(verb, "kill.v", *links)
    else:
        return
    yield _implied(verb, "die.v", *((SUBJECT, victim) for victim in victims), *around)


_FATAL = {(MODIFIER, "dead"), (MODIFIER, "fatally"), ("to", "death")}


def _implied(behind: Word, lemma: str, *links: tuple[str, Word]) -> Word:
    tag = Tag.NOUN if lemma.endswith(".n") else Tag.GERUND
    word = Word(behind.start, behind.end, behind.text, lemma[:-2], behind.sentence, tag, lemma)
    word.content = word.implicit = True
    # The text's own words are left as they were, so these links have one end only.
    word.down = [Link(word, label, dependent) for label, dependent in links]
    word.up = [Link(behind, ADJUNCT, word)]
    return word
