import gzip
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from framekit import (
    FormatError,
    Frame,
    FrameElement,
    FrameRelation,
    LexicalUnit,
    Lexicon,
    UnknownNameError,
    framenet,
)
from framekit.lexicon import building, renames


def test_the_bundled_structure_has_the_published_counts():
    frames, relations = framenet().frames(), framenet().relations
    assert len(frames) == 1221
    assert sum(len(frame.elements) for frame in frames) == 11428
    assert sum(len(frame.lexical_units) for frame in frames) == 13572
    assert (len(relations), len({relation.type for relation in relations})) == (2070, 10)
    assert sum(len(relation.roles) for relation in relations) == 12393
    assert not any(frame.definition for frame in frames)


def test_the_bundled_structure_knows_word_forms_and_use():
    assert {"gave", "given"} <= set(framenet().forms["give.v"])
    [buy] = [u for u in framenet().frame("Commerce_buy").lexical_units if u.name == "buy.v"]
    assert buy.count > 0 and buy.exemplars > 0
    assert "Commerce_buy" in [frame.name for frame in framenet().frames("Buy")]


def test_a_hierarchy_query_imports_nothing_heavy():
    code = (
        "import sys, framekit; framekit.framenet().hierarchy.ancestors('Killing');"
        "print(*{'pydantic', 'networkx', 'lxml', 'nltk'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


def test_a_mistyped_or_former_name_gets_help():
    with pytest.raises(UnknownNameError, match="did you mean Killing"):
        framenet().frame("kiling")
    with pytest.raises(UnknownNameError, match="was renamed to"):
        framenet().frame(next(old for old in framenet().renames.frames if old not in framenet()))


def test_former_names_lead_to_current_ones():
    lexicon = framenet()
    assert len(lexicon.renames.frames) == 46
    assert lexicon.current_role("Killing", "Reason") == "Explanation"
    assert lexicon.current_name("Permitting") is None
    assert lexicon.current_role("Killing", "Buyer") is None


def test_a_name_that_passed_to_another_frame_has_both_meanings():
    assert framenet().current_name("Quantity") == "Quantity"
    assert framenet().current_name("Quantity", former=True) == "Quantified_mass"
    assert not framenet().uses_former_names(["Quantity", "Killing", "Unknown"])
    assert framenet().uses_former_names(framenet().renames.frames)


def test_users_add_former_names_from_a_file(data, tmp_path):
    names = tmp_path / "names.txt"
    names.write_text("\ufeffEinkauf.Kunde → Käufer  # a role\r\n\r\nEinkauf -> Kauf\r\n", "utf-8")
    lexicon = framenet(data / "framenet")
    assert lexicon.with_renames(names).current_role("Einkauf", "Kunde") == "Käufer"
    assert lexicon.current_name("Einkauf") is None
    names.write_text("\nEinkauf -> Kaufen\n")
    with pytest.raises(FormatError, match=r"names.txt:2: unknown frame 'Kaufen'"):
        lexicon.with_renames(names)


def test_a_lexicon_in_another_language_loads_from_a_folder_or_a_zip(data, tmp_path):
    lexicon = framenet(data / "framenet")
    frame = lexicon.frame("Kauf")
    assert frame.core_sets == (("Käufer", "Ware"),)
    assert (frame.elements[0].semantic_types, frame.elements[2].requires) == (
        ("Belebt",),
        ("Ware",),
    )
    assert [lexeme.name for lexeme in frame.lexical_units[1].lexemes] == ["kaufen", "ein"]
    assert [unit.name for unit in frame.withdrawn_units] == ["holen.v"]
    assert lexicon.hierarchy.infer("Kauf", "Erwerb").roles["Käufer"] == "Empfänger"
    assert lexicon.forms == {}
    zipped = framenet(shutil.make_archive(tmp_path / "a", "zip", data, "framenet"))
    assert (zipped.frames(), zipped.relations) == (lexicon.frames(), lexicon.relations)


def test_a_relation_to_a_missing_frame_is_reported(data, tmp_path, caplog):
    release = shutil.copytree(data / "framenet", tmp_path / "release")
    (release / "frame" / "Erwerb.xml").unlink()
    assert framenet(release).relations == ()
    assert "no frame Erwerb" in caplog.text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Peripheral", "Fringe", r"Kauf.xml: .*elements.2.core_type"),
        ("</frame>", "", r"Kauf.xml:\d+: not well-formed"),
    ],
)
def test_a_bad_frame_file_is_named(data, tmp_path, old, new, message):
    file = shutil.copytree(data / "framenet", tmp_path / "release") / "frame" / "Kauf.xml"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(FormatError, match=message):
        framenet(tmp_path / "release")


def test_external_entities_are_not_resolved(tmp_path):
    (tmp_path / "frame").mkdir()
    (tmp_path / "other.txt").write_text("other text")
    (tmp_path / "frame" / "A.xml").write_text(
        f'<!DOCTYPE frame [<!ENTITY e SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
        '<frame name="A"><definition>&e;</definition></frame>'
    )
    with pytest.raises(FormatError, match="Entity 'e' not defined"):
        framenet(tmp_path)


@given(
    st.lists(st.text(min_size=1), min_size=1, max_size=4, unique=True),
    st.sampled_from(["a.gz", "a"]),
)
def test_a_saved_lexicon_loads_the_same(tmp_path_factory, names, file):
    frames = [Frame(name=name, elements=[FrameElement(name=name)]) for name in names]
    relation = FrameRelation(
        type="Using", parent=names[0], child=names[-1], roles=[(names[0], names[-1])]
    )
    lexicon = Lexicon(frames, [relation], forms={"a.v": names}, name=names[0])
    path = tmp_path_factory.getbasetemp() / file
    lexicon.save(path)
    again = framenet(path)
    for part in ("name", "relations", "links", "forms", "renames"):
        assert getattr(again, part) == getattr(lexicon, part)
    assert again.frames() == lexicon.frames()


def test_a_newer_or_damaged_file_is_refused(data, tmp_path):
    path = tmp_path / "a.gz"
    framenet(data / "framenet").save(path)
    content = gzip.decompress(path.read_bytes())
    path.write_bytes(gzip.compress(content.replace(b'"version": 1', b'"version": 2')))
    with pytest.raises(FormatError, match="version 2 is newer"):
        Lexicon.load(path)
    path.write_bytes(gzip.compress(content)[:-20])
    with pytest.raises(FormatError, match="saved lexicon"):
        Lexicon.load(path)


def test_a_frame_name_cannot_leave_the_exported_folder(tmp_path):
    with pytest.raises(FormatError, match="cannot be a file's name"):
        Lexicon([Frame(name="../A")]).export(tmp_path / "out")
    assert list(tmp_path.iterdir()) == []


def test_renames_are_found_by_id(data):
    new = framenet(data / "framenet")
    frame = new.frame("Kauf")
    old = Lexicon(
        [frame.replace(name="Einkauf", elements=[frame.elements[0].replace(name="Kunde")])]
    )
    assert renames.between(old, new) == ({"Einkauf": "Kauf"}, {"Kauf": {"Kunde": "Käufer"}})


def test_a_build_counts_no_test_sentence_and_keeps_no_definition(data, tmp_path):
    release = shutil.copytree(data / "framenet", tmp_path / "release")
    text = (release / "fulltext/Demo__Cars.xml").read_text("utf-8")
    text = text.replace("Commerce_buy", "Kauf").replace("buy.v", "kaufen.v")
    for name in ("Demo__Cars", "KBEval__atm", "KBEval__MIT"):
        (release / f"fulltext/{name}.xml").write_text(text, "utf-8")
    for name in ("verb", "noun", "adj", "adv"):
        (tmp_path / f"{name}.exc").write_text("erwarb erwerben\nging gehen\n" * (name == "verb"))
    built = building.build(release, release, tmp_path)
    frame = built.frame("Kauf")
    assert (frame.lexical_units[0].count, frame.lexical_units[0].exemplars) == (1, 1)
    assert frame.definition is None
    assert built.forms["erwerben.v"] == ("erwarb",) and "gehen.v" not in built.forms


@pytest.mark.corpus
def test_an_exported_lexicon_validates_and_opens_in_nltk(nltk_corpora, data, tmp_path, monkeypatch):
    import nltk
    from nltk.corpus.reader import FramenetCorpusReader

    own = framenet(data / "framenet")
    unit = LexicalUnit(name="Zahlung.n", frame="Zahlen")
    added = Frame(name="Zahlen", elements=[FrameElement(name="Geld")], lexical_units=[unit])
    own.replace(frames=[*own.frames(), added]).export(tmp_path / "out")
    schemas = {"frRelation": "frameRelations"}
    for file in (tmp_path / "out").rglob("*.xml"):
        name = "frame" if file.parent.name == "frame" else schemas.get(file.stem, file.stem)
        schema = etree.XMLSchema(file=nltk_corpora / "framenet_v17" / "schema" / f"{name}.xsd")
        schema.assertValid(etree.parse(file))
    monkeypatch.setattr(nltk.data, "path", [*nltk.data.path, str(tmp_path)])
    reader = FramenetCorpusReader(str(tmp_path / "out"), [])
    assert reader.frame("Kauf").FE["Käufer"].semType.superType.name == "Ding"
    assert reader.frame("Kauf").frameRelations[0].superFrame.name == "Erwerb"
    assert sorted(unit.name for unit in reader.lus())[0] == "Zahlung.n"
    assert framenet(tmp_path / "out").links == own.links


@pytest.mark.corpus
def test_the_bundled_structure_is_that_of_the_release(nltk_corpora):
    release = framenet(nltk_corpora / "framenet_v17")
    assert (release.links, release.renames) == (framenet().links, framenet().renames)
    for frame in building.structure_of(release).frames():
        bundled = framenet().frame(frame.name)
        units = [unit.replace(count=0, exemplars=0) for unit in bundled.lexical_units]
        assert bundled.replace(lexical_units=units) == frame


def test_a_lexicons_files_may_be_gzipped_or_end_in_capitals(data, tmp_path):
    release = shutil.copytree(data / "framenet", tmp_path / "release")
    (release / "frRelation.xml").rename(release / "frRelation.XML")
    frame = (release / "frame" / "Kauf.xml").rename(release / "frame" / "Kauf.xml.gz")
    frame.write_bytes(gzip.compress(frame.read_bytes()))
    found, clean = framenet(release), framenet(data / "framenet")
    assert (found.frames(), found.relations) == (clean.frames(), clean.relations)
