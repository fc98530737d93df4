import logging
import shutil

import pytest

import framekit
from framekit import FormatError, UnknownNameError


@pytest.fixture
def corpus(data):
    return data / "coref" / "ecbplus"


def mentions(document):
    return [(instance.trigger.text, instance.cluster) for instance in document.frames]


def test_events_of_the_checked_sentences_come_with_their_clusters(corpus, caplog):
    caplog.set_level(logging.INFO)
    first, second = framekit.read(corpus, split="test")
    assert first.text.splitlines()[2] == "Rain fell later ."
    assert mentions(first) == [
        ("put out", "ACT1"),
        ("fire", "36_1ecb/r191"),
        ("said", "36_1ecb/m4"),
        ("saw", "36_1ecb/m5"),
        ("fire", "36_1ecb/r191"),
    ]
    assert len(first.frames[0].trigger.spans) == 2
    assert mentions(second) == [("doused", "ACT1")]
    assert "1 mentions of entities, 1 event mentions outside" in caplog.text


def test_test_documents_get_the_predicted_topics_and_others_their_subtopic(corpus):
    topics = [document.topic for document in framekit.read(corpus)]
    assert topics == ["2ecb", "predicted-0", "predicted-0"]


def test_a_part_of_the_corpus_reads_as_it_does_in_the_whole(corpus):
    whole = list(framekit.read(corpus, split="test"))
    assert list(framekit.read(corpus / "corpus" / "36")) == whole
    assert list(framekit.read(corpus / "corpus" / "36" / "36_1ecb.xml")) == whole[:1]


def test_a_sentence_list_saved_by_a_spreadsheet_gives_the_same_mentions(corpus, tmp_path):
    copy = shutil.copytree(corpus, tmp_path / "ecb")
    table = copy / "ECBplus_coreference_sentences.csv"
    saved = "\ufeffChecked\n\n" + table.read_text().replace(",", ";")
    table.write_text(saved, encoding="utf-8", newline="\r\n")
    assert list(framekit.read(copy)) == list(framekit.read(corpus))


def test_a_missing_token_is_named_with_its_line(corpus, tmp_path):
    text = (corpus / "corpus" / "2" / "2_1ecb.xml").read_text()
    (tmp_path / "bad.xml").write_text(text.replace('anchor t_id="3"', 'anchor t_id="30"'))
    with pytest.raises(FormatError, match=r"bad\.xml:7: markable 1 names a missing token"):
        list(framekit.read(tmp_path / "bad.xml"))


def test_an_unknown_split_lists_the_known_ones(corpus):
    with pytest.raises(UnknownNameError, match="dev, test, train"):
        list(framekit.read(corpus, split="validation"))


@pytest.mark.corpus
def test_the_test_split_has_the_published_counts(corpora):
    documents = list(framekit.read(corpora / "ecbplus", split="test"))
    clusters = [instance.cluster for document in documents for instance in document.frames]
    assert (len(clusters), len(set(clusters))) == (1780, 805)
    assert len({document.topic for document in documents if document.frames}) == 20


def test_columns_and_names_may_be_in_another_order_and_letter_case(corpus, tmp_path):
    copy = shutil.copytree(corpus, tmp_path / "ecb")
    table = copy / "ECBplus_coreference_sentences.csv"
    rows = [line.split(",") for line in table.read_text().upper().splitlines()]
    table.write_text("".join(",".join([*reversed(row), "note\n"]) for row in rows))
    for path in list(copy.rglob("*.*")):
        path.rename(path.with_suffix(path.suffix.upper()))
    assert list(framekit.read(copy)) == list(framekit.read(corpus))


def test_a_file_of_another_name_is_reported(corpus, tmp_path, caplog):
    copy = shutil.copytree(corpus / "corpus" / "36", tmp_path / "36")
    (copy / "36_1ecb.xml").rename(copy / "36_1ecb (1).xml")
    assert len(list(framekit.read(copy))) == 1
    assert "36_1ecb (1).xml" in caplog.text


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("corpus/36/36_1ecb.xml", 'token t_id="2"', 'token t_id="1"', "repeats the t_id '1'"),
        ("corpus/36/36_1ecb.xml", 'source m_id="', 'source m_id="99', "missing markable"),
        ("predicted_topics_test.json", "[[", '["36_1ecb", [', "valid array"),
        ("predicted_topics_test.json", "[[", "[" * 9999, "limit"),
    ],
    ids=["repeated-token", "missing-markable", "flat-topics", "nested-topics"],
)
def test_a_faulty_file_is_named(corpus, tmp_path, name, old, new, message):
    file = shutil.copytree(corpus, tmp_path / "ecb") / name
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(FormatError, match=f"{file.name}.*{message}"):
        list(framekit.read(tmp_path / "ecb"))
