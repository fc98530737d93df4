from itertools import count, islice

import pytest

import framekit
from framekit import BackendError, Document, FramekitError, UnknownNameError

TEXT = "BMW bought Rover."
BOUGHT = {"spans": [{"start": 4, "end": 10}]}
BUYER = {"role": "Buyer", "spans": [{"start": 0, "end": 3}]}
GOLD = Document(
    id="d", text=TEXT, frames=[{"frame": "Commerce_buy", "trigger": BOUGHT, "arguments": [BUYER]}]
)


def returning(**instance):
    frames = [{"frame": "Commerce_buy", "trigger": BOUGHT, **instance}]
    return lambda document: Document(text=document.text, frames=frames)


def test_a_function_is_a_backend_and_the_input_keeps_its_id_and_columns():
    asked = Document(id="7", text=TEXT, meta={"year": 1994})
    done = framekit.parse(asked, backend=returning(arguments=[BUYER]))
    assert (done.id, done.meta, done.frames[0].arguments[0].text) == ("7", {"year": 1994}, "BMW")


@pytest.mark.parametrize(
    ("backend", "cause"),
    [
        (returning(frame="Comerce_buy"), "did you mean Commerce_buy"),
        (returning(arguments=[{**BUYER, "role": "Killer"}]), "no role 'Killer'"),
        (returning(arguments=[{**BUYER, "text": "Audi"}]), "its offsets give 'BMW'"),
        (returning(trigger={"spans": [{"start": 4, "end": 99}]}), "outside the text"),
        (returning(score=7), "between 0 and 1"),
        (lambda document: Document(text="Other."), "changed the text"),
        (lambda document: None, "not a Document"),
    ],
)
def test_invalid_output_is_refused(backend, cause):
    with pytest.raises(BackendError, match=cause):
        framekit.parse(TEXT, backend=backend)


def test_a_backend_may_not_drop_what_was_given():
    with pytest.raises(BackendError, match="dropped or changed"):
        framekit.parse(GOLD, backend=returning(frame="Getting"), given="frames")


@pytest.mark.parametrize(
    ("given", "seen"), [(None, []), ("triggers", [(None, ())]), ("frames", [("Commerce_buy", ())])]
)
def test_a_backend_sees_no_answer_that_is_not_given(given, seen):
    echoed = framekit.parse(GOLD, backend=lambda document: document, given=given)
    assert [(one.frame, one.arguments) for one in echoed.frames] == seen


def test_a_document_with_nothing_given_stays_empty():
    assert framekit.parse(TEXT, backend="lexicon", given="triggers").frames == ()


def test_asking_for_what_a_backend_cannot_do_is_an_error():
    with pytest.raises(BackendError, match="cannot work from given frames"):
        framekit.parse(GOLD, backend="lexicon", given="frames")


def test_an_endless_generator_is_read_lazily_and_in_order():
    parsed = framekit.parse_many((f"Number {n}" for n in count()), backend="lexicon")
    assert [one.text for one in islice(parsed, 300)] == [f"Number {n}" for n in range(300)]


def test_one_string_is_not_taken_for_many():
    with pytest.raises(FramekitError, match="for one, use parse"):
        framekit.parse_many(TEXT)


def test_an_unknown_backend_lists_the_known_ones():
    with pytest.raises(UnknownNameError, match="lexicon"):
        framekit.backend("lexikon")


def test_options_are_checked_and_converted():
    assert framekit.parse("He ran.", "lexicon", threshold="1.0").frames == ()
    with pytest.raises(BackendError, match="its options: lexicon, threshold"):
        framekit.backend("lexicon", colour="red")
