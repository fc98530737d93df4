import subprocess
import sys

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from marking import marked
from spacy.tokens import Doc, DocBin, Span

import framekit
from framekit import Document, FormatError
from framekit.spacy import from_doc, to_doc

TEXT = "🚗 The mayor gave her plan up.\n\nA state-owned firm came."
DOCUMENT = marked(
    TEXT,
    ("Activity_stop", "gave|up", {"Agent": "The mayor", "Activity": "her plan", "Time": None}),
    ("Arriving", "came", {"Theme": "A state-owned firm"}),
    id="d1",
    meta={"year": 1994},
)
BATCHES = []


class Recorder:
    def annotate(self, documents):
        BATCHES.append(documents)
        return documents


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("framekit", config={"backend": "lexicon"})
    return nlp


def test_the_component_needs_no_import():
    script = (
        "import spacy; nlp = spacy.blank('en'); nlp.add_pipe('framekit');"
        "doc = nlp('BMW bought Rover.'); print([(s.text, s.label_) for s in doc.spans['frames']])"
    )
    assert "('bought', 'Commerce_buy')" in subprocess.check_output(
        [sys.executable, "-c", script], text=True
    )


def test_the_component_finds_what_parse_does(nlp):
    assert from_doc(nlp(TEXT)).frames == framekit.parse(TEXT, backend="lexicon").frames


def test_pipe_batches_and_hands_over_the_user_s_tokens_and_sentences(monkeypatch):
    monkeypatch.setitem(sys.modules, "recording", type(sys)("recording"))
    sys.modules["recording"].Recorder = Recorder
    nlp = spacy.blank("xx")
    nlp.add_pipe("framekit", config={"backend": "recording:Recorder"})
    words, starts = ["New York", "won", "it. Then"], [True, False, True]
    docs = list(
        nlp.pipe([Doc(nlp.vocab, words, sent_starts=starts) for _ in range(5)], batch_size=3)
    )
    assert [len(batch) for batch in BATCHES] == [3, 2]
    seen = BATCHES[0][0]
    tokens = [[seen.text_of([token]) for token in one.tokens] for one in seen.sentences]
    assert tokens == [["New York", "won"], ["it. Then"]]
    assert [token.text for token in docs[0]] == words


def test_frames_survive_docbin_with_a_fresh_vocabulary():
    packed = DocBin(docs=[to_doc(DOCUMENT)]).to_bytes()
    [doc] = DocBin().from_bytes(packed).get_docs(spacy.vocab.Vocab())
    assert [(span.text, span.label_, span.id_) for span in doc.spans["roles"]] == [
        ("The mayor", "Agent", "0.0"),
        ("her plan", "Activity", "0.1"),
        ("A state-owned firm", "Theme", "1.0"),
    ]
    assert [span.text for span in doc._.frames[0].trigger] == ["gave", "up"]
    assert from_doc(doc).replace(sentences=()) == DOCUMENT


def test_a_saved_pipeline_loads_again(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    assert from_doc(spacy.load(tmp_path)(TEXT)) == from_doc(nlp(TEXT))


def test_a_span_inside_a_token_is_widened_but_its_offsets_are_kept():
    document = marked("It is unsold.", ("Commerce_sell", "sold", {}))
    doc = to_doc(document)
    assert doc.spans["frames"][0].text == "unsold"
    assert from_doc(doc).frames == document.frames


@given(st.text("Ab. \n\t🚗", max_size=20))
def test_any_text_keeps_its_tokens_and_sentences_both_ways(text):
    doc = to_doc(Document(text=text))
    document = from_doc(doc)
    assert doc.text == document.text == text
    assert from_doc(to_doc(document)) == document


def test_lemmas_tags_and_sentence_ids_come_back():
    tokens = [
        {"start": 0, "end": 2, "pos": "PRON"},
        {"start": 3, "end": 6, "pos": "VBD", "lemma": "run"},
    ]
    document = Document(
        text="It ran", sentences=[{"start": 0, "end": 6, "id": "s", "tokens": tokens}]
    )
    assert from_doc(to_doc(document)) == document


def test_edited_spans_win_over_what_was_stored():
    doc = to_doc(DOCUMENT)
    doc.spans["roles"] = [Span(doc, 2, 3, "Agent", span_id="0.0")]
    assert [[a.text for a in one.arguments] for one in from_doc(doc).frames] == [["mayor"], []]


def test_joined_docs_keep_each_role_with_its_trigger():
    doc = to_doc(DOCUMENT)
    frames = from_doc(Doc.from_docs([doc, doc.copy()])).frames
    assert [len(one.arguments) for one in frames] == [2, 1, 2, 1]


def test_a_newer_version_is_refused():
    doc = to_doc(DOCUMENT)
    doc.spans["frames"].attrs["version"] = 99
    with pytest.raises(FormatError, match="newer"):
        from_doc(doc)
