import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framekit import Document
from framekit.evidence import Index, build_index, find, parse_query
from framekit.evidence.query import Synonyms, Window
from framekit.evidence.windows import Matcher

WORDS = ["red", "fox", "dog", "hen", "the", "of"]


def nested(parts):
    some = st.lists(parts, min_size=1, max_size=3).map(tuple)
    return st.builds(Window, st.booleans(), st.integers(1, 6), some)


words = st.sampled_from(WORDS)
choices = words | st.builds(Synonyms, st.lists(words, min_size=1, max_size=3).map(tuple))
windows = nested(choices | nested(choices))


def brute_force(pattern, text):
    """Try every start, straight from the definitions."""
    if isinstance(pattern, str):
        return [(at, at + 1) for at, word in enumerate(text) if word == pattern]
    parts = [brute_force(part, text) for part in pattern.parts]
    if isinstance(pattern, Synonyms):
        return sorted({extent for part in parts for extent in part})
    found = []
    for start in range(len(text)):
        if pattern.ordered:
            ends = [end for first, end in parts[0] if first == start]
            for part in parts[1:]:
                nearest = [min((e for e in part if e[0] >= end), default=None) for end in ends]
                pairs = zip(nearest, ends, strict=True)
                ends = [one[1] for one, end in pairs if one and one[0] - end < pattern.width]
            found += [(start, end) for end in ends]
        else:
            held = [min((e for e in part if e[0] >= start), default=None) for part in parts]
            if all(held) and min(held)[0] == start:
                end = max(end for _, end in held)
                found += [(start, end)] * (end - start <= pattern.width)
    return found


def matches(query, text):
    found = Matcher([text.split()], [*WORDS, *"abcx"]).find(parse_query(query))
    return list(found.get(0, []))


@pytest.mark.parametrize(
    ("query", "text", "expected"),
    [
        ("#od:1(a b)", "a b a x b b a", [(0, 2)]),
        ("#od:2(a b)", "a x b a x x b", [(0, 3)]),
        ("#od:2(a b)", "a a b", [(0, 3), (1, 3)]),
        ("#od:2(a b c)", "a x b x c", [(0, 5)]),
        ("#od:2(a b c)", "a b b x c", []),  # Galago takes the first b, and never goes back
        ("#od:1(a a)", "a x a a", [(2, 4)]),
        ("#uw:3(a b)", "b x a x x b", [(0, 3)]),
        ("#uw:2(a b)", "a b a", [(0, 2), (1, 3)]),
        ("#uw:3(a b c)", "c a b x c", [(0, 3)]),
        ("#uw:8(a a)", "a", [(0, 1)]),  # as in Galago, two parts can share a word
        ("#uw:4(#od:1(a b) c)", "c x a b x x c", [(0, 4)]),
        ("#od:1(a #syn(b #od:1(c x)) a)", "a c x a b a", [(0, 4), (3, 6)]),
    ],
)
def test_windows_follow_galagos_definitions(query, text, expected):
    assert matches(query, text) == expected


@settings(max_examples=300)
@given(windows, st.lists(words, max_size=20))
def test_matcher_agrees_with_brute_force(pattern, text):
    assert list(Matcher([text], WORDS).find(pattern).get(0, [])) == brute_force(pattern, text)


@pytest.fixture(scope="module")
def collection(tmp_path_factory):
    chance = random.Random(0)
    texts = [chance.choices([*WORDS, "x", "x"], k=chance.randint(1, 14)) for _ in range(80)]
    folder = tmp_path_factory.mktemp("windows")
    build_index([Document(id=str(n), text=" ".join(t)) for n, t in enumerate(texts)], folder)
    return Index(folder), texts


@settings(max_examples=300)
@given(windows)
def test_the_index_finds_exactly_the_pages_that_brute_force_does(collection, pattern):
    index, texts = collection
    found = {int(page.id) for _, page in index.rank(index.weigh(pattern), len(texts))}
    assert found == {number for number, text in enumerate(texts) if brute_force(pattern, text)}


def test_a_true_match_is_found_behind_many_near_misses(tmp_path):
    near = [Document(id=str(n), text="harbor of ice, port of boston") for n in range(700)]
    true = Document(id="true", text="filler " * 200 + "harbor of boston")
    build_index([*near, true], tmp_path)
    assert [hit.id for hit in find(tmp_path, query='"harbor of boston"').hits] == ["true"]


def test_no_window_joins_the_title_to_the_text(tmp_path):
    build_index(Document(id="d", title="Old Boston", text="Harbor dues rose."), tmp_path)
    assert not find(tmp_path, query="#uw:8(boston harbor)").hits
    assert find(tmp_path, query="#od:1(old boston)").hits
