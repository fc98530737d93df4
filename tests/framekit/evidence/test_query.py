import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framekit import Document, FramekitError
from framekit.evidence import Claim, Index, QueryError, build_index, build_query, find, parse_query
from framekit.evidence.query import Window, patterns

PIECES = (
    '#combine( #weight( #od:2( #uw8( #syn( #seqdep( # ( ) ) ) ) " : 0.5 2 0 -1 1e308 lamp the é İ'
)
soup = st.lists(st.sampled_from(PIECES.split()) | st.text(max_size=3), max_size=12).map(" ".join)
operators = st.sampled_from(["#combine", "#od:2", "#uw:9", "#syn", "#seqdep", "#1"])
well_formed = st.recursive(
    st.text(min_size=1, max_size=5) | st.sampled_from(["lamp", "the", "U.S.", '"a lamp"']),
    lambda inner: (
        st.builds(lambda o, p: f"{o}({' '.join(p)})", operators, st.lists(inner, max_size=3))
        | st.builds("#weight({} {} 1 lamp)".format, st.floats(0), inner)
    ),
    max_leaves=6,
)


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("query")
    build_index([Document(text="The lamp, a lamp: é 2."), Document(text="od syn weight")], folder)
    return Index(folder)


@settings(max_examples=400)
@given(soup | well_formed)
def test_any_text_is_refused_or_runs_and_prints_as_it_parses(index, text):
    try:
        query = parse_query(text)
    except QueryError:
        return
    assert parse_query(str(query)) == query
    assert math.isclose(sum(patterns(query).values()), 1)
    assert all(0 < hit.score <= 1 for hit in find(index, query=query).hits)


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("#UW8 (Boston, harbor)", "#uw:8(boston harbor)"),
        ("#1(a b) #ordered:3(c d)", "#combine(#od:1(a b) #od:3(c d))"),
        ('"tea party"', "#od:1(tea party)"),
        ("anti-war", "#od:1(anti war)"),
        ("#weight(2 1879 .5 #sdm(a b))", "#weight(2.0 1879 0.5 #seqdep(a b))"),
    ],
)
def test_other_spellings_are_understood(text, printed):
    assert str(parse_query(text)) == printed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no words"),
        ("lamp #od:1(a b", "character 6: the bracket of #od:1 is never closed"),
        ("a)", "closes nothing"),
        ('"a b', "never closed"),
        ("#near(a b)", "unknown operator #near"),
        ("#uw(a b)", "needs a width"),
        ("#od:0(a b)", "needs a width"),
        ("#syn()", "no words"),
        ("#od:1(a #combine(b))", "only words, windows and #syn"),
        ("#weight(1 a b)", "takes pairs"),
        ("#weight(a 1)", "expected a weight"),
        ("#weight(-1 a)", "expected a weight"),
        ("#weight(0 a)", "every weight is 0"),
        ("#combine(" * 5000, "nested more than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_query_says_where_and_why(text, cause):
    with pytest.raises(QueryError, match=cause):
        parse_query(text)


def test_seqdep_is_words_ordered_pairs_and_windows_of_eight():
    pair = ("white", "whale")
    assert patterns(parse_query("#seqdep(white whales)")) == pytest.approx(
        {"white": 0.4, "whale": 0.4, Window(True, 1, pair): 0.15, Window(False, 8, pair): 0.05}
    )


def test_nested_weights_multiply():
    shares = patterns(parse_query("#weight(3 #combine(cat dog) 1 dog)"))
    assert shares == pytest.approx({"cat": 0.375, "dog": 0.625})


def test_a_claim_is_never_read_as_syntax():
    claim = 'Use #od:1(lamp "light) AND id:x*'
    assert str(build_query(claim, "bow")) == "#combine(use od 1 lamp light id x)"


@given(st.text(), st.text(), st.lists(st.text(), max_size=2))
def test_the_printed_query_of_any_claim_finds_the_same_hits(index, text, paragraph, links):
    found = find(index, Claim(text=f"lamp {text}", paragraph=paragraph, links=links))
    assert found.hits
    assert find(index, query=found.query).hits == found.hits


def test_context_weights_can_be_changed_and_are_checked():
    claim = Claim(text="lamp", title="Edison", links=["Menlo Park"])
    query = build_query(claim, weights={"title": 2, "links": 0})
    assert str(query) == "#weight(1.0 #seqdep(lamp) 2.0 #seqdep(edison))"
    with pytest.raises(FramekitError, match="unknown part"):
        build_query(claim, weights={"chapter": 1})
