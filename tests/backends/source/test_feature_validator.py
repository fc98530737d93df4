import csv

import pytest

import framekit
from framekit import Document, FrameInstance, Span, Trigger, read
from framekit.sources import validate_many
from framekit.sources.building import silver_negatives
from framekit.sources.training import train

REPORT = "Norvane bought the chip designer Altrix in 2016."
STORY = "In March 2016 Norvane bought Altrix, which designs chips."
PADDING = " ".join(f"The weather in valley {n} stayed dry." for n in range(1500))


def test_the_verdict_rests_on_the_event_and_not_on_length():
    short, long = (framekit.validate_source(REPORT, s) for s in (STORY, f"{PADDING} {STORY}"))
    assert short.valid and long.valid
    assert (long.passage.text, long.passage.start) == (STORY, len(PADDING) + 1)
    assert not framekit.validate_source(REPORT, PADDING)
    assert not framekit.validate_source(REPORT, "")


def test_another_event_of_the_frame_on_the_same_subject_is_rejected(data):
    with (data / "sources/other-events.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    reports = []
    for row in rows:
        before, word, after = row["report"].split("*")
        trigger = Trigger(spans=[Span(start=len(before), end=len(before + word))])
        event = FrameInstance(frame=row["frame"], trigger=trigger)
        reports.append(Document(text=before + word + after, frames=[event]))

    def accepted(column):
        pairs = zip(reports, (row[column] for row in rows), strict=True)
        return sum(result.valid for result in validate_many(pairs)) / len(rows)

    assert accepted("same event") >= 0.9
    assert accepted("other event") <= 0.15


@pytest.mark.parametrize("spelling", [str.upper, str.lower, lambda text: text.replace(" ", "\r\n")])
def test_a_source_may_be_typed_in_other_ways(spelling):
    assert framekit.validate_source(REPORT, spelling(STORY))


def test_training_on_valid_pairs_alone_makes_its_own_negatives(data, tmp_path):
    pairs = list(read(data / "sources/pairs.jsonl"))
    train("source.features", [pairs], tmp_path)
    assert all(validate_many(pairs, tmp_path))
    assert not any(validate_many(silver_negatives(pairs), tmp_path))
