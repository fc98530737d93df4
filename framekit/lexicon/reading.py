"""Reads the frames, relations and semantic types of a release in FrameNet's XML."""

import logging
from pathlib import Path

from ..errors import FormatError
from ..files.xml import Element, elements, parse
from ..model import Frame, FrameRelation, SemanticType
from .lexicon import Lexicon, framenet
from .release import Release
from .renames import Renames

logger = logging.getLogger(__name__)

RECORD = {
    "cDate": "created",
    "cBy": "created_by",
    "abbrev": "abbreviation",
    "fgColor": "foreground",
    "bgColor": "background",
    "lemmaID": "lemma_id",
    "total": "sentences",
    "annotated": "annotated",
}


def read_lexicon(path: Path) -> Lexicon:
    """Read a release's folder or zip, or a saved lexicon."""
    if path.is_file() and not Release.is_at(path):
        return Lexicon.load(path)
    release = Release(path)
    frames = [_read_frame(release, member) for member in release.members("frame")]
    if not frames:
        raise FormatError("has no frame folder with XML files in it", str(path))
    names = {frame.name for frame in frames}
    relations = []
    if release.has("frRelation.xml"):
        for relation in _relations(release):
            if missing := {relation.parent, relation.child} - names:
                logger.warning(
                    "%s: left out %s from %s to %s, as there is no frame %s",
                    *(release.name_of("frRelation.xml"), relation.type, relation.parent),
                    *(relation.child, min(missing)),
                )
            else:
                relations.append(relation)
    types = _types(release) if release.has("semTypes.xml") else []
    name = path.resolve().name.removesuffix(".zip")
    return Lexicon(frames, relations, types, _known_forms(frames), name, _known_renames(frames))


def _known_forms(frames: list[Frame]) -> dict[str, tuple[str, ...]]:
    """Return the bundled word forms if some frames are FrameNet's own: its XML has none."""
    return dict(framenet().forms) if any(map(_is_framenets, frames)) else {}


def _known_renames(frames: list[Frame]) -> Renames:
    """Return the bundled former names of the frames that are FrameNet 1.7's."""
    known = framenet().renames
    renamed = {*known.frames.values(), *known.roles}
    same = {frame.name for frame in frames if frame.name in renamed and _is_framenets(frame)}
    return Renames(
        {old: new for old, new in known.frames.items() if new in same},
        {
            frame.name: {old: new for old, new in known.roles[frame.name].items() if new in roles}
            for frame in frames
            if frame.name in same and frame.name in known.roles
            if (roles := {role.name for role in frame.elements})
        },
    )


def _is_framenets(frame: Frame) -> bool:
    return frame.name in framenet() and framenet().frame(frame.name).id == frame.id


def read_frame(release: Release, name: str) -> Frame | None:
    """Read one frame with its definitions, without the rest of the release."""
    member = f"frame/{name}.xml"
    return _read_frame(release, member) if release.has(member) else None


def _read_frame(release: Release, member: str) -> Frame:
    with release.open(member) as source:
        return _frame(parse(source, "frame"))


def _entry(element: Element, counts: Element | None = None) -> dict[str, object]:
    """Return the fields that frames, roles, lexical units and semantic types share."""
    attributes = element.items() + ([] if counts is None else counts.items())
    record = {RECORD[key]: value for key, value in attributes if key in RECORD}
    return {
        "name": element.get("name"),
        "id": element.get("ID"),
        "definition": element.findtext("{*}definition") or None,
        "framenet": record or None,
    }


def _names(element: Element, tag: str) -> list[str | None]:
    return [child.get("name") for child in element.iterchildren(f"{{*}}{tag}")]


def _frame(root: Element) -> Frame:
    roles = [
        _entry(role)
        | {
            "core_type": role.get("coreType", "Core"),
            "semantic_types": _names(role, "semType"),
            "requires": _names(role, "requiresFE"),
            "excludes": _names(role, "excludesFE"),
        }
        for role in root.iterchildren("{*}FE")
    ]
    units = [_unit(unit, root.get("name")) for unit in root.iterchildren("{*}lexUnit")]
    return Frame.model_validate(
        _entry(root)
        | {
            "elements": roles,
            "core_sets": [_names(group, "memberFE") for group in root.iterchildren("{*}FEcoreSet")],
            "lexical_units": [unit for unit in units if unit["status"] != "Problem"],
            "withdrawn_units": [unit for unit in units if unit["status"] == "Problem"],
            "semantic_types": _names(root, "semType"),
        }
    )


def _unit(unit: Element, frame: str | None) -> dict[str, object]:
    lexemes = [
        {
            "name": lexeme.get("name"),
            "pos": lexeme.get("POS"),
            "headword": lexeme.get("headword", False),
            "break_before": lexeme.get("breakBefore", False),
            "order": lexeme.get("order"),
        }
        for lexeme in unit.iterchildren("{*}lexeme")
    ]
    counts = unit.find("{*}sentenceCount")
    return _entry(unit, counts) | {
        "frame": frame,
        "pos": unit.get("POS"),
        "lexemes": sorted(lexemes, key=lambda lexeme: str(lexeme["order"]).zfill(4)),
        "exemplars": 0 if counts is None else counts.get("annotated", 0),
        "incorporates": unit.get("incorporatedFE"),
        "status": unit.get("status"),
        "semantic_types": _names(unit, "semType"),
    }


def _relations(release: Release) -> list[FrameRelation]:
    with release.open("frRelation.xml") as source:
        return list(map(_relation, elements(source, "frameRelation", root="frameRelations")))


def _relation(relation: Element) -> FrameRelation:
    kind = relation.getparent()
    roles = relation.findall("{*}FERelation")
    ids = [role.get("ID") for role in roles]
    return FrameRelation.model_validate(
        {
            "type": None if kind is None else kind.get("name"),
            "parent": relation.get("superFrameName"),
            "child": relation.get("subFrameName"),
            "id": relation.get("ID"),
            "roles": [(role.get("superFEName"), role.get("subFEName")) for role in roles],
            "role_ids": ids if all(ids) else (),
        }
    )


def _types(release: Release) -> list[SemanticType]:
    with release.open("semTypes.xml") as source:
        return list(map(_type, elements(source, "semType", root="semTypes")))


def _type(kind: Element) -> SemanticType:
    parents = [above.get("superTypeName") for above in kind.iterchildren("{*}superType")]
    return SemanticType.model_validate(_entry(kind) | {"parents": parents})
