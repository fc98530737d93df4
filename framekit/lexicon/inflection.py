"""Regular English inflection. Irregular and foreign forms come from `Lexicon.forms`."""

import re

_SHORT_SYLLABLE = re.compile(r"(?:[^aeiou]|qu|^)[aeiou][bdgklmnprtvz]$")
_ONE_SYLLABLE = re.compile(r"(?:[^aeiou]|qu)*[aeiou][^aeiou]")
_CONSONANT_Y = re.compile(r"[^aeiou]y$")


def inflections(lemma: str, pos: str | None) -> set[str]:
    """Return a lower-case lemma with its regular forms as a verb `v`, noun `n` or adjective `a`.

    >>> sorted(inflections("stop", "v"))
    ['stop', 'stopped', 'stopping', 'stops']
    """
    if len(lemma) < 2 or not lemma.isalpha():
        return {lemma}
    if pos == "v" and lemma != "be":
        return {lemma} | _with_s(lemma) | _suffixed(lemma, "ed") | _suffixed(lemma, "ing")
    if pos == "n":
        return {lemma} | _with_s(lemma)
    if pos == "a" and len(lemma) <= 7:
        return {lemma} | _suffixed(lemma, "er") | _suffixed(lemma, "est")
    return {lemma}


def _with_s(lemma: str) -> set[str]:
    if _CONSONANT_Y.search(lemma):
        return {lemma[:-1] + "ies"}
    if lemma.endswith(("s", "x", "z", "ch", "sh")):
        return {lemma + "es"}
    if lemma.endswith("man"):
        return {lemma[:-3] + "men", lemma + "s"}
    return {lemma + "s", lemma + "es"} if lemma.endswith("o") else {lemma + "s"}


def _suffixed(lemma: str, suffix: str) -> set[str]:
    if suffix == "ing":
        if lemma.endswith("ie"):
            return {lemma[:-2] + "ying"}
        if lemma.endswith(("ee", "oe", "ye", "y")):
            return {lemma + suffix}
    if lemma.endswith("e"):
        return {lemma[:-1] + suffix}
    if _CONSONANT_Y.search(lemma):
        return {lemma[:-1] + "i" + suffix}
    if _SHORT_SYLLABLE.search(lemma):
        doubled = lemma + lemma[-1] + suffix
        # In longer words doubling follows the stress, which the spelling does not show.
        return {doubled} if _ONE_SYLLABLE.fullmatch(lemma) else {doubled, lemma + suffix}
    return {lemma + suffix}
