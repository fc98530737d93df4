import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from framekit import (
    Argument,
    Document,
    FormatError,
    FrameInstance,
    Lexicon,
    Sentence,
    Span,
    Trigger,
    framenet,
    read,
    write,
)


def spans(*edges):
    return [Span(start=start, end=end) for start, end in edges]


def meaning(document):
    return [
        (
            one.frame,
            one.trigger.text,
            one.unlabelled,
            sorted((a.role, a.text, a.null or "", a.layer or 1) for a in one.arguments),
        )
        for one in document.frames
    ]


PARSED = Document(
    id="news/1",
    text="It rained. BMW bought Rover & Co.",
    frames=[
        FrameInstance(
            frame="Commerce_buy",
            score=0.9,
            trigger=Trigger(spans=spans((15, 21))),
            arguments=[
                Argument(role="Buyer", spans=spans((11, 14))),
                Argument(role="Goods", spans=spans((22, 33))),
                Argument(role="Seller", null="INI"),
            ],
        ),
        FrameInstance(
            frame="Wetter",
            trigger=Trigger(spans=spans((3, 9))),
            arguments=[Argument(role="Ort", spans=spans((0, 2)), layer=3)],
        ),
    ],
)


def test_a_trip_through_jsonl_loses_nothing(cars, shape, tmp_path):
    assert write(read(cars), tmp_path / "a.jsonl") == {}
    assert write(read(tmp_path / "a.jsonl"), tmp_path / "a.xml", "framenet") == {}
    assert shape(tmp_path / "a.xml") == shape(cars)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('<label end="2" start="0" name="Ext"/>', '<label end="x" start="0" name="Ext" by="y"/>'),
        ('status="MANUAL" ID="202"', 'checked="yes"'),
        ('<label end="11" start="8" name="Target"/>', ""),
        ('<label end="9" start="4" name="VVD"/>', '<label end="3" start="4" name="VVD"/>'),
        ('<layer rank="2" name="FE">', '<layer name="FE">'),
    ],
)
def test_odd_attributes_and_faulty_records_come_back_too(cars, shape, tmp_path, old, new):
    odd = tmp_path / "odd.xml"
    odd.write_text(cars.read_text("utf-8").replace(old, new), "utf-8")
    assert shape(odd) != shape(cars)
    write(read(odd), tmp_path / "a.jsonl")
    write(read(tmp_path / "a.jsonl"), tmp_path / "a.xml", "framenet")
    assert shape(tmp_path / "a.xml") == shape(odd)


def test_edits_win_over_what_was_read_and_the_rest_stays(cars, tmp_path):
    [document] = read(cars)
    buying, _, unlabelled = document.frames
    buyer, _, seller = buying.arguments
    money = Argument(role="Money", spans=spans((11, 16)), layer=2)
    selling = buying.replace(
        frame="Commerce_sell", lexical_unit="sell.v", arguments=[buyer, seller, money]
    )
    edited = document.replace(frames=[selling, unlabelled.replace(unlabelled=False)])
    losses = write(edited, tmp_path / "a.xml", "framenet")
    [again] = read(tmp_path / "a.xml")
    assert meaning(again) == meaning(edited)
    assert losses == {"syntax labels of roles that were removed": 1}
    frame = framenet().frame("Commerce_sell")
    tree = etree.parse(tmp_path / "a.xml")
    written = tree.find(".//{*}annotationSet[@ID='202']")
    assert written.get("frameID") == str(frame.id)
    assert int(written.get("luID")) in [unit.id for unit in frame.lexical_units]
    label = written.find(".//{*}label[@name='Buyer']")
    assert label.get("cBy") == "demo"
    assert int(label.get("feID")) in [role.id for role in frame.elements]
    assert tree.find(".//{*}annotationSet[@cxnName='Aside']") is not None


def test_several_documents_share_one_file_and_come_back_apart(cars, tmp_path):
    [document] = read(cars)
    documents = [Document(id="empty", text=""), PARSED, document, document]
    assert write(documents, tmp_path / "a.xml", "framenet")["scores"] == 1
    again = list(read(tmp_path / "a.xml"))
    assert [one.id for one in again[:3]] == ["empty", "news/1", "Demo__Cars"]
    assert [sorted(meaning(one)) for one in again] == [sorted(meaning(one)) for one in documents]
    assert again[1].frames[1].lexical_unit == "buy.v"


def test_what_full_text_cannot_hold_is_counted(tmp_path):
    document = PARSED.replace(
        sentences=[Sentence(start=0, end=10), Sentence(start=11, end=27)],
        frames=[*PARSED.frames, FrameInstance(trigger=Trigger(spans=spans((0, 2))))],
    )
    assert write(document, tmp_path / "a.xml", "framenet") == {
        "scores": 1,
        "roles outside their trigger's sentence": 1,
        "words outside any sentence": 2,
        "triggers without a frame": 1,
    }


def test_a_new_folder_gets_the_bundled_lexicon_and_any_new_frames(tmp_path):
    write(PARSED.replace(title="Rover sold"), tmp_path / "corpus", "framenet")
    assert len(list((tmp_path / "corpus/frame").iterdir())) == 1222
    assert 'name="Ort"' in (tmp_path / "corpus/frame/Wetter.xml").read_text()
    assert [one.title for one in read(tmp_path / "corpus")] == ["Rover sold"]


def test_a_second_writing_keeps_new_frames_and_repeats_no_id(tmp_path):
    write(PARSED, tmp_path / "a.xml", "framenet")
    [document] = read(tmp_path / "a.xml")
    added = [FrameInstance(frame=name, trigger=Trigger(spans=spans((0, 2)))) for name in "ABC"]
    Lexicon([framenet().frame("Commerce_buy")]).export(tmp_path / "corpus")
    write(document.replace(frames=[*document.frames, *added]), tmp_path / "corpus", "framenet")
    [again] = read(tmp_path / "corpus")
    lexicon = framenet(tmp_path / "corpus")
    assert len({one.id for one in again.frames}) == len({f.id for f in lexicon.frames()}) == 5
    assert all(lexicon.frame(one.frame).id == int(one.framenet.frame_id) for one in again.frames)


def test_a_downloaded_release_is_not_overwritten(data, tmp_path):
    release = shutil.copytree(data / "framenet", tmp_path / "release")
    (release / "schema").mkdir()
    with pytest.raises(FormatError, match="holds a FrameNet release"):
        write(PARSED, release, "framenet")
    assert (release / "fulltext/Demo__Cars.xml").exists()


@st.composite
def annotated(draw):
    text = draw(st.text(' ab.<&"é🚗\n\r\t', min_size=1, max_size=30))
    edge = st.integers(0, len(text))
    span = st.lists(edge, min_size=2, max_size=2, unique=True).map(lambda e: spans(sorted(e)))
    role = st.builds(Argument, role=st.sampled_from(["Killer", "Victim"]), spans=span)
    frames = [
        FrameInstance(
            frame="Killing",
            lexical_unit="kill.v",
            trigger=Trigger(spans=draw(span)),
            arguments=draw(st.lists(role, max_size=3, unique=True)),
        )
        for _ in range(draw(st.integers(0, 3)))
    ]
    return Document(text=text, frames=frames)


@given(annotated())
def test_any_frames_survive_writing_and_reading(tmp_path_factory, document):
    path = tmp_path_factory.getbasetemp() / "any.xml"
    assert write(document, path, "framenet") == {}
    [again] = read(path)
    assert sorted(meaning(again)) == sorted(meaning(document))


@pytest.mark.corpus
@pytest.mark.parametrize("release", ["framenet_v17", "framenet_v15"])
def test_a_release_comes_back_element_for_element(nltk_corpora, shape, tmp_path, release):
    for name in ("ANC__110CYL072", "KBEval__MIT", "Miscellaneous__Hound-Ch14"):
        original = nltk_corpora / release / "fulltext" / f"{name}.xml"
        write(read(original), tmp_path / "a.jsonl")
        assert write(read(tmp_path / "a.jsonl"), tmp_path / "a.xml", "framenet") == {}
        assert shape(tmp_path / "a.xml") == shape(original)


@pytest.mark.corpus
def test_a_written_folder_validates_and_opens_in_nltk(nltk_corpora, data, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus.reader import FramenetCorpusReader

    folder = tmp_path / "corpus"
    # NLTK takes many seconds over the indexes of a whole lexicon.
    Lexicon([framenet().frame("Commerce_buy")]).export(folder)
    write([PARSED, *read(data / "framenet", split="exemplars")], folder, "framenet")
    schemas = nltk_corpora / "framenet_v17" / "schema"
    for schema, pattern in (("fullText", "fulltext/*.xml"), ("fulltextIndex", "fulltextIndex.xml")):
        for file in folder.glob(pattern):
            etree.XMLSchema(file=schemas / f"{schema}.xsd").assertValid(etree.parse(file))
    monkeypatch.setattr(nltk.data, "path", [*nltk.data.path, str(tmp_path)])
    reader = FramenetCorpusReader(str(folder), [])
    rain, deal = reader.doc(reader.docs_metadata()[0].ID).sentence
    assert rain.annotationSet[1].frame.name == "Wetter"
    assert deal.annotationSet[1].LU.name == "buy.v"
    assert deal.annotationSet[1].FE == ([(0, 3, "Buyer"), (11, 22, "Goods")], {"Seller": "INI"})
    assert [one.id for one in read(folder)] == ["lu21-301", "lu21-302", "news_1"]
