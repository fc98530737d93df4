import io

import pytest

from framekit import FormatError, read, write


def corpus(*pairs):
    return io.StringIO("<entailment-corpus>\n" + "\n".join(pairs) + "</entailment-corpus>")


def rewritten(pairs):
    stream = io.StringIO()
    assert write(pairs, stream, "rte") == {}
    return list(read(io.StringIO(stream.getvalue())))


@pytest.mark.corpus
@pytest.mark.parametrize("name", ["rte1_dev", "rte2_dev", "rte3_dev"])
def test_pairs_and_labels_agree_with_nltk_and_survive_writing(nltk_corpora, name):
    from nltk.corpus.reader import RTECorpusReader

    theirs = RTECorpusReader(str(nltk_corpora / "rte"), r".*\.xml").pairs(f"{name}.xml")
    ours = list(read(nltk_corpora / "rte" / f"{name}.xml"))
    assert [(p.id, p.text.text, p.hypothesis.text, p.label, p.task) for p in ours] == [
        (p.id, p.text, p.hyp, bool(p.value), p.task) for p in theirs
    ]
    assert rewritten(ours) == ours


def test_labels_may_be_absent_or_three_way():
    pairs = list(
        read(
            corpus(
                '<pair id="1"><t>a &amp; b</t><h>c</h></pair>',
                '<pair id="2" entailment="contradiction"><h>e</h><t>d</t></pair>',
            )
        )
    )
    assert [(pair.text.text, pair.label) for pair in pairs] == [("a & b", None), ("d", False)]
    assert rewritten(pairs)[1].meta == {"judgement": "CONTRADICTION"}


@pytest.mark.parametrize(
    ("pair", "message"),
    [
        ('<pair id="2"><t>a</t></pair>', "needs one <h>"),
        ('<pair id="2" entailment="perhaps"><t>a</t><h>b</h></pair>', "PERHAPS"),
        ('<pair id="1"><t>a</t><h>b</h></pair>', "used twice"),
    ],
)
def test_a_bad_pair_is_refused_with_its_line(pair, message):
    with pytest.raises(FormatError, match=f":3: .*{message}"):
        list(read(corpus('<pair id="1"><t>a</t><h>b</h></pair>', pair)))
