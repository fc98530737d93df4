import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framekit
from framekit import BackendError, Document, FormatError, Span, read
from framekit.sources import extract_many
from framekit.sources.training import train

REPORT = "On 16 July 2007, Norvane bought the chip designer Altrix."
STORY = "Norvane Holdings bought Altrix on 16 July 2007, the company said."


@pytest.fixture(scope="module")
def pairs(data):
    return list(read(data / "sources/pairs.jsonl"))


def fillers(document, frame="Commerce_buy"):
    [event] = (one for one in document.frames if one.frame == frame)
    return {argument.role: document.text_of(argument.spans) for argument in event.arguments}


def test_plain_strings_give_the_roles_on_both_sides():
    result = framekit.extract(REPORT, f"Markets were calm. {STORY}")
    assert fillers(result.report)["Buyer"] == "Norvane"
    assert fillers(result.report)["Time"].endswith("16 July 2007")
    assert fillers(result.source)["Buyer"] == "Norvane Holdings"
    assert fillers(result.source)["Goods"] == "Altrix"


def test_the_end_of_a_long_source_is_read():
    padding = " ".join(f"The weather in valley {n} stayed dry 😀." for n in range(1500))
    result = framekit.extract(REPORT, f"{padding} {STORY}")
    assert fillers(result.source)["Goods"] == "Altrix"
    assert all(a.spans[0].start > len(padding) for a in result.source.frames[0].arguments)


def test_only_offered_candidates_are_chosen():
    offered = Span(start=0, end=len("Norvane"))
    result = framekit.extract(REPORT, Document(text=STORY, candidates=[offered]))
    assert fillers(result.source)["Buyer"] == "Norvane"
    assert {a.spans for a in result.source.frames[0].arguments} == {(offered,)}


@settings(max_examples=15)
@given(st.text("Norvane bought 7.,-\n😀\u200b\x00", max_size=60))
def test_any_source_gives_offsets_into_it(pairs, source):
    found = framekit.extract(pairs[0].report, source).source
    assert all(a.text == found.text_of(a.spans) != "" for a in found.frames[0].arguments)
    assert 0 <= framekit.validate_source(pairs[0].report, source).score <= 1


def test_training_writes_a_folder_that_loads_and_has_a_version(pairs, tmp_path):
    train("spans", [pairs], tmp_path)
    result = framekit.evaluate(pairs, list(extract_many(pairs, tmp_path)))
    assert result["source_soft"].f1 > 0.6
    manifest = tmp_path / "framekit.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 2}))
    with pytest.raises(FormatError, match="upgrade"):
        framekit.backend(tmp_path)


def test_training_afresh_finds_fillers_with_its_own_proposer(pairs, tmp_path):
    train("spans", [pairs * 3], tmp_path, afresh=True)
    result = framekit.evaluate(pairs, list(extract_many(pairs, tmp_path)))
    assert result["report_soft"].f1 > 0.5
    with pytest.raises(BackendError, match="at least 5 pairs"):
        train("spans", [pairs[:2]], tmp_path)


def test_a_source_is_read_as_it_stands_where_the_report_has_its_roles_swapped():
    pair = framekit.extract("Hamilton killed Burr.", "In July 1804 Burr killed Hamilton in a duel.")
    found = {argument.role: argument.text for argument in pair.source.frames[0].arguments}
    assert (found["Killer"], found["Victim"]) == ("Burr", "Hamilton")
