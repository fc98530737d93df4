import logging

import pytest
from standin import corpus, sentence, shuffled_corpus

from framekit import Document, EntailmentPair, FramekitError, read
from framekit.fate import pair_up, read_pairs


def listed(*texts):
    return [
        EntailmentPair(id=number, text=Document(text=text), hypothesis=Document(text=hypothesis))
        for number, (text, hypothesis) in enumerate(texts, 1)
    ]


def names(pairs):
    return [
        [[one.id for one in side.sentences] for side in (pair.text, pair.hypothesis)]
        for pair in pairs
    ]


@pytest.mark.corpus
@pytest.mark.parametrize("repeat_shared", [True, False])
def test_a_stand_in_for_fate_is_paired_in_full(nltk_corpora, tmp_path, caplog, repeat_shared):
    rte = nltk_corpora / "rte" / "rte2_test.xml"
    gold = list(read(rte))
    shuffled_corpus(gold, tmp_path, repeat_shared=repeat_shared)
    paired = read_pairs(tmp_path, rte)
    assert len(paired) == 800
    assert [(pair.id, pair.label) for pair in paired] == [(pair.id, pair.label) for pair in gold]
    assert "unpaired" not in caplog.text
    for pair in paired if repeat_shared else ():
        assert len({frame.frame for frame in pair.text.frames + pair.hypothesis.frames}) == 1


def test_sentences_are_joined_and_links_between_them_are_kept(data):
    first, second, third = read_pairs(data / "fate", data / "fate" / "pairs.xml")
    assert first.text.text == "Police found the mayor on Monday . A sniper had killed him quickly ."
    assert first.text.frames[1].arguments[0].text == "the mayor"
    assert second.text.frames == third.text.frames
    assert (second.label, second.task) == (False, "IR")


def test_each_copy_of_a_shared_text_goes_to_the_hypothesis_that_its_frames_imply(tmp_path):
    text = "Thieves killed Al and sold the car ."
    sentences = [
        sentence("sold", text, ("Commerce_sell", 4, {})),
        sentence("killed", text, ("Killing", 1, {})),
        sentence("other", "Unrelated ."),
        sentence("bought", "Someone bought it .", ("Commerce_buy", 1, {})),
        sentence("died", "Al died .", ("Death", 1, {})),
    ]
    pairs = listed((text, "Al died."), (text, "Someone bought it."))
    found = pair_up(read(corpus(tmp_path / "in.xml", sentences)), pairs)
    assert names(found) == [[["killed"], ["died"]], [["sold"], ["bought"]]]


def test_sentences_that_differ_only_in_punctuation_are_told_apart(tmp_path):
    sentences = [sentence("a", "It cost 15 ."), sentence("b", "It cost 1.5 ."), sentence("h", "No")]
    pairs = listed(("It cost 1.5.", "No"), ("It cost 15.", "No"))
    found = pair_up(read(corpus(tmp_path / "in.xml", sentences)), pairs)
    assert names(found) == [[["b"], ["h"]], [["a"], ["h"]]]


def test_what_stays_unpaired_is_named(data, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    extra = corpus(tmp_path / "extra.xml", [sentence("stray", "BMW sold Rover .")])
    pairs = [*read(data / "fate" / "pairs.xml"), *listed(("Absent.", "The mayor died."))]
    pair_up([*read(data / "fate" / "corpus.xml"), *read(extra)], pairs)
    assert caplog.messages == [
        "paired 3 of 4 pairs",
        "1 unpaired pairs: 1",
        "1 unpaired sentences: stray",
    ]


def test_a_pattern_pairs_by_id_whatever_the_words(tmp_path):
    sentences = [sentence(name, "Words") for name in ("p02_h", "p02_t10", "p02_t2", "p03_t")]
    documents = list(read(corpus(tmp_path / "in.xml", sentences)))
    pattern = r"p(?P<pair>\d+)_(?P<side>[th])"
    pairs = [pair.replace(label=True) for pair in listed(("a", "b"), ("c", "d"))]
    [labelled] = pair_up(documents, pairs, id_pattern=pattern)
    [unlabelled] = pair_up(documents, id_pattern=pattern)
    assert names([labelled]) == names([unlabelled]) == [[["p02_t2", "p02_t10"], ["p02_h"]]]
    assert (labelled.label, unlabelled.label) == (True, None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pairs": listed(("a", "b"))}, "none of the 6 sentences"),
        ({"id_pattern": "(a"}, "not a regular expression"),
        ({"id_pattern": "(a)"}, "needs the groups"),
        ({}, "needs the RTE file"),
    ],
)
def test_pairing_that_cannot_work_is_an_error(data, options, message):
    with pytest.raises(FramekitError, match=message):
        pair_up(read(data / "fate" / "corpus.xml"), **options)
