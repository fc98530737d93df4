"""Rows of numbers that describe a word, and a role."""

from functools import lru_cache

import numpy as np

from framekit.lexicon import framenet
from framekit.sources import event_roles
from framekit.wordnet import wordnet

from ..embedding import embedder
from ..entail.tagging import TAGS, Tag, tag
from ..source.reading import Floats, Passage, is_date, is_name, is_year

_WORD_SETS = [
    frozenset(group.split())
    for group in (
        ",",
        ". ! ? ; : | *",
        "\" “ ” `` '' ' ‘ ’",
        "( [",
        ") ]",
        "- – — -- /",
        "of",
        "in",
        "on at",
        "by",
        "to into",
        "for with about as",
        "from",
        "after before during when while since until",
        "the",
        "he she his her him i me my",
    )
]
_KINDS = [
    frozenset(f"noun.{kind}" for kind in group.split())
    for group in ("person", "group", "location object", "time", "act event", "artifact")
]
WORD_TRAITS = len(TAGS) + len(_WORD_SETS) + len(_KINDS) + 7
PREPOSITION, PRONOUN, MARK = (TAGS.index(one) for one in (Tag.PREPOSITION, Tag.PRONOUN, Tag.MARK))

_ROLE_SETS = [
    frozenset(group.split())
    for group in (
        "Time",
        "Place",
        "Agent Protagonist Self_mover",
        "Cause Stimulus Explanation",
        "Patient Victim Undergoer Evaluee",
        "Theme Entity Item",
        "Speaker Communicator Cognizer Experiencer",
        "Message Topic Content",
        "Event Act Action Activity Process State State_of_affairs Situation",
        "Source Goal Path Area Direction Location Ground",
        "Recipient Addressee",
    )
]
_TYPE_SETS = [
    frozenset(group.split())
    for group in ("Sentient Human", "Physical_object Physical_entity", "State_of_affairs")
]


@lru_cache(maxsize=256)
def word_traits(passage: Passage) -> Floats:
    """Describe each word by its class, its shape and the kind of thing that it names."""
    rows = np.zeros((len(passage.words), WORD_TRAITS), np.float32)
    for at, (word, found) in enumerate(zip(passage.words, tag(passage.words), strict=True)):
        rows[at, TAGS.index(found)] = 1
        rows[at, len(TAGS) :] = (*_spelling(word), is_name(passage, at), passage.rarities[at])
    return rows


@lru_cache(maxsize=50_000)
def _spelling(word: str) -> tuple[bool, ...]:
    form = word.lower()
    kind = next((wordnet().kind(lemma) for lemma in wordnet().lemmas(form, "n")), None)
    return (
        *(form in group for group in _WORD_SETS),
        *(len(form) > 2 and kind in group for group in _KINDS),
        word[0].isupper(),
        word.isupper() and len(word) > 1,
        word[0].isdigit(),
        is_year(word),
        is_date(word),
    )


@lru_cache(maxsize=2048)
def role_traits(frame: str) -> tuple[Floats, Floats]:
    """Describe each of an event's roles by what it is and inherits from, and embed its name."""
    lexicon = framenet()
    found = lexicon.frame(frame)
    names = event_roles(found)
    inferences = lexicon.hierarchy.implied(frame).values()
    core = sorted((one for one in found.elements if one.is_core), key=lambda one: one.id or 0)
    rows = []
    for element in sorted((e for e in found.elements if e.name in names), key=lambda e: e.name):
        inherited = {element.name, *(one.roles.get(element.name) for one in inferences)}
        place = core.index(element) if element in core else -1
        rows.append(
            [
                *(element.name in group for group in _ROLE_SETS),
                *(not group.isdisjoint(inherited) for group in _ROLE_SETS[2:]),
                *(not group.isdisjoint(element.semantic_types) for group in _TYPE_SETS),
                *(place == 0, place == 1, place > 2),
                element.core_type == "Core-Unexpressed",
                any(element.name in group for group in found.core_sets),
                bool(element.excludes),
                len(core) / 5,
            ]
        )
    vectors = [_name_vector(name) for name in names]
    return np.array(rows, np.float32), np.array(vectors, np.float32)


@lru_cache(maxsize=2048)
def _name_vector(role: str) -> Floats:
    return np.asarray(embedder().embed([role.replace("_", " ").lower()])[0])
