import pytest

import framekit
from framekit import Argument, BackendError, Document, FrameInstance, FramekitError, Span, read
from framekit.sources import Judgement, SourceJudge, events_of, extract_many, validate_pairs


@pytest.fixture
def pairs(data):
    return list(read(data / "sources/pairs.jsonl"))


def test_events_are_situations_and_not_every_frame():
    text = "The city bought a car."
    assert {"Commerce_buy", "Vehicle"} <= {one.frame for one in framekit.parse(text).frames}
    assert [event.frame for event in events_of(text).frames] == ["Commerce_buy"]


def test_no_backend_sees_a_gold_answer(pairs):
    seen = []

    def spy(document):
        seen.extend(document.frames)
        seen.extend([document.event.instance] if document.event else [])
        return document

    def judge(event, source):
        seen.extend([event.instance, *event.document.frames, *source.frames])
        return 1

    results = list(extract_many(pairs, spy))
    assert all(pair.valid_source for pair in validate_pairs(pairs, judge))
    assert seen and not any(instance.arguments for instance in seen)
    assert not any(r.report.frames[0].arguments or r.source.frames[0].arguments for r in results)


def test_a_source_is_valid_if_it_tells_of_half_the_events():
    class Buying(SourceJudge):
        def judge(self, pairs):
            found = Judgement(0.9, Span(start=2, end=5))
            return [
                found if e.instance.frame == "Commerce_buy" else Judgement(0.1) for e, _ in pairs
            ]

    half = framekit.validate_source("She bought it and slept.", "a new car", Buying())
    assert half and half.passage.text == "new"
    assert [event.valid for event in half.events] == [True, False]
    assert not framekit.validate_source("She bought it, ate it and slept.", "a new car", Buying())


def test_a_report_with_no_event_is_judged_whole_and_has_nothing_to_extract():
    result = framekit.validate_source("Zzz qqq.", "x", lambda event, source: 0.7)
    assert (result.score, result.events) == (0.7, ())
    assert framekit.extract("Zzz qqq.", "x", "report").source.frames == ()


def test_the_fallback_fills_only_roles_left_empty(pairs):
    def backend(document):
        if document.event is None:
            return pairs[0].report
        buyer = Argument(role="Buyer", spans=[Span(start=0, end=7)])
        manner = buyer.replace(role="Manner")
        return document.replace(
            frames=[FrameInstance(frame="Commerce_buy", arguments=[buyer, manner])]
        )

    plain, topped = (framekit.extract(pairs[0], None, backend, fallback=f) for f in (False, True))
    assert [a.role for a in plain.source.frames[0].arguments] == ["Buyer"]
    found = {a.role: a.text for a in topped.source.frames[0].arguments}
    assert found == {"Buyer": "Markets", "Time": "2016"}


def test_bad_requests_and_bad_answers_are_named(pairs):
    with pytest.raises(BackendError, match="cannot work from given frames"):
        framekit.extract(pairs[0], backend="lexicon")
    with pytest.raises(BackendError, match="not from 0 to 1"):
        framekit.validate_source(pairs[0], backend=lambda event, source: float("nan"))
    with pytest.raises(FramekitError, match="a report and its source"):
        framekit.validate_source(Document(text="She bought it."), backend="lemma")


def test_a_preposition_is_no_event():
    text = "An earthquake killed 40 people in Peru."
    assert "in" in [one.trigger.text for one in framekit.parse(text).frames]
    assert [event.trigger.text for event in events_of(text).frames] == ["earthquake", "killed"]
