import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import Argument, Document, FormatError, FrameInstance, Span, Trigger, read, write


def test_the_blocks_of_a_sentence_make_one_document(data):
    first, second = read(data / "buy.conll09")
    assert first.text == "BMW bought the car maker ."
    assert [one.frame for one in first.frames] == ["Commerce_buy", "Manufacturing"]
    assert [(a.role, a.text) for a in first.frames[0].arguments] == [
        ("Buyer", "BMW"),
        ("Goods", "the car maker"),
    ]
    assert first.sentences[0].tokens[1].lemma == "buy"
    assert len(second.frames[0].trigger.spans) == 2


def test_a_file_comes_back_byte_for_byte(data, tmp_path):
    write(read(data / "buy.conll09"), tmp_path / "a.conll09")
    assert (tmp_path / "a.conll09").read_bytes() == (data / "buy.conll09").read_bytes()


def test_second_tags_dependencies_and_numbers_come_back_through_jsonl(data, tmp_path):
    text = (data / "buy.conll09").read_text().replace("\t0\t_\t_\t_", "\t41\t_\t_\t2")
    (tmp_path / "a.conll09").write_text(text.replace("NNP\tNNP", "np\tNNP"))
    write(read(tmp_path / "a.conll09"), tmp_path / "a.jsonl")
    assert "meta values" not in write(read(tmp_path / "a.jsonl"), tmp_path / "b.conll09")
    assert (tmp_path / "b.conll09").read_text() == (tmp_path / "a.conll09").read_text()


def test_what_the_columns_cannot_hold_is_counted(data, tmp_path):
    losses = write(read(data / "framenet"), tmp_path / "a.conll09")
    assert losses["null-instantiated roles"] == losses["roles on a second layer"] == 1
    assert losses["marks of unlabelled roles"] == 1
    assert sum(len(one.frames) for one in read(tmp_path / "a.conll09")) == 3


def test_text_without_frames_is_written_for_prediction(tmp_path):
    write(Document(text="It rained. We left."), tmp_path / "a.conll09")
    assert [one.text for one in read(tmp_path / "a.conll09")] == ["It rained .", "We left ."]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tB-Goods", "", ":3: expected 15 columns"),
        ("B-Goods", "O", ":4: I-Goods does not continue"),
        ("B-Goods", "Goods", ":3: expected O, or"),
        ("3\tthe", "7\tthe", ":3: expected word number 3"),
    ],
)
def test_a_bad_line_is_named(data, tmp_path, old, new, message):
    (tmp_path / "a.conll09").write_text((data / "buy.conll09").read_text().replace(old, new))
    with pytest.raises(FormatError, match=message):
        list(read(tmp_path / "a.conll09"))


@given(st.text("ab-é🚗_ \t\n", min_size=3, max_size=20), st.data())
def test_spans_inside_words_keep_their_text(tmp_path_factory, text, data):
    text = f"x{text}y"
    cut = data.draw(st.integers(1, len(text) - 1))
    instance = FrameInstance(
        frame="F",
        lexical_unit="x.n",
        trigger=Trigger(spans=[Span(start=0, end=cut)]),
        arguments=[Argument(role="R", spans=[Span(start=cut, end=len(text))])],
    )
    path = tmp_path_factory.getbasetemp() / "any.conll09"
    assert write(Document(text=text, frames=[instance]), path) == {}
    [[again]] = [one.frames for one in read(path)]
    assert again.trigger.text.replace(" ", "") == "".join(text[:cut].split())
    assert again.arguments[0].text.replace(" ", "") == "".join(text[cut:].split())


def test_a_comment_and_spaces_around_cells_change_nothing(data, tmp_path):
    text = "# train\n" + (data / "buy.conll09").read_text().replace("BMW\t", "BMW \t")
    (tmp_path / "train.conll").write_text(text, newline="\r\n")
    assert list(read(tmp_path / "train.conll")) == list(read(data / "buy.conll09"))
