import pytest

from framekit import Document, Frame, LexicalUnit, Lexicon, framenet
from framekit.lexicon.matching import form_of, lemmas_of, matcher_for
from framekit.lexicon.usage import derive_lexicon, with_usage


def matches(text):
    found = matcher_for(framenet()).find(form_of(text))
    return {(match.positions, unit.name) for match in found for unit in match.units}


@pytest.mark.parametrize(
    ("text", "positions", "unit"),
    [
        ("She BOUGHT it", (1,), "buy.v"),
        ("two cities", (1,), "city.n"),
        ("he stopped", (1,), "stop.v"),
        ("they are dying", (2,), "die.v"),
        ("he gave up", (1, 2), "give up.v"),
        ("he gave the plan up", (1, 4), "give up.v"),
    ],
)
def test_finds_inflected_and_separated_units(text, positions, unit):
    assert (positions, unit) in matches(text)


def test_a_phrase_does_not_reach_across_a_clause():
    assert all(unit != "give up.v" for _, unit in matches("he gave, then looked up"))


def test_an_unknown_word_is_its_own_lemma():
    assert lemmas_of("Bought", framenet()) == {"buy"}
    assert lemmas_of("Zorbled", framenet()) == {"zorbled"}


def evoking(word, **more):
    instance = {"frame": "Kauf", "trigger": {"spans": [{"start": 0, "end": len(word)}]}, **more}
    return Document(text=word, frames=[instance])


def test_usage_adds_counts_and_attested_forms():
    lexicon = Lexicon(
        [Frame(name="Kauf", lexical_units=[LexicalUnit(name="kaufen.v", frame="Kauf")])]
    )
    used = with_usage(lexicon, [evoking("kaufte", lexical_unit="kaufen.v")])
    assert used.frame("Kauf").lexical_units[0].count == 1
    assert lemmas_of("kaufte", used) == {"kaufen"}


def test_a_corpus_gives_a_lexicon():
    frame = derive_lexicon([evoking("Kauft", arguments=[{"role": "Ware", "null": "INI"}])]).frame(
        "Kauf"
    )
    assert [unit.name for unit in frame.lexical_units] == ["kauft"]
    assert [element.name for element in frame.elements] == ["Ware"]
