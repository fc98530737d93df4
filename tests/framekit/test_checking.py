import pytest
from marking import instance, marked

import framekit
from framekit import Document, EntailmentPair, Frame, Lexicon, UnknownNameError
from framekit.checking import CODES

TEXT = "BMW bought Rover."
SOUND = marked(TEXT, ("Commerce_buy", "bought", {"Buyer": "BMW", "Money": None}), id="d")


def buying(trigger=((4, 10),), text="", **fields):
    spans = [{"start": start, "end": end} for start, end in trigger]
    fields = {"frame": "Commerce_buy", "trigger": {"spans": spans, "text": text}, **fields}
    return Document(text=TEXT, frames=[fields])


FAULTY = {
    "E101": buying([(4, 99)]),
    "E102": buying([(10, 4)]),
    "E103": buying(text="sold"),
    "E104": Document(text=TEXT, sentences=[{"start": 0, "end": 9}, {"start": 4, "end": 17}]),
    "E105": buying(score=93),
    "W106": buying([(4, 10), (6, 10)]),
    "W107": buying(arguments=[{"role": "Buyer"}]),
    "E201": buying(frame="Commerce_bye"),
    "E202": marked(TEXT, ("Commerce_buy", "bought", {"Killer": "BMW"})),
    "E203": marked(TEXT, (None, "bought", {"Buyer": "BMW"})),
    "W204": buying(
        frame=next(iter(set(framekit.framenet().renames.frames) - {*framekit.framenet().names}))
    ),
    "W205": buying(frame="Unknown"),
    "W206": marked(TEXT, ("Collaboration", "bought", {"Partner_1": "BMW", "Partners": "Rover"})),
    "W301": [SOUND, SOUND],
    "W302": SOUND.replace(frames=SOUND.frames * 2),
}


def test_sound_annotation_has_no_findings():
    assert framekit.check(SOUND) == []


@pytest.mark.parametrize("code", CODES)
def test_each_fault_gets_its_own_code(code):
    assert [finding.code for finding in framekit.check(FAULTY[code])] == [code]
    assert framekit.check(FAULTY[code], ignore=[code.lower()]) == []


def test_a_finding_says_where_and_suggests_a_name():
    [finding] = framekit.check(EntailmentPair(id="7", text=SOUND, hypothesis=FAULTY["E201"]))
    assert str(finding).startswith("7: hypothesis.frames[0]: E201 unknown frame 'Commerce_bye'")
    assert "Commerce_buy" in finding.message


def test_a_file_with_bad_offsets_is_checked_to_its_end(tmp_path):
    path = tmp_path / "bad.jsonl"
    path.write_text("".join(FAULTY[code].model_dump_json() + "\n" for code in ("E101", "E201")))
    assert [(f.item, f.code) for f in framekit.check(path)] == [("#1", "E101"), ("#2", "E201")]


def test_names_are_checked_against_the_given_lexicon():
    document = marked(TEXT, instance(TEXT, "Kauf", "bought"))
    assert framekit.check(document, Lexicon([Frame(name="Kauf")])) == []


def test_ignoring_an_unknown_code_is_an_error():
    with pytest.raises(UnknownNameError, match="E101"):
        framekit.check(SOUND, ignore=["E999"])
