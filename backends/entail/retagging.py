"""Tagging a sentence's words, and mending the tagger's slips."""

from itertools import pairwise

from framekit.wordnet import wordnet

from .english import CLASSES, OPERATORS, WORDS
from .tagging import NOUNS, VERBS, Tag, tag
from .words import Word

CONTRACTED = {"'s": "be", "'re": "be", "'m": "be", "'ve": "have"}
OPEN = NOUNS | VERBS | {Tag.ADJECTIVE, Tag.ADVERB, Tag.NUMBER, Tag.PRONOUN, Tag.PARTICLE}
_ASKING = ("is", "are", "was", "were", "has", "have", "had", "do", "does", "did")


def tag_words(words: list[Word]) -> None:
    """Tag hyphenated compounds whole, as the tagger learnt them."""
    compounds: list[list[Word]] = []
    for word in words:
        if compounds and compounds[-1][-1].hyphenated:
            compounds[-1].append(word)
        else:
            compounds.append([word])
    spelled = ["-".join(map(_spelling, compound)) for compound in compounds]
    # In a headline or in capitals, case tells nothing.
    cased = any(word.islower() for word in spelled)
    tags = tag(spelled if cased else [word.lower() for word in spelled])
    for compound, found in zip(compounds, tags, strict=True):
        for word in compound:
            if word.amount:
                word.tag = Tag.NUMBER
            elif len(compound) > 1:
                word.tag = _tag_of_part(word, found if word is compound[-1] else Tag.NOUN)
            elif word.form in CLASSES and not (cased and _is_acronym(word)):
                word.tag = CLASSES[word.form]
            elif word.form[0].isalnum() or word.form in (*CONTRACTED, "'ll", "'d"):
                word.tag = Tag.NOUN if found is Tag.MARK else found
    for before, word, after in zip(words, words[1:], [*words[2:], None], strict=False):
        _correct(before, word, after)
    if len(words) > 1 and words[0].tag in VERBS | NOUNS and words[1].text[0].isupper():
        titled = wordnet().kind(f"{words[0].form}.n") == "noun.person"
        if words[0].tag in (Tag.FINITE, Tag.INFINITIVE, Tag.NOUN) and not titled:
            words[0].tag = words[0].tag if words[0].form in _ASKING else Tag.NAME
    for clause in _clauses(words):
        _find_a_verb(clause)


def _is_acronym(word: Word) -> bool:
    """Tell "WHO" from "who", but not "NOT" from "not"."""
    return len(word.text) > 1 and word.text.isupper() and word.form not in OPERATORS


def _correct(before: Word, word: Word, after: Word | None) -> None:
    """Mend the tagger's slips that would do most harm."""
    verbal = word.form.endswith("ing") and bool(wordnet().lemmas(word.form, "v"))
    if verbal and before.form in ("is", "are", "was", "were", "been") and word.text.islower():
        if word.tag is not Tag.ADJECTIVE and word.form != "including":
            word.tag = Tag.GERUND
    elif word.form == "first" and before.form in _ASKING and after and after.form.endswith("ed"):
        word.tag = Tag.ADVERB
    elif word.tag is Tag.ADJECTIVE and word.form.endswith("ed") and after and not before.hyphenated:
        takes_object = (
            after.tag in (Tag.NUMBER, Tag.DETERMINER, Tag.PRONOUN) and not after.hyphenated
        )
        if (
            takes_object
            and before.tag in NOUNS | {Tag.ADJECTIVE}
            and wordnet().lemmas(word.form, "v")
        ):
            before.tag = Tag.NOUN if before.tag is Tag.ADJECTIVE else before.tag
            word.tag = Tag.FINITE
    elif (
        word.tag is Tag.FINITE
        and before.amount
        and before.amount.value != 1
        and word.form.endswith("s")
    ):
        word.tag = Tag.NOUN if wordnet().lemmas(word.form, "n") and len(word.form) > 3 else word.tag
    elif word.tag is Tag.FINITE and before.form in ("the", "a", "an", "its", "their"):
        word.tag = Tag.ADJECTIVE if word.form.endswith("ed") else Tag.NOUN


def _spelling(word: Word) -> str:
    if word.amount:
        return "1990" if 1000 < word.amount.value < 2100 else "12"
    return word.text if word.text.lower() == word.form else word.form.rpartition(" ")[2]


def _tag_of_part(word: Word, whole: Tag) -> Tag:
    if word.text[0].isupper() and not wordnet().lemmas(word.form, "a"):
        return Tag.NAME
    return whole if whole in NOUNS | VERBS else Tag.ADJECTIVE


def _clauses(words: list[Word]) -> list[list[Word]]:
    """Cut off an opening "If ...,", a closing ", they said", and a last "said that ..."."""
    commas = [at for at, word in enumerate(words) if word.form == ","]
    if commas and words[0].tag is Tag.SUBORDINATOR:
        opening = [words[1 : commas[0]]] if words[0].form in WORDS["conditions"] else []
        return [*opening, words[commas[0] + 1 :]]
    if commas and [word.form for word in words[-2:]] == ["said", "."]:
        return [words[: commas[-1]]]
    for at, (verb, word) in enumerate(pairwise(words), 2):
        if verb.tag is Tag.FINITE and word.tag is Tag.THAT:
            return [words[at:]]
    return [words]


def _find_a_verb(words: list[Word]) -> None:
    """A clause has a finite verb: where the tagger saw none, take the likeliest word."""
    if any(word.tag in (Tag.FINITE, Tag.MODAL) for word in words):
        return

    def odds(word: Word) -> float:
        verb, *others = (
            sum(wordnet().entry(x).count + 1 for x in wordnet().lemmas(word.form, pos))
            for pos in "vna"
        )
        return verb / (1 + sum(others)) * (1 if word.form.endswith(("s", "ed")) else 0.3)

    def may_be_subject(word: Word) -> bool:
        nominal = word.tag is Tag.ADJECTIVE and wordnet().lemmas(word.form, "n")  # "the firm"
        return bool(nominal) or word.tag in NOUNS | {Tag.PRONOUN, Tag.ADVERB, Tag.NUMBER}

    possible = [
        (before, word)
        for before, word in pairwise(words)
        if may_be_subject(before) or before.form == ","
        if word.text.islower() and word.tag in OPEN and not word.form.endswith("ing")
        if not before.hyphenated and not word.hyphenated and odds(word)
    ]
    if possible:
        before, verb = max(possible, key=lambda pair: odds(pair[1]))
        before.tag = Tag.NOUN if before.tag is Tag.ADJECTIVE else before.tag
        verb.tag = Tag.FINITE
