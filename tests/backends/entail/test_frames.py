from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import (
    Argument,
    Document,
    FrameInstance,
    FramekitError,
    Span,
    Trigger,
    entails,
    entails_many,
)
from framekit.entailment import Entailment
from framekit_backends.entail.frames import FrameProver


def minimal_pairs():
    sections, text = {}, ""
    for line in (Path(__file__).parents[2] / "data" / "minimal-pairs.txt").read_text().splitlines():
        if line.startswith("## "):
            pairs = sections[line[3:]] = []
        elif line.startswith(("+ ", "- ")):
            pairs.append((text, line[2:], line[0] == "+"))
        else:
            text = line
    return sections


def annotated(text, *frames):
    """Build a document from (frame, trigger, {role: words}) triples."""

    def spans(words):
        return [Span(start=text.index(words), end=text.index(words) + len(words))]

    instances = [
        FrameInstance(
            frame=frame,
            trigger=Trigger(spans=spans(trigger)),
            arguments=[Argument(role=role, spans=spans(words)) for role, words in roles.items()],
        )
        for frame, trigger, roles in frames
    ]
    return Document(text=text, frames=instances)


def no_parser(document):
    raise AssertionError("nothing should be parsed")


SECTIONS = minimal_pairs()
BOUGHT = annotated(
    "BMW bought Rover.", ("Commerce_buy", "bought", {"Buyer": "BMW", "Goods": "Rover"})
)


@pytest.mark.parametrize("section", SECTIONS)
def test_minimal_pairs(section):
    pairs = SECTIONS[section]
    results = entails_many(pair[:2] for pair in pairs)
    assert [pair for pair, x in zip(pairs, results, strict=True) if x.entailed != pair[2]] == []


def test_a_proof_gives_frames_steps_and_roles_and_serialises():
    text = "Yahoo has recently acquired Overture."
    result = entails(text, "Yahoo owns Overture.")
    [alignment] = result.proof.alignments
    assert (alignment.text_frame, alignment.hypothesis_frame) == ("Getting", "Possession")
    assert [step.type for step in alignment.steps] == ["Inchoative_of"]
    roles = {
        (x.hypothesis_role, x.text_role, text[x.text.start : x.text.end]) for x in alignment.roles
    }
    assert roles == {("Owner", "Recipient", "Yahoo"), ("Possession", "Theme", "Overture")}
    assert "Getting -[Inchoative_of]-> Possession" in str(result)
    assert Entailment.model_validate_json(result.model_dump_json()) == result


@pytest.mark.parametrize(
    ("text", "hypothesis", "reason", "words"),
    [
        ("BMW bought Rover.", "Rover bought BMW.", "role", "Rover"),
        ("BMW did not buy Rover.", "BMW bought Rover.", "negation", "bought"),
        ("BMW plans to buy Rover.", "BMW bought Rover.", "scope", "bought"),
        ("BMW bought Rover.", "BMW bought Volvo.", "name", "Volvo"),
        ("Ten people died.", "Nine people died.", "number", "Nine"),
        ("Prices rose.", "Prices fell.", "opposite", "fell"),
        ("The king died.", "The king was killed.", "direction", "killed"),
        ("The king died.", "The king died peacefully.", "word", "peacefully"),
    ],
)
def test_a_failure_says_what_could_not_be_proved(text, hypothesis, reason, words):
    result = entails(text, hypothesis)
    assert result.proof is None and result.score < 0.5
    assert (result.unproved[0].reason, result.unproved[0].hypothesis.text) == (reason, words)


def test_given_frames_decide_and_nothing_is_parsed():
    def sale(**roles):
        return annotated("BAe unloaded Rover on BMW.", ("Commerce_sell", "unloaded", roles))

    assert entails(sale(Seller="BAe", Goods="Rover", Buyer="on BMW"), BOUGHT, parser=no_parser)
    assert not entails(sale(Buyer="BAe", Goods="Rover", Seller="on BMW"), BOUGHT, parser=no_parser)


def test_given_roles_overrule_the_same_words():
    swapped = annotated(BOUGHT.text, ("Commerce_buy", "bought", {"Buyer": "Rover", "Goods": "BMW"}))
    assert not entails(swapped, BOUGHT)


def test_anaphora_links_are_followed():
    text = "BMW had a good year. The carmaker bought Rover."
    purchase = ("Commerce_buy", "bought", {"Buyer": "The carmaker", "Goods": "Rover"})
    link = ("Anaphora", "The carmaker", {"Antecedent": "BMW"})
    assert not entails(annotated(text, purchase), BOUGHT)
    [alignment] = entails(annotated(text, purchase, link), BOUGHT).proof.alignments
    assert [x.by for x in alignment.roles] == ["anaphora", "name"]


def test_unknown_frames_match_by_their_words_only():
    def unknown(verb):
        return annotated(f"BMW {verb} Rover.", ("Unknown", verb, {"A": "BMW", "B": "Rover"}))

    assert entails(unknown("rebranded"), unknown("rebranded"))
    assert not entails(unknown("rebranded"), unknown("relocated"))


def test_users_rules_extend_what_is_proved(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(
        '[[implies]]\nsource="Sentencing"\ntarget="Imprisonment"\nroles={Convict="Prisoner"}'
    )
    text = annotated("Lee was sentenced.", ("Sentencing", "sentenced", {"Convict": "Lee"}))
    asked = annotated("Lee was imprisoned.", ("Imprisonment", "imprisoned", {"Prisoner": "Lee"}))
    assert not entails(text, asked) and entails(text, asked, rules=rules)


def test_an_assumed_link_is_marked_and_can_be_forbidden():
    pair = (
        "Tourists who visit Ireland in the summer often drive for hours to see the old harbour "
        "of Averly.",
        "The harbour of Averly is in Ireland.",
    )
    assert [x.hypothesis.text for x in entails(*pair).proof.assumptions] == ["Ireland"]
    assert not entails(*pair, assumptions=0)


def test_the_right_sentence_is_found_in_a_long_text():
    others = " ".join(f"BMW bought plant {n}. Ford bought Rover." for n in range(30))
    assert entails(f"{others} BMW bought Rover in 1994. {others}", BOUGHT.text)
    assert not entails(others, BOUGHT.text)


def test_empty_and_oversized_sides():
    assert not entails("", "BMW bought Rover.") and not entails("BMW bought Rover.", " ")
    with pytest.raises(FramekitError, match="5000 characters"):
        entails("BMW bought Rover.", "word " * 2000)


QUICK = FrameProver(parser="lexicon")
WORDS = (
    "BMW the king bought is was not to , . who whose that if and or of by 's 11 killing said ( -"
)
sentences = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=14).map(
    " ".join
)


@given(sentences, sentences)
def test_any_pair_gets_a_proof_or_a_reason(text, hypothesis):
    for result in entails_many([(text, hypothesis), (text, text)], QUICK):
        assert result.entailed == (result.score >= 0.5) == (result.proof is not None)
        assert result.entailed != bool(result.unproved)
