from collections import Counter

import pytest
from marking import marked

from framekit import EntailmentPair
from framekit.fate import resolve_anaphora, source_pairs


def roles(document):
    return [(argument.role, argument.text) for argument in document.frames[0].arguments]


def records(text, hypothesis, **options):
    return list(
        source_pairs([EntailmentPair(text=text, hypothesis=hypothesis, label=True)], **options)
    )


DIED = marked("Bo died.", ("Death", "died", {"Protagonist": "Bo"}))


def test_of_several_matching_frames_the_one_with_the_same_fillers_is_chosen():
    text = marked(
        "Al died and Bo perished.",
        ("Death", "died", {"Protagonist": "Al"}),
        ("Death", "perished", {"Protagonist": "Bo"}),
    )
    assert roles(records(text, DIED)[0].source) == [("Protagonist", "Bo")]


def test_roles_pass_through_the_hierarchy_only_in_the_sound_direction():
    killed = marked("Al killed Bo.", ("Killing", "killed", {"Killer": "Al", "Victim": "Bo"}))
    assert roles(records(killed, DIED)[0].source) == [("Protagonist", "Bo")]
    assert roles(records(DIED, killed)[0].source) == []


def test_roles_outside_famus_and_unknown_frames_are_counted():
    died = ("Death", "died", {"Protagonist": "Bo", "Manner": "calmly"})
    left_out = Counter()
    [pair] = records(
        DIED, marked("Bo died calmly.", died, ("Unknown", "calmly", {})), left_out=left_out
    )
    assert roles(pair.report) == [("Protagonist", "Bo")]
    assert left_out == {"Unknown frames": 1, "roles that are not core, Time or Place": 1}


def test_former_names_are_mapped_and_the_others_reported(caplog):
    frames = [("Reading", "read", {"Reader": "Bo", "Odd": "it"}), ("Quantity", "lots", {})]
    found = records(DIED, marked("Bo read lots of it.", *frames, ("Zzz", "of", {})))
    names = [pair.report.frames[0].frame for pair in found]
    assert names == ["Reading_perception", "Quantified_mass", "Zzz"]
    assert "Reading_perception.Odd (1), Zzz (1)" in caplog.text


def test_a_former_role_name_is_mapped():
    old = marked("Al met Bo.", ("Accompaniment", "met", {"Coparticipant": "Bo"}))
    assert roles(records(old, old)[0].source) == [("Co-participant", "Bo")]


@pytest.mark.parametrize(
    ("filler", "expected"),
    [("him", "The mayor"), ("to him", "The mayor"), ("him and Al", "him and Al"), ("Al", "Al")],
)
def test_a_filler_that_is_an_anaphor_becomes_the_end_of_its_chain(filler, expected):
    document = marked(
        "The mayor, who fell, wept. We spoke to him and Al.",
        ("Telling", "spoke", {"Addressee": filler}),
        ("Anaphora", "him", {"Link": "who"}),
        ("Anaphora", "who", {"Referent": "The mayor"}),
    )
    resolved = resolve_anaphora(document)
    assert (len(resolved.frames), roles(resolved)) == (1, [("Addressee", expected)])


def test_a_circle_of_anaphora_ends():
    document = marked(
        "She saw her.",
        ("Perception_experience", "saw", {"Phenomenon": "her"}),
        ("Anaphora", "her", {"Antecedent": "She"}),
        ("Anaphora", "She", {"Antecedent": "her"}),
    )
    assert roles(resolve_anaphora(document)) == [("Phenomenon", "She")]
