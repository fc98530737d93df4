from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import Document
from framekit.segmentation import sentences_of, split_sentences, tokens_of, words

TEXTS = st.text(st.sampled_from("aB 1.!?\n'\"(é。😀")) | st.text()


def sentences(text):
    return [text[span.start : span.end] for span in split_sentences(text)]


def pieces(text):
    return [text[start:end] for start, end in words(text)]


@pytest.mark.parametrize(
    "expected",
    [
        ["BMW bought Rover.", "Rover was glad."],
        ["Dr. Watson met J. K. Smith in the U.S. on Jan. 5.", "They left."],
        ["It was sold to Acme Inc.", "The price rose 3.5 percent."],
        ['"Stop!" she said.', '"Why?"', "He left."],
        ["He said `` no . ''", "She left ."],
        ["It opened in 1932.[1]", "It closed in 1960.[2][3]"],
        ["it rained.", "we stayed in."],
        ["IT RAINED.", "WE STAYED IN."],
        ["A line that is\nwrapped goes on.", "So does\r\nthis."],
        ["See No. 5 at example.org/a.html today."],
        ["Wait . . . what"],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_blank_line_ends_a_heading():
    assert sentences("Results\r\n\r\nPrices rose") == ["Results", "Prices rose"]


def test_typed_and_treebank_text_have_the_same_words():
    typed = "They don't know the mayor's $1,000.50 (U.S.) plan."
    treebank = "They do n't know the mayor 's $ 1,000.50 ( U.S. ) plan ."
    assert pieces(typed) == pieces(treebank) == treebank.split()


def test_accents_and_emoji_stay_whole():
    assert pieces("cafe\u0301 👩‍👩‍👧 ok") == ["cafe\u0301", "👩‍👩‍👧", "ok"]


@given(TEXTS)
def test_sentences_cover_all_text_once(text):
    spans = split_sentences(text)
    assert all(left.end <= right.start for left, right in pairwise(spans))
    assert "".join("".join(sentences(text)).split()) == "".join(text.split())


@given(TEXTS)
def test_words_are_in_order_and_miss_no_letter(text):
    offsets = words(text)
    assert all(left[1] <= right[0] for left, right in pairwise(offsets))
    assert [c for c in "".join(pieces(text)) if c.isalpha()] == [c for c in text if c.isalpha()]


def test_tokens_point_into_the_document():
    document = Document(text="It rained.  We didn't go.")
    tokens = tokens_of(document, sentences_of(document)[1])
    assert [document.text_of([token]) for token in tokens] == ["We", "did", "n't", "go", "."]


def test_each_flag_in_a_row_is_a_word():
    assert pieces("🇩🇪🇫🇷" * 5000) == ["🇩🇪", "🇫🇷"] * 5000
