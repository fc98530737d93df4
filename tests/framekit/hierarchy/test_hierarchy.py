import subprocess
import sys
from collections import Counter
from itertools import pairwise, permutations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from framekit import (
    FormatError,
    Frame,
    FrameElement,
    FrameRelation,
    Lexicon,
    UnknownNameError,
    framenet,
)
from framekit.hierarchy.rules import bundled

HIERARCHY = framenet().hierarchy
frames = st.sampled_from(framenet().names)


def roles_of(frame):
    return {element.name for element in framenet().frame(frame).elements}


@pytest.mark.parametrize(
    ("a", "b", "roles"),
    [
        ("Killing", "Death", {"Victim": "Protagonist", "Cause": "Explanation"}),
        ("Killing", "Dead_or_alive", {"Victim": "Protagonist"}),
        ("Commerce_sell", "Commerce_buy", {"Buyer": "Buyer", "Seller": "Seller"}),
        ("Commerce_sell", "Possession", {"Buyer": "Owner", "Goods": "Possession"}),
        ("Hiring", "Being_employed", {"Employee": "Employee"}),
        ("Theft", "Taking", {"Perpetrator": "Agent"}),
    ],
)
def test_inference_composes_roles(a, b, roles):
    assert roles.items() <= HIERARCHY.infer(a, b).roles.items()


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Death", "Killing"),
        ("Possession", "Getting"),
        ("Arrest", "Sentencing"),
        ("Sentencing", "Imprisonment"),
        ("Renting", "Possession"),
        ("Renting_out", "Possession"),
        ("Borrowing", "Possession"),
        ("Lending", "Possession"),
        ("Surviving", "Killing"),
        ("Operate_vehicle", "Ride_vehicle"),
        ("Thwarting", "Successful_action"),
    ],
)
def test_unsound_steps_are_not_taken(a, b):
    assert HIERARCHY.infer(a, b) is None


def test_the_seller_is_no_owner_and_the_old_leader_no_leader():
    assert "Seller" not in HIERARCHY.infer("Commerce_sell", "Possession").roles
    assert "Old_leader" not in HIERARCHY.infer("Change_of_leadership", "Leadership").roles


def test_no_frame_implies_its_descendant_or_its_sibling():
    inherits = [link for link in framenet().links if link.type == "Inheritance"]
    for parent in {link.parent for link in inherits}:
        assert not HIERARCHY.descendants(parent) & HIERARCHY.implied(parent).keys()
        children = [link.child for link in inherits if link.parent == parent]
        assert not [(a, b) for a, b in permutations(children, 2) if HIERARCHY.infer(a, b)]


@given(frames)
def test_an_inference_is_a_chain_of_relations_between_real_roles(frame):
    for target, inference in HIERARCHY.implied(frame).items():
        steps = inference.steps
        assert (steps[0].source, steps[-1].target) == (frame, target)
        assert all(a.target == b.source for a, b in pairwise(steps))
        assert all(len(HIERARCHY.path(x.source, x.target, x.type)) == 1 for x in steps)
        assert set(inference.roles) <= roles_of(frame)
        assert set(inference.roles.values()) <= roles_of(target)


def test_a_frame_implies_itself():
    inference = HIERARCHY.infer("Killing", "Killing")
    assert inference.steps == () and inference.roles["Victim"] == "Victim"


def test_bundled_rules_name_real_frames_and_roles():
    assert HIERARCHY.with_rules(bundled()).infer("Hiring", "Employing")


def test_ancestors_follow_inheritance_unless_told_otherwise():
    assert {"Transitive_action", "Event"} <= HIERARCHY.ancestors("Killing")
    assert HIERARCHY.descendants("Killing") == {"Execution"}
    assert "Killing" not in HIERARCHY.ancestors("Death")
    assert "Killing" in HIERARCHY.ancestors("Death", ["Inheritance", "Causative_of"])
    assert HIERARCHY.common_ancestors("Commerce_sell", "Lending")[0] == "Giving"


@given(frames, frames)
def test_similarity_is_symmetric_and_bounded(a, b):
    assert 0 <= HIERARCHY.similarity(a, b) == HIERARCHY.similarity(b, a) <= 1
    assert HIERARCHY.similarity(a, a) == 1


def test_related_frames_are_more_similar():
    similar = [HIERARCHY.similarity("Killing", other) for other in ("Death", "Attack", "Color")]
    assert similar == sorted(similar, reverse=True) and similar[0] > 0.5


def test_situations_are_events_states_and_processes():
    assert all(map(HIERARCHY.is_situation, ["Killing", "Dead_or_alive", "Statement", "Trial"]))
    assert not any(map(HIERARCHY.is_situation, ["People", "Weapon", "Color", "Calendric_unit"]))


def test_mistyped_names_get_suggestions():
    with pytest.raises(UnknownNameError, match="Killing"):
        HIERARCHY.infer("Death", "Kiling")
    with pytest.raises(UnknownNameError, match="Inheritance"):
        HIERARCHY.ancestors("Death", "Inherits")


def test_users_rules_chain_and_leave_the_shared_hierarchy_alone(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text(
        '\ufeff[[implies]]\r\nsource = "Sentencing"\r\ntarget = "Imprisonment"\r\n'
        'roles = { Convict = "Prisoner" }\r\n[never]\r\nKilling = ["Dead_or_alive"]\r\n'
    )
    own = HIERARCHY.with_rules(rules)
    assert own.infer("Sentencing", "Imprisonment").steps[0].type == "Rule"
    assert own.infer("Sentencing", "Inhibit_movement").roles == {"Convict": "Theme"}
    assert own.infer("Execution", "Dead_or_alive") is None and own.infer("Death", "Dead_or_alive")
    assert HIERARCHY.infer("Sentencing", "Imprisonment") is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Killing -> Death", "not a TOML file"),
        ('[[implies]]\nsource = "Killing"', "implies.0.target"),
        ('[[imply]]\nsource = "Killing"', "imply"),
        ('[[implies]]\nsource = "Kiling"\ntarget = "Death"', "did you mean Killing"),
        ('[[implies]]\nsource = "Killing"\ntarget = "Death"\nroles = {X = "Time"}', "role of"),
        ("version = 2", "newer"),
    ],
)
def test_bad_rules_name_the_file_and_the_cause(tmp_path, content, cause):
    (tmp_path / "rules.toml").write_text(content)
    with pytest.raises(FormatError, match=f"rules.toml.*{cause}"):
        HIERARCHY.with_rules(tmp_path / "rules.toml")


def test_another_lexicon_has_the_same_directions(tmp_path):
    names = ["Handel", "Kauf", 'Ver"kauf']
    lexicon = Lexicon(
        [Frame(name=name, elements=[FrameElement(name="Ware")]) for name in names],
        [
            FrameRelation(type="Perspective_on", parent="Handel", child=x, roles=[("Ware", "Ware")])
            for x in names[1:]
        ],
    )
    assert lexicon.hierarchy.infer('Ver"kauf', "Kauf").roles == {"Ware": "Ware"}
    lexicon.hierarchy.export(tmp_path / "graph.dot")
    assert r'"Handel" -> "Ver\"kauf"' in (tmp_path / "graph.dot").read_text()


def test_graphml_holds_every_relation(tmp_path):
    HIERARCHY.export(tmp_path / "graph.graphml")
    graph = nx.read_graphml(tmp_path / "graph.graphml")
    types = Counter(kind for _, _, kind in graph.edges(data="type"))
    assert (len(graph), len(types), types.total()) == (1221, 10, 2070)
    assert HIERARCHY.graph.has_edge("Killing", "Death")


def test_a_first_query_imports_nothing_heavy():
    code = (
        "import sys, framekit; framekit.framenet().hierarchy.infer('Killing', 'Death');"
        "sys.exit(bool({'networkx', 'pydantic'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
