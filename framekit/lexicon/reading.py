"""Reads the frames, relations and semantic types of a release in FrameNet's XML."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar
from xml.etree.ElementTree import Element, ParseError, parse

from pydantic import ValidationError

from ..errors import FormatError
from ..model import Frame, FrameRelation, SemanticType
from .lexicon import Lexicon
from .release import Release

logger = logging.getLogger(__name__)

_T = TypeVar("_T")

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
    frames = [_read(release, member, _frame) for member in release.members("frame")]
    if not frames:
        raise FormatError("has no frame folder with XML files in it", str(path))
    names = {frame.name for frame in frames}
    relations = []
    if release.has("frRelation.xml"):
        for relation in _read(release, "frRelation.xml", _relations):
            if missing := {relation.parent, relation.child} - names:
                logger.warning(
                    "%s: left out %s from %s to %s, as there is no frame %s",
                    *(release.name_of("frRelation.xml"), relation.type, relation.parent),
                    *(relation.child, min(missing)),
                )
            else:
                relations.append(relation)
    types = _read(release, "semTypes.xml", _types) if release.has("semTypes.xml") else []
    return Lexicon(frames, relations, types, name=path.resolve().name.removesuffix(".zip"))


def read_frame(release: Release, name: str) -> Frame | None:
    """Read one frame with its definitions, without the rest of the release."""
    member = f"frame/{name}.xml"
    return _read(release, member, _frame) if release.has(member) else None


def _read(release: Release, member: str, build: Callable[[Element], _T]) -> _T:
    name = release.name_of(member)
    try:
        with release.open(member) as stream:
            root = parse(stream).getroot()
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]
        return build(root)
    except ParseError as error:
        raise FormatError(str(error), name, error.position[0]) from error
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise FormatError(f"{place} is {first['input']!r}: {first['msg']}", name) from error


def _entry(element: Element, counts: Element | None = None) -> dict[str, object]:
    """Return the fields that frames, roles, lexical units and semantic types share."""
    attributes = element.attrib if counts is None else element.attrib | counts.attrib
    record = {RECORD[key]: value for key, value in attributes.items() if key in RECORD}
    return {
        "name": element.get("name"),
        "id": element.get("ID"),
        "definition": element.findtext("definition") or None,
        "framenet": record or None,
    }


def _names(element: Element, tag: str) -> list[str | None]:
    return [child.get("name") for child in element.findall(tag)]


def _frame(root: Element) -> Frame:
    elements = [
        _entry(role)
        | {
            "core_type": role.get("coreType", "Core"),
            "semantic_types": _names(role, "semType"),
            "requires": _names(role, "requiresFE"),
            "excludes": _names(role, "excludesFE"),
        }
        for role in root.findall("FE")
    ]
    units = [_unit(unit, root.get("name")) for unit in root.findall("lexUnit")]
    return Frame.model_validate(
        _entry(root)
        | {
            "elements": elements,
            "core_sets": [_names(group, "memberFE") for group in root.findall("FEcoreSet")],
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
        for lexeme in unit.findall("lexeme")
    ]
    counts = unit.find("sentenceCount")
    return _entry(unit, counts) | {
        "frame": frame,
        "pos": unit.get("POS"),
        "lexemes": sorted(lexemes, key=lambda lexeme: str(lexeme["order"]).zfill(4)),
        "exemplars": 0 if counts is None else counts.get("annotated", 0),
        "incorporates": unit.get("incorporatedFE"),
        "status": unit.get("status"),
        "semantic_types": _names(unit, "semType"),
    }


def _relations(root: Element) -> list[FrameRelation]:
    return [FrameRelation.model_validate(fields) for fields in _relation_fields(root)]


def _relation_fields(root: Element) -> Iterator[dict[str, object]]:
    for kind in root.findall("frameRelationType"):
        for relation in kind.findall("frameRelation"):
            roles = relation.findall("FERelation")
            ids = [role.get("ID") for role in roles]
            yield {
                "type": kind.get("name"),
                "parent": relation.get("superFrameName"),
                "child": relation.get("subFrameName"),
                "id": relation.get("ID"),
                "roles": [(role.get("superFEName"), role.get("subFEName")) for role in roles],
                "role_ids": ids if all(ids) else (),
            }


def _types(root: Element) -> list[SemanticType]:
    return [
        SemanticType.model_validate(
            _entry(kind)
            | {"parents": [up.get("superTypeName") for up in kind.findall("superType")]}
        )
        for kind in root.findall("semType")
    ]
