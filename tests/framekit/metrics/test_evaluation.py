import pytest
from hypothesis import given
from hypothesis import strategies as st
from marking import instance, marked, spans

import framekit
from framekit import Argument, Document, EntailmentPair, FramekitError, Sentence, SourcePair, Span
from framekit.metrics import Score
from framekit.metrics.frames import extent

TEXT = "BMW bought Rover in 1994. They give up."
BUY = "Commerce_buy", "bought", {"Buyer": "BMW", "Goods": "Rover", "Time": "in 1994"}
STOP = "Activity_stop", "give up", {"Agent": "They"}
GOLD = marked(TEXT, BUY, STOP)


def test_a_worked_example():
    predicted = marked(
        TEXT,
        ("Commerce_buy", "bought", {"Buyer": "BMW", "Goods": "Rover in", "Time": "in 1994"}),
        ("Giving", "give up", {"Donor": "They"}),
        ("Calendric_unit", "1994", {}),
    )
    result = framekit.evaluate(GOLD, predicted)
    assert result.scores == {
        "triggers": Score.of(2, 3, 2),
        "frames": Score.of(1, 3, 2),
        "roles": Score.of(2, 4, 4),
        "roles_weighted": Score.of(1.5, 3.5, 3.5),
        "roles_of_matched_frames": Score.of(2, 3, 3),
    }
    assert result.rates == {"frame_accuracy": 0.5}


def test_a_trigger_is_the_characters_that_it_covers():
    split = marked(TEXT, BUY, ("Activity_stop", "give|up", {"Agent": "They "}))
    assert {score.f1 for score in framekit.evaluate(GOLD, split).scores.values()} == {1}


@given(st.text("ab \n", max_size=8), st.data())
def test_extents_are_equal_just_when_they_cover_the_same_letters(text, data):
    offset = st.integers(0, len(text))
    span = st.tuples(offset, offset).filter(lambda pair: pair[0] != pair[1] or not text).map(sorted)
    sides = [data.draw(st.lists(span, max_size=3 if text else 0)) for _ in range(2)]
    letters = [{at for a, b in side for at in range(a, b) if text[at] in "ab"} for side in sides]
    extents = [extent(text, [Span(start=a, end=b) for a, b in side]) for side in sides]
    assert (extents[0] == extents[1]) == (letters[0] == letters[1])


def test_null_instantiations_and_second_layers_are_not_scored():
    buy = instance(TEXT, "Commerce_buy", "bought", Buyer="BMW", Money=None)
    inner = Argument(role="Seller", spans=spans(TEXT, "Rover"), layer=2)
    gold = marked(TEXT, buy.replace(arguments=[*buy.arguments, inner]))
    predicted = marked(TEXT, ("Commerce_buy", "bought", {"Buyer": "BMW"}))
    assert framekit.evaluate(gold, predicted)["roles"] == Score.of(1, 1, 1)


def test_an_unlabelled_instance_is_no_evidence_about_roles():
    gold = marked(TEXT, instance(TEXT, "Commerce_buy", "bought").replace(unlabelled=True), STOP)
    result = framekit.evaluate(gold, GOLD)
    assert (result["roles"], result["frames"]) == (Score.of(1, 1, 1), Score.of(2, 2, 2))


def test_repeating_an_instance_costs_precision():
    assert framekit.evaluate(GOLD, marked(TEXT, BUY, BUY, STOP))["roles"] == Score.of(4, 7, 4)


def test_only_framenet_full_text_has_its_unannotated_sentences_left_out():
    sentences = [Sentence(start=0, end=25), Sentence(start=26, end=39)]
    gold = marked(TEXT, BUY, sentences=sentences)
    assert framekit.evaluate(gold, GOLD)["triggers"].precision == 0.5
    result = framekit.evaluate(gold.replace(framenet={}), GOLD)
    assert result["triggers"].precision == 1
    assert result.counts["unannotated_sentences_left_out"] == 1


def test_an_exemplar_judges_only_its_own_trigger():
    assert framekit.evaluate(marked(TEXT, BUY, partial=True), GOLD)["frames"] == Score.of(1, 1, 1)


def test_agreement_is_symmetric_and_corrects_for_chance():
    def annotator(frames):
        return [marked("run", (frame, "run", {})) for frame in frames]

    # Cohen's kappa for 7 of 10 alike, with margins of 5/5 and 6/4, is 0.4.
    first = annotator(["Motion"] * 5 + ["Leadership"] * 5)
    second = annotator(["Motion"] * 4 + ["Leadership"] * 4 + ["Motion"] * 2)
    for sides in ((first, second), (second, first)):
        rates = framekit.evaluate(*sides, agreement=True).rates
        assert rates == pytest.approx({"frame_agreement": 0.7, "frame_kappa": 0.4})


def test_either_annotator_may_leave_roles_unlabelled():
    lazy = marked(TEXT, instance(TEXT, "Commerce_buy", "bought").replace(unlabelled=True), STOP)
    assert framekit.evaluate(GOLD, lazy, agreement=True)["roles"].f1 == 1
    assert framekit.evaluate(GOLD, lazy)["roles"].recall == 0.25


def test_items_are_matched_by_id_in_any_order(tmp_path):
    gold = [GOLD.replace(id="a"), marked("It ran.", ("Motion", "ran", {}), id="b")]
    framekit.write(reversed(gold), tmp_path / "predicted.jsonl")
    assert framekit.evaluate(gold, tmp_path / "predicted.jsonl")["frames"] == Score.of(3, 3, 3)


def test_items_without_common_ids_are_matched_in_order():
    assert framekit.evaluate(GOLD.replace(id="anna.xml"), GOLD)["frames"].f1 == 1


@pytest.mark.parametrize(
    ("predicted", "cause"),
    [
        ([], "gold has 1 more, such as item 'a'"),
        ([Document(id="z", text="Extra."), GOLD], "predicted has 1 more, such as item 'z'"),
        ([Document(id="a", text=TEXT.replace("Rover", "Mini"))], "at character 11"),
        ([EntailmentPair(id="a", text=GOLD, hypothesis=GOLD)], "is a Document in one"),
    ],
)
def test_items_that_do_not_line_up_are_refused(predicted, cause):
    with pytest.raises(FramekitError, match=cause):
        framekit.evaluate(GOLD.replace(id="a"), predicted)


def test_gold_without_annotation_is_refused():
    with pytest.raises(FramekitError, match="nothing to score"):
        framekit.evaluate(Document(text=TEXT), GOLD)


def test_clusters_bring_coreference_metrics_and_missing_frames_are_not_scored():
    def clustered(*names):
        return [marked("shot", instance("shot", None, "shot").replace(cluster=n)) for n in names]

    result = framekit.evaluate(clustered(*"aaab"), clustered(*"xxyy"))
    assert result["muc"] == Score.of(1, 2, 2)
    assert "frames" not in result.scores


def test_entailment_pairs_get_accuracy_and_average_precision():
    def pair(label, task=None, **meta):
        side = Document(text="a")
        return EntailmentPair(text=side, hypothesis=side, label=label, task=task, meta=meta)

    gold = [pair(True, "QA"), pair(False, "QA"), pair(True, "IR")]
    predicted = [pair(True, score=0.9), pair(True, score=0.8), pair(False, score=0.1)]
    assert framekit.evaluate(gold, predicted).rates == pytest.approx(
        {"accuracy": 1 / 3, "accuracy_IR": 0, "accuracy_QA": 0.5, "average_precision": 5 / 6}
    )


def test_source_pairs_get_the_metrics_of_what_was_predicted():
    bare = marked(TEXT, ("Commerce_buy", "bought", {}))
    gold = SourcePair(report=GOLD, source=GOLD, valid_source=True)
    validated = framekit.evaluate(gold, gold.replace(report=bare, source=bare))
    extracted = framekit.evaluate(gold, gold.replace(valid_source=None, source=bare))
    assert list(validated.scores) == ["valid_source"]
    assert (extracted["report_exact"].f1, extracted["source_exact"].f1) == (1, 0)


@pytest.mark.parametrize(
    "run", ['{"id": "q", "hits": [{"id": "d1", "score": 1}]}', "q Q0 d1 1 0.5 mine"]
)
def test_hits_are_scored_against_relevance_judgements(tmp_path, run):
    (tmp_path / "qrels").write_text("q 0 d1 1\nq 0 d2 1\n")
    (tmp_path / "run").write_text(run)
    assert framekit.evaluate(tmp_path / "qrels", tmp_path / "run").rates["R@10"] == 0.5
