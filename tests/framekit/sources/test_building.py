import pytest

from framekit import Document, FramekitError, SourcePair, read, write
from framekit.sources.breakdown import by_length, plot_by_length
from framekit.sources.building import (
    build_records,
    rank_role_annotations,
    rank_validity_annotations,
    silver_negatives,
)


@pytest.fixture
def pairs(data):
    return list(read(data / "sources/pairs.jsonl"))


def test_own_pairs_become_a_famus_record_for_each_event(tmp_path):
    own = SourcePair(report=Document(text="She bought it and slept."), source=Document(text="Yes."))
    write(build_records([own]), tmp_path / "records.jsonl", "famus")
    records = list(read(tmp_path / "records.jsonl"))
    assert [r.report.frames[0].trigger.text for r in records] == ["bought", "slept"]
    assert len({record.id for record in records}) == 2
    assert len(list(build_records([own], ["Sleep"]))) == 1


def test_a_negative_is_the_most_similar_other_source_of_the_frame(pairs, caplog):
    alike = pairs[2].replace(id="alike", source=Document(text="A Viking sword was lost in Oslo ."))
    twin = pairs[2].replace(id="twin", source=pairs[1].source)
    negatives = {pair.id: pair for pair in silver_negatives([*pairs, alike, twin])}
    assert "report-buy-2-source-alike" in negatives
    assert "report-attack-source-attack-2" in negatives
    assert all(n.valid_source is False and n.famus.generated for n in negatives.values())
    assert "1 reports got no negative" in caplog.text


def test_the_annotation_that_a_model_disputes_most_comes_first(pairs):
    answers = {side.text: side for pair in pairs for side in (pair.report, pair.source)}
    event = pairs[3].report.frames[0]
    wrong = event.replace(arguments=[a.replace(role="Place") for a in event.arguments[:1]])
    pairs[3] = pairs[3].replace(report=pairs[3].report.replace(frames=[wrong]))
    first, second, *_ = rank_role_annotations(pairs, lambda document: answers[document.text])
    assert (first.id, second.disagreement) == ("attack", 0)
    assert "report Place: Rebels -> -" in map(str, first.differences)

    labelled = [pair.replace(valid_source=pair.id != "hire") for pair in pairs]
    first, *_ = rank_validity_annotations(labelled, lambda event, source: 0.9)
    assert (first.id, first.disagreement) == ("hire", 0.9)


def test_bands_split_the_pairs_by_source_length(pairs, tmp_path):
    lengths = sorted(len(pair.source.text.split()) for pair in pairs)
    guesses = [
        pair.replace(source=pair.source.replace(frames=()))
        if len(pair.source.text.split()) == lengths[-1]
        else pair
        for pair in pairs
    ]
    bands = by_length(pairs, guesses, bands=2)
    whole, short, long = (band for band in bands if band.measure == "source_exact")
    assert (short.pairs, short.value, long.longest) == (3, 1, lengths[-1])
    assert long.value == pytest.approx(0.8)
    assert whole.low < whole.value < whole.high
    plot_by_length(bands, tmp_path / "lengths.svg")
    assert "source exact" in (tmp_path / "lengths.svg").read_text()


def test_a_breakdown_needs_gold_answers(pairs):
    bare = [SourcePair(report=Document(text="a"), source=Document(text="b"))]
    with pytest.raises(FramekitError, match="neither valid_source nor roles"):
        by_length(bare, bare)
