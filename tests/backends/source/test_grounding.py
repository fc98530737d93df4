from hypothesis import given
from hypothesis import strategies as st

import framekit
from framekit.segmentation import words
from framekit_backends.source.grounding import Finder
from framekit_backends.source.reading import passages_of

texts = st.text("ab Z9é😀.,-'\n", max_size=200)


@given(texts, st.data())
def test_any_run_of_words_is_found_where_it_stands(text, data):
    if offsets := words(text):
        first, last = sorted(data.draw(st.sampled_from(offsets)) for _ in range(2))
        filler = text[first[0] : last[1]]
        span = Finder(text).find(filler, first[0])
        assert span is None or Finder(text[span.start : span.end]).find(filler)
        assert span or not any(map(str.isalnum, filler))


@given(texts)
def test_passages_hold_every_letter_once(text):
    joined = "".join(word for passage in passages_of(text) for word in passage.words)
    assert [*filter(str.isalnum, joined)] == [*filter(str.isalnum, text)]


def test_part_of_a_word_is_no_match_and_the_nearest_match_wins():
    finder = Finder("Roverton met Rover, and Rover left.")
    assert [finder.find("rover", near).start for near in (0, 30)] == [13, 24]
    assert finder.find("Rove") is None


def test_half_a_filler_will_do_unless_it_is_only_short_words():
    finder = Finder("The old fort of the bay")
    assert finder.find_most("the old fort there").end == 12
    assert finder.find_most("king of the hill") is None


def test_the_lemma_baseline_finds_other_forms_of_the_trigger():
    found = framekit.validate_source("BMW bought Rover.", "It rained. We are buying hats.", "lemma")
    assert found.valid and found.passage.text == "We are buying hats."
    assert not framekit.validate_source("BMW bought Rover.", "BMW acquired Rover.", "lemma")
