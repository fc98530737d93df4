"""Numbers as they are written, with their bounds: "11", "at least eleven", "about 1.5m"."""

import re
from collections.abc import Sequence
from math import isclose
from typing import Literal, NamedTuple

Bound = Literal["=", "~", ">", ">=", "<", "<=", "nearly"]

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_TEENS = "fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())} | {
    word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SCALES |= {"trillion": 1e12, "bn": 1e9, "mln": 1e6}
_SUFFIXES = {"": 1, "k": 1e3, "m": 1e6, "bn": 1e9, "st": 1, "nd": 1, "rd": 1, "th": 1}
_DIGITS = re.compile(r"(-?(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?)(k|m|bn|st|nd|rd|th|)")
_CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen"}

_BEFORE: dict[Bound, str] = {
    ">=": "at least,no less than,no fewer than,not less than",
    "<=": "at most,up to,no more than,not more than",
    ">": "more than,over,in excess of",
    "<": "less than,fewer than,under",
    "~": "about,around,approximately,roughly,some,an estimated",
    "nearly": "nearly,almost",
    "=": "exactly,as many as,as much as",
}
_BOUNDS = {tuple(words.split()): bound for bound, x in _BEFORE.items() for words in x.split(",")}
_AFTER: dict[tuple[str, ...], Bound] = {
    ("or", "more"): ">=",
    ("or", "less"): "<=",
    ("or", "fewer"): "<=",
}


class Amount(NamedTuple):
    """A value and how the true number relates to it."""

    value: float
    bound: Bound = "="

    def implies(self, other: "Amount") -> bool:
        """Say whether every number that this allows is allowed by `other`.

        A report of "at least 11" or "about 11" is also read as one of "11".
        """
        if isclose(self.value, other.value, rel_tol=1e-12):
            return other.bound in {self.bound, *_WEAKER[self.bound]}
        if other.bound in (">", ">="):
            return self.value > other.value and self.bound in ("=", "~", ">", ">=")
        if other.bound in ("<", "<="):
            return self.value < other.value and self.bound not in (">", ">=")
        close = isclose(self.value, other.value, rel_tol=0.05) and self.bound == "="
        return close and (other.bound == "~" or (other.bound == "nearly" and self < other))


_WEAKER = {
    "=": (">=", "<=", "~"),
    ">=": ("=",),
    "~": ("=",),
    ">": (">=",),
    "<": ("<=",),
    "<=": (),
    "nearly": ("~", "<", "<="),
}


def amount_at(forms: Sequence[str], start: int) -> tuple[Amount, str | None, int] | None:
    """Read the amount that starts at a word: itself, any currency, and where it ends."""
    at = start
    bound: Bound = "="
    for size in (3, 2, 1):
        if found := _BOUNDS.get(tuple(forms[at : at + size])):
            bound, at = found, at + size
            break
    if tuple(forms[at : at + 2]) == ("us", "$"):
        at += 1
    currency = _CURRENCIES.get(forms[at]) if at < len(forms) else None
    value, at = _value(forms, at + bool(currency))
    if value is None:
        return None
    if found := _AFTER.get(tuple(forms[at : at + 2])):
        bound, at = found, at + 2
    return Amount(value, bound), currency, at


def _value(forms: Sequence[str], at: int) -> tuple[float | None, int]:
    def word(ahead: int = 0) -> str:
        return forms[at + ahead] if at + ahead < len(forms) else ""

    total, last = 0.0, None
    if digits := _DIGITS.fullmatch(word()):
        last = float(digits[1].replace(",", "")) * _SUFFIXES[digits[2]]
        at += 1
    elif word() == "a" and word(1) in _SCALES:
        last, at = 1.0, at + 1
    while True:
        skip = int(last is not None and word() in ("-", "and") and word(1) in _SMALL)
        small = _SMALL.get(word(skip))
        room = 100 if last is None or last % 100 == 0 else 10 if last % 10 == 0 else 0
        if small is not None and small < room and not digits and (word() != "and" or room == 100):
            last, at = (last or 0) + small, at + 1 + skip
        elif word() in _SCALES and last is not None:
            last *= _SCALES[word()]
            if _SCALES[word()] >= 1000:
                total, last = total + last, 0
            at += 1
        else:
            return (None if last is None else total + last), at
