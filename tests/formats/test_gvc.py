import io
import json
import shutil
from collections import Counter

import pytest

import framekit
from framekit import FormatError


def test_the_converted_corpus_has_incidents_as_topics_and_clusters_across_documents(data):
    first, second = framekit.read(data / "coref" / "gvc-converted.conll")
    assert (first.id, first.topic, first.text) == ("aa1", "71", "2020-01-05\nRifle went off")
    assert [document.frames[0].trigger.text for document in (first, second)] == ["went off", "shot"]
    assert first.frames[0].cluster == second.frames[0].cluster


def test_the_release_takes_incidents_from_the_table_and_keeps_cluster_zero_apart(data, tmp_path):
    shutil.copy(data / "coref" / "gvc-release.conll", tmp_path / "gold.conll")
    (tmp_path / "gvc_doc_to_event.csv").write_text("doc-id,event-id\naa1,71\n")
    (document,) = framekit.read(tmp_path)
    assert document.topic == "71"
    assert document.text == "2020-01-05\nRifle went off\nShootings and deaths"
    assert len({instance.cluster for instance in document.frames}) == 3
    with pytest.raises(FormatError, match="no split 'dev'"):
        list(framekit.read(tmp_path, split="dev"))


@pytest.mark.corpus
def test_the_dev_split_matches_the_corpus_own_list_of_mentions(corpora):
    listed = json.loads((corpora / "gvc" / "dev" / "event_mentions.json").read_bytes())
    found = Counter(
        (document.id, document.topic, instance.cluster, instance.trigger.text)
        for document in framekit.read(corpora / "gvc", split="dev")
        for instance in document.frames
    )
    assert found.total() == 977
    assert found == Counter(
        (one["doc_id"], one["subtopic"], one["coref_chain"], " ".join(one["tokens_text"]))
        for one in listed
    )


@pytest.mark.parametrize("name", ["gvc-converted.conll", "gvc-release.conll"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_comment_or_other_line_ends_do_not_hide_the_corpus(data, name, ending):
    text = ("# copy\n" + (data / "coref" / name).read_text()).replace("\n", ending)
    found = framekit.read(io.BytesIO(text.encode()))
    assert list(found) == list(framekit.read(data / "coref" / name))
