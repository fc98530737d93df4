import shutil
from collections import Counter

import pytest

from framekit import FormatError, UnknownNameError, read


def test_full_text_is_one_document_with_offsets_into_its_text(cars):
    [document] = read(cars)
    buying, giving_up, unlabelled = document.frames
    assert document.id == "Demo__Cars"
    assert (buying.frame, buying.lexical_unit, buying.trigger.text) == (
        "Commerce_buy",
        "buy.v",
        "bought",
    )
    assert [(a.role, a.text, a.null) for a in buying.arguments] == [
        ("Buyer", "BMW", None),
        ("Goods", "Rover", None),
        ("Seller", "", "INI"),
    ]
    assert [document.text_of([span]) for span in giving_up.trigger.spans] == ["gave", "up"]
    assert [(a.role, document.text_of(a.spans), a.layer) for a in giving_up.arguments] == [
        ("Agent", "Škoda", None),
        ("Agent", "🚗", None),
        ("Theme", "its plan", None),
        ("Agent", "its", 2),
    ]
    assert unlabelled.unlabelled and not buying.unlabelled


def test_tokens_are_in_order_and_cover_words_without_a_tag(cars):
    [document] = read(cars)
    tokens = document.sentences[1].tokens
    assert document.text_of(tokens) == "Škoda 🚗 gave its plan up , sadly ."
    assert [token.pos for token in tokens[:5]] == ["NP", None, "VVD", "PP$", "nn"]


def test_a_faulty_label_is_reported_with_its_place(cars, caplog):
    list(read(cars))
    [message] = caplog.messages
    assert "Demo__Cars.xml:" in message and "set 204 has a label Time at 80-90" in message


def test_an_element_outside_the_schema_is_reported(cars, tmp_path, caplog):
    odd = tmp_path / "odd.xml"
    odd.write_bytes(cars.read_bytes().replace(b"</text>", b"</text><note/>", 1))
    list(read(odd))
    assert "left out 1 elements" in caplog.text


def test_exemplars_are_partial_documents(data):
    first, second = read(data / "framenet", split="exemplars")
    assert (first.id, first.partial, second.frames) == ("lu21-301", True, ())
    [instance] = first.frames
    assert (instance.frame, instance.lexical_unit) == ("Kauf", "kaufen.v")
    assert [argument.text for argument in instance.arguments] == ["Wir", "Brot"]


def test_training_exemplars_leave_out_copies_of_test_sentences(data, tmp_path):
    release = shutil.copytree(data / "framenet", tmp_path / "release")
    shutil.copy(release / "fulltext/Demo__Cars.xml", release / "fulltext/KBEval__atm.xml")
    assert [one.id for one in read(release, split="train-exemplars")] == ["lu21-301"]
    assert [one.id for one in read(release, split="test")] == ["KBEval__atm"]
    assert [one.id for one in read(release, split="train")] == ["Demo__Cars"]


def test_a_zip_reads_as_its_folder_does(data, tmp_path):
    archive = shutil.make_archive(tmp_path / "release", "zip", data, "framenet")
    for split in (None, "exemplars"):
        assert list(read(archive, split=split)) == list(read(data / "framenet", split=split))


def test_a_split_that_is_not_there_is_an_error(data):
    with pytest.raises(UnknownNameError, match="choose from"):
        list(read(data / "framenet", split="validation"))
    with pytest.raises(FormatError, match="no dev files"):
        list(read(data / "framenet", split="dev"))


def test_a_file_cut_short_is_an_error_with_its_line(cars, tmp_path):
    (tmp_path / "cut.xml").write_bytes(cars.read_bytes()[:1500])
    with pytest.raises(FormatError, match=r"cut.xml:\d+: not well-formed"):
        list(read(tmp_path / "cut.xml"))


@pytest.mark.corpus
def test_the_full_text_of_1_7_has_its_published_counts(nltk_corpora):
    counts = Counter()
    for document in read(nltk_corpora / "framenet_v17"):
        counts.update(documents=1, sentences=len(document.sentences), frames=len(document.frames))
        for instance in document.frames:
            counts["several targets"] += len(instance.trigger.spans) > 1
            counts["unlabelled"] += instance.unlabelled
            counts["null"] += sum(a.null is not None for a in instance.arguments)
            counts["second layer"] += sum(a.layer == 2 and not a.null for a in instance.arguments)
    assert counts == {
        "documents": 107,
        "sentences": 10147,
        "frames": 28941,
        "several targets": 929,
        "unlabelled": 770,
        "null": 8288,
        "second layer": 724,
    }
