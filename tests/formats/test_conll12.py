import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import framekit
from framekit import Document, FormatError


def written(documents):
    stream = io.BytesIO()
    losses = framekit.write(documents, stream, "conll12")
    return stream.getvalue().decode(), losses


def read(text):
    return list(framekit.read(io.StringIO(text)))


def partition(documents):
    clusters = {}
    for number, document in enumerate(documents):
        for instance in document.frames:
            clusters.setdefault(instance.cluster, []).append((number, instance.trigger.text))
    return sorted(map(sorted, clusters.values()))


def mention(start, end, cluster):
    return {"trigger": {"spans": [{"start": start, "end": end}]}, "cluster": cluster}


@st.composite
def documents(draw):
    words = draw(st.lists(st.sampled_from("a(#-é|_"), min_size=1, max_size=6))
    starts = draw(st.sets(st.integers(0, len(words) - 1)))
    frames = [mention(2 * start, 2 * start + 1, draw(st.sampled_from("xyz"))) for start in starts]
    frames.append(mention(0, 2 * len(words) - 1, draw(st.sampled_from("xyz"))))
    name = draw(st.sampled_from([None, "d", "#two words"]))
    return Document(id=name, text=" ".join(words), frames=frames)


@given(st.lists(documents(), min_size=1, max_size=4))
def test_nested_mentions_and_clusters_across_documents_survive_a_round_trip(corpus):
    assert partition(read(written(corpus)[0])) == partition(corpus)


def test_an_independent_reader_finds_the_same_clusters(data):
    from scorch.conll import parse_file

    corpus = list(framekit.read(data / "coref" / "news.jsonl"))
    ((_, clusters),) = parse_file(line.strip() for line in written(corpus)[0].splitlines())
    assert sorted(map(len, clusters.values())) == sorted(map(len, partition(corpus)))


def test_a_word_is_cut_where_a_mention_ends_and_losses_are_counted():
    frames = [mention(0, 4, "a") | {"frame": "Killing"}, {"trigger": {"spans": []}}]
    text, losses = written([Document(id="d", text="shotguns", frames=frames)])
    assert text.splitlines()[1].split("\t") == ["d", "0", "0", "shot", *"-*----*", "(0)"]
    assert losses == {"frame names": 1, "mentions without words": 1, "texts' own spacings": 1}


def test_numbers_in_different_blocks_are_different_clusters():
    block = "#begin document (nw/x); part {0}\nnw/x  {0}  0  It  PRP  * -  (1)\n\n#end document\n"
    first, second = read(block.format(0) + block.format(1))
    assert (first.id, second.id) == ("nw/x", "nw/x#1")
    assert first.frames[0].cluster != second.frames[0].cluster
    assert first.sentences[0].tokens[0].pos == "PRP"


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("d 0 0 It (1\n#end document", ":2: the mention '.1' is never closed"),
        ("d 0 0 It 1)\n#end document", ":2: '1.' closes a mention that was not opened"),
        ("d 0 0 It PRP\n#end document", ":2: 'PRP' is not a coreference cell"),
        ("d 0 It\n#end document", ":2: expected 5 columns"),
        ("d 0 0 It (1)", "#end document is missing"),
    ],
)
def test_a_broken_file_is_refused_with_its_line(rest, message):
    with pytest.raises(FormatError, match=message):
        read(f"#begin document (d); part 000\n{rest}\n")
