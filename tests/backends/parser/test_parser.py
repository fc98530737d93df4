import json
import shutil
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import framekit
from framekit import Document, FormatError
from framekit_backends.parser.folder import BUNDLED

PURCHASE = "BMW bought Rover from British Aerospace."
ROLES = {"Buyer": "BMW", "Goods": "Rover", "Seller": "from British Aerospace"}


def roles(document, frame="Commerce_buy"):
    found = [one for one in document.frames if one.frame == frame]
    return [{argument.role: argument.text for argument in one.arguments} for one in found]


def test_finds_who_bought_what_from_whom():
    parsed = framekit.parse(PURCHASE)
    assert roles(parsed) == [ROLES]
    assert 0.5 < parsed.frames[0].score <= 1


@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_case_does_not_hide_the_roles(change):
    assert roles(framekit.parse(change(PURCHASE))) == [{k: change(v) for k, v in ROLES.items()}]


def test_repeated_words_get_their_own_offsets():
    parsed = framekit.parse("😀 Zoë bought a car, and then Zoë bought a house.")
    buys = [one for one in parsed.frames if one.frame == "Commerce_buy"]
    buyers = [a.spans[0].start for one in buys for a in one.arguments if a.role == "Buyer"]
    assert buyers == [2, 29]


def test_a_separated_phrase_is_one_trigger():
    parsed = framekit.parse("The terrorists blew the bridge up.")
    assert [len(one.trigger.spans) for one in parsed.frames if one.trigger.text == "blew up"] == [2]


def test_typography_changes_no_score():
    def scores(text):
        frames = framekit.parse(text).frames
        return [(one.frame, one.score, [a.score for a in one.arguments]) for one in frames]

    typed = scores("\"The mayor's son didn't steal (or sell) it,\" she said.")
    assert typed
    assert scores("“The mayor’s son didn’t\r\nsteal (or sell) it,” she said.") == typed
    assert (
        scores("`` The mayor 's son did n't steal -LRB- or sell -RRB- it , '' she said .") == typed
    )


def test_a_result_does_not_depend_on_its_neighbours():
    others = ["Hi.", "The storm, which nobody had expected, destroyed most of the old harbour."]
    assert list(framekit.parse_many([*others, PURCHASE, ""]))[2] == framekit.parse(PURCHASE)


def test_the_end_of_an_overlong_sentence_is_read():
    text = "the red , green , blue and " * 45 + "so BMW bought Rover from British Aerospace"
    assert roles(framekit.parse(text)) == [ROLES]


def test_given_triggers_and_frames_are_completed_in_place():
    spans = [{"spans": [{"start": 4, "end": 10}]}] * 2
    asked = Document(text=PURCHASE, frames=[{"trigger": one, "frame": "Getting"} for one in spans])
    assert roles(framekit.parse(asked, given="triggers")) == [ROLES, ROLES]
    assert roles(framekit.parse(asked, given="frames"), "Getting")[1]["Theme"] == "Rover"


def test_a_threshold_keeps_only_what_scores_above_it():
    text = "Officials said that the storm, which hit on Monday, killed ten people in the north."
    low, high = (framekit.parse(text, threshold=threshold) for threshold in (0.05, 0.9))
    assert len(low.frames) > len(high.frames) > 0
    assert all(part.score >= 0.9 for one in high.frames for part in (one, *one.arguments))


WORDS = st.sampled_from(["She", "killed", "gave", "up", "it", ".", "-", '"', "\n", "😀", "x" * 90])


@given(st.lists(WORDS | st.text(max_size=5), max_size=10).map(" ".join))
def test_any_text_gives_fillers_that_do_not_overlap(text):
    parsed = framekit.parse(text)
    assert parsed.text == text
    for instance in parsed.frames:
        spans = [span for argument in instance.arguments for span in argument.spans]
        assert all(left.end <= right.start for left, right in pairwise(spans))


def test_parsing_imports_neither_torch_nor_spacy():
    code = "import framekit, sys; framekit.parse('It rained. We left.'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"onnxruntime", "torch", "spacy"}.intersection(loaded) == {"onnxruntime"}


def test_torch_runs_the_same_folder():
    texts = [PURCHASE, "Go.", "After a long night of talks, the bank finally bought two farms."]
    pairs = zip(framekit.parse_many(texts, "transformers"), framekit.parse_many(texts), strict=True)
    for in_torch, in_onnx in pairs:
        assert roles(in_torch) == roles(in_onnx)


def test_a_later_release_s_model_is_refused(tmp_path):
    manifest = json.loads(
        shutil.copy(BUNDLED / "framekit.json", tmp_path / "framekit.json").read_text()
    )
    (tmp_path / "framekit.json").write_text(json.dumps({**manifest, "version": 99}))
    with pytest.raises(FormatError, match="model format 99"):
        framekit.backend(tmp_path)
