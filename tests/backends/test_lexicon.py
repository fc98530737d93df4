import framekit
from framekit import Document, Frame, LexicalUnit, Lexicon


def evoked(document):
    return [(one.trigger.text, one.frame) for one in document.frames]


def test_inflected_words_get_their_most_frequent_frame():
    assert ("bought", "Commerce_buy") in evoked(framekit.parse("BMW bought Rover.", "lexicon"))


def test_the_longest_match_wins():
    triggers = [text for text, _ in evoked(framekit.parse("He gave the plan up.", "lexicon"))]
    assert "gave up" in triggers
    assert "gave" not in triggers


def test_any_lexicon_will_do():
    unit = LexicalUnit(name="kaufen.v", frame="Kauf")
    lexicon = Lexicon([Frame(name="Kauf", lexical_units=[unit])], forms={"kaufen.v": ["kaufte"]})
    parsed = framekit.parse("BMW kaufte Rover.", "lexicon", lexicon=lexicon)
    assert evoked(parsed) == [("kaufte", "Kauf")]


def test_an_unlisted_given_trigger_keeps_no_frame():
    asked = Document(
        text="BMW zorbled.", frames=[{"trigger": {"spans": [{"start": 4, "end": 11}]}}]
    )
    assert evoked(framekit.parse(asked, "lexicon")) == [("zorbled", None)]
