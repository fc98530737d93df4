import gzip
import io
import re

import pytest
from hypothesis import given
from lxml import etree
from marking import marked
from standin import corpus, sentence
from strategies import documents

from framekit import FormatError, Sentence, read, write


@pytest.fixture
def sample(data):
    return data / "salsa" / "every-construct.xml"


def canonical(path):
    return etree.canonicalize(from_file=str(path), strip_text=True)


def roles(instance):
    return {argument.role: argument.text or argument.null for argument in instance.arguments}


def through_jsonl(path, folder):
    write(read(path), folder / "native.jsonl")
    assert write(read(folder / "native.jsonl"), folder / "back.xml", "salsa") == {}
    return folder / "back.xml"


def rewritten(items):
    stream = io.BytesIO()
    write(items, stream, "salsa")
    return list(read(io.BytesIO(stream.getvalue())))


def test_roles_name_terminals_constituents_parts_and_other_sentences(sample):
    linked, alone = read(sample)
    buy, morning, eat = linked.frames
    assert (linked.text, alone.text) == ("Käse hat sie Montagmorgen gekauft . Gegessen !", "Schön")
    assert roles(buy) == {"Buyer": "sie", "Goods": "Käse", "Seller": "DNI"}
    assert morning.trigger.text == "morgen"
    assert roles(morning) == {"Whole": "Montag", "Salient_event": "Käse Montagmorgen gekauft"}
    assert len(morning.arguments[1].spans) == 2
    assert roles(eat) == {"Ingestibles": "Käse"}


def test_underspecification_and_secondary_edges_are_typed(sample):
    first = next(read(sample)).sentences[0]
    assert [item.id for item in first.salsa.underspecified_frames[0].items] == ["s1_f1", "s1_f2"]
    assert first.syntax.terminals[2].secondary[0].node == "s1_500"


def test_every_construct_survives_native_jsonl(sample, tmp_path):
    assert canonical(through_jsonl(sample, tmp_path)) == canonical(sample)


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("name", "sentences", "frames"),
    [
        ("dkpro_complexframe", 1, 7),
        ("dkpro_noncontiguousframe", 1, 6),
        ("negation_baskerville_ch8", 128, 52),
        ("semeval2010_task10_sample", 1, 10),
        ("steps2016_test_gold", 581, 2417),
    ],
)
def test_published_files_survive_native_jsonl(corpora, tmp_path, name, sentences, frames):
    path = corpora / "salsa" / f"{name}.xml"
    assert canonical(through_jsonl(path, tmp_path)) == canonical(path)
    found = list(read(tmp_path / "native.jsonl"))
    assert sum(len(document.sentences) for document in found) == sentences
    assert sum(len(document.frames) for document in found) == frames


@pytest.mark.corpus
def test_the_malformed_published_file_is_refused_at_its_line(corpora):
    with pytest.raises(FormatError, match=r"merged\.xml:27552: not well-formed"):
        next(read(corpora / "salsa" / "mlsa_layer3_merged.xml"))


@pytest.mark.parametrize(
    "save",
    [
        lambda xml: xml.replace("ISO-8859-1", "UTF-16").encode("utf-16"),
        lambda xml: xml.replace("ISO-8859-1", "UTF-8").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda xml: gzip.compress(xml.encode("latin-1")),
        lambda xml: ("\n\n" + xml.replace("<t ", "<!-- <s> --><?note ?><t ")).encode("latin-1"),
        lambda xml: xml.replace("<corpus ", '<corpus xmlns="urn:tiger" ').encode("latin-1"),
        lambda xml: (
            re.sub(r"<(/?)(?=\w)", r"<\1t:", xml)
            .replace("<t:corpus ", '<t:corpus xmlns:t="urn:tiger" ')
            .encode("latin-1")
        ),
    ],
    ids=["utf-16", "bom-crlf", "gzip", "comments", "namespace", "prefix"],
)
def test_other_ways_of_saving_give_the_same_documents(sample, save):
    found = list(read(io.BytesIO(save(sample.read_text("latin-1")))))
    expected = [document.replace(salsa=None) for document in read(sample)]
    assert [document.replace(salsa=None) for document in found] == expected
    assert [document.replace(salsa=None) for document in rewritten(found)] == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('<fenode idref="s1_3"/>', '<fenode idref="gone"/>', ":48: .*missing node 'gone'"),
        ('"OA" idref="s1_1"', '"OA" idref="gone"', ":11: .*missing node 'gone'"),
        ('"SB" idref="s1_500"', '"SB" idref="gone"', ":11: .*missing node 'gone'"),
        ('<splitword idref="s1_4"', '<splitword idref="gone"', ":11: .*missing node 'gone'"),
        ('"OA" idref="s1_1"', '"OA" idref="s1_502"', ":11: .*cycle"),
        ('<t id="s1_6"', '<t id="s1_5"', ":11: .*'s1_5' is used twice"),
        ('<s id="s3"', '<s id="s1"', ":80: .*'s1' is used twice"),
        ('id="s1_f2" ', 'id="s1_f1" ', ":52: .*'s1_f1' is used twice"),
        (' word="hat"', "", ":15: <t> has no word"),
        ("</corpus>", "", "not well-formed"),
        ("<matches>", "<matches>" + "<a>" * 99 + "</a>" * 99, "nested past the limit"),
    ],
)
def test_a_broken_file_is_refused_with_place_and_cause(sample, old, new, message):
    broken = sample.read_text("latin-1").replace(old, new).encode("latin-1")
    with pytest.raises(FormatError, match=message):
        list(read(io.BytesIO(broken)))


def test_a_chain_of_constituents_may_be_thousands_deep(tmp_path):
    chain = "".join(f'<nt id="n{n}"><edge idref="n{n + 1}"/></nt>' for n in range(3000))
    chain += '<nt id="n3000"><edge idref="s_0"/></nt></nonterminals>'
    deep = sentence("s", "Deep", ("Depth", "n0", {})).replace("</nonterminals>", chain)
    [document] = read(corpus(tmp_path / "deep.xml", [deep]))
    assert document.frames[0].trigger.text == "Deep"


def test_a_bad_sentence_can_be_passed_over(tmp_path):
    sentences = [sentence("a", "One", ("F", 5, {})), sentence("b", "Two")]
    errors = []
    found = read(corpus(tmp_path / "in.xml", sentences), on_error=errors.append)
    assert ([document.text for document in found], errors[0].line) == (["Two"], 3)


def test_parser_output_gets_a_flat_tree_and_losses_are_counted(tmp_path):
    text = "BMW bought Rover. It gave the name up."
    frames = [("Commerce_buy", "bought", {"Goods": "Rover", "Seller": None}), ("X", "gave|up", {})]
    document = marked(text, *frames)
    document = document.replace(frames=[one.replace(score=0.5) for one in document.frames])
    lost = write(document, tmp_path / "out.xml", "salsa")
    first, second = read(tmp_path / "out.xml")
    assert lost["scores"] == 2
    assert roles(first.frames[0]) == {"Goods": "Rover", "Seller": "INI"}
    assert second.frames[0].trigger.text == "gave up"
    assert len(first.sentences[0].syntax.constituents[0].edges) == 4


def test_changed_roles_are_written_on_the_largest_nodes(sample):
    old = next(read(sample))
    new = marked(old.text, ("F", "kauft", {"R": "Käse|Montagmorgen gekauft", "S": "tagm"}))
    [found] = rewritten([old.replace(frames=[*new.frames, old.frames[2]])])
    assert found.frames[0].trigger.text == "kauft"
    assert [node.id for node in found.frames[0].arguments[0].salsa.nodes] == ["s1_500"]
    assert roles(found.frames[0])["S"] == "Montagmorgen"


def test_text_outside_the_given_sentences_is_kept():
    document = marked("Title here\n\nBody text", sentences=[Sentence(start=12, end=21)])
    assert [one.text for one in rewritten([document])] == ["Title here", "Body text"]


def test_files_with_the_same_ids_can_be_joined(sample):
    found = rewritten([*read(sample), *read(sample)])
    assert [roles(one) for one in found[2].frames] == [roles(one) for one in found[0].frames]


def test_a_famus_pair_becomes_two_sentences(data):
    report, source = rewritten(read(data / "famus.jsonl"))
    assert report.id == "rover-frame-Commerce_buy-report"
    assert roles(source.frames[0]) == {"Buyer": "BMW", "Goods": "Rover", "Time": "In 1994"}


@given(documents())
def test_any_span_comes_back_with_its_characters(document):
    def marks(documents):
        return sorted(
            [part.text.replace(" ", "") for part in (instance.trigger, *instance.arguments)]
            for one in documents
            for instance in one.frames
        )

    found = rewritten([document])
    assert marks(found) == marks([document])
    assert "".join(one.text for one in found).replace(" ", "") == document.text.replace(" ", "")


def test_a_node_with_endless_gaps_is_refused():
    words = "".join(f'<t id="t{n}" word="a"/>' for n in range(1000))
    edges = "".join(f'<edge idref="t{n}"/>' for n in range(0, 1000, 2))
    graph = f'<terminals>{words}</terminals><nonterminals><nt id="n">{edges}</nt></nonterminals>'
    with pytest.raises(FormatError, match="'n' covers more than the limit"):
        list(read(io.StringIO(f"<corpus><body><s><graph>{graph}</graph></s></body></corpus>")))
