"""Writes a lexicon as the XML files of a FrameNet release."""

import logging
import re
from collections import Counter, defaultdict
from pathlib import Path

from lxml import etree
from lxml.etree import _Element

from ..errors import FormatError, UnknownNameError
from ..model import Frame, FrameElement, FrameRelation, Lexeme, LexicalUnit, SemanticType
from .lexicon import Lexicon
from .matching import split_name
from .numbering import numbered
from .reading import RECORD
from .release import NAMESPACE, NAMESPACES, SCHEMA_LOCATION

logger = logging.getLogger(__name__)

# The schemas demand these of entries that never had them.
_NO_DATE = "01/01/1970 00:00:00 UTC Thu"
_DEFAULTS = {"cDate": _NO_DATE, "cBy": "framekit", "fgColor": "FFFFFF", "bgColor": "808080"}
_WORD_CLASSES = re.compile("A|ADV|ART|AVP|C|CCON|IDIO|INTJ|N|NUM|PREP|PRON|SCON|V")

# Each type's id, and what it calls the parent and the child.
_TYPES = {
    "Causative_of": (10, "Causative", "Inchoative/state"),
    "Inchoative_of": (9, "Inchoative", "Stative"),
    "Inheritance": (1, "Parent", "Child"),
    "Metaphor": (13, "Source", "Target"),
    "Perspective_on": (12, "Neutral", "Perspectivized"),
    "Precedes": (11, "Earlier", "Later"),
    "ReFraming_Mapping": (5, "Source", "Target"),
    "See_also": (4, "MainEntry", "ReferringEntry"),
    "Subframe": (2, "Complex", "Component"),
    "Using": (3, "Parent", "Child"),
}
# A frame's file lists its neighbours: a heading, the relation type, and whether they are parents.
_NEIGHBOURS = (
    ("Inherits from", "Inheritance", True),
    ("Is Inherited by", "Inheritance", False),
    ("Perspective on", "Perspective_on", True),
    ("Is Perspectivized in", "Perspective_on", False),
    ("Uses", "Using", True),
    ("Is Used by", "Using", False),
    ("Subframe of", "Subframe", True),
    ("Has Subframe(s)", "Subframe", False),
    ("Precedes", "Precedes", False),
    ("Is Preceded by", "Precedes", True),
    ("Is Inchoative of", "Inchoative_of", False),
    ("Is Causative of", "Causative_of", False),
    ("See also", "See_also", True),
)

_Entry = Frame | FrameElement | LexicalUnit | SemanticType


def write_release(lexicon: Lexicon, folder: Path) -> None:
    """Write frames, relations, semantic types and indexes into a folder that exists."""
    _Writer(numbered(lexicon), folder).write()


class _Writer:
    def __init__(self, lexicon: Lexicon, folder: Path) -> None:
        self.lexicon = lexicon
        self.folder = folder
        self.type_ids = {kind.name: kind.id for kind in lexicon.semantic_types}
        self.outside_schema: Counter[str] = Counter()
        self.neighbours: dict[tuple[str, str, bool], list[str]] = defaultdict(list)
        for link in lexicon.links:
            self.neighbours[link.child, link.type, True].append(link.parent)
            # See_also has one heading for both directions.
            self.neighbours[link.parent, link.type, link.type == "See_also"].append(link.child)

    def write(self) -> None:
        (self.folder / "frame").mkdir()
        frames, units = _root("frameIndex"), _root("luIndex")
        _add(units, "legend")
        for frame in self.lexicon.frames():
            if re.search(r"[/\\\0]|^\.|^$", frame.name):
                raise FormatError(f"the frame name {frame.name!r} cannot be a file's name")
            try:
                self._save(self._frame(frame), f"frame/{frame.name}.xml", "../schema/frame.xsd")
            except ValueError as error:
                raise FormatError(f"the frame {frame.name!r} cannot be written: {error}") from error
            _add(frames, "frame", ID=frame.id, name=frame.name)
            for unit in frame.lexical_units:
                entry = _add(units, "lu", ID=unit.id, name=unit.name, status=_status(unit))
                _set(entry, frameName=frame.name, frameID=frame.id, hasAnnotation=False)
        self._save(frames, "frameIndex.xml", "schema/frameIndex.xsd")
        self._save(units, "luIndex.xml", "schema/luIndex.xsd")
        self._save(self._relations(), "frRelation.xml", "schema/frameRelations.xsd")
        self._save(self._types(), "semTypes.xml", "schema/semTypes.xsd")
        if faults := +self.outside_schema:
            counts = ", ".join(f"{count} {what}" for what, count in faults.items())
            logger.warning("%s has what FrameNet's schemas forbid: %s", self.lexicon.name, counts)

    def _save(self, root: _Element, member: str, schema: str) -> None:
        root.set(SCHEMA_LOCATION, schema)
        content = etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
        (self.folder / member).write_bytes(content)

    def _frame(self, frame: Frame) -> _Element:
        root = _root("frame")
        _describe(root, frame, "cBy", "cDate")
        self._semantic_types(root, frame)
        self.outside_schema["frames without roles"] += not frame.elements
        for name in (frame.name, *(role.name for role in frame.elements)):
            self.outside_schema["names that do not start with A to Z"] += not "A" <= name[:1] <= "Z"
        for role in frame.elements:
            element = _add(root, "FE", coreType=role.core_type)
            _describe(element, role, "bgColor", "fgColor", "cBy", "cDate", "abbrev")
            self._semantic_types(element, role)
            for tag, names in (("requiresFE", role.requires), ("excludesFE", role.excludes)):
                for name in names:
                    _add(element, tag, name=name, ID=_role_id(frame, name))
        for group in frame.core_sets:
            element = _add(root, "FEcoreSet")
            for name in group:
                _add(element, "memberFE", name=name, ID=_role_id(frame, name))
        for heading, kind, upward in _NEIGHBOURS:
            element = _add(root, "frameRelation", type=heading)
            for name in self.neighbours.get((frame.name, kind, upward), ()):
                _add(element, "relatedFrame", ID=self.lexicon.frame(name).id).text = name
        for unit in frame.lexical_units + frame.withdrawn_units:
            self._unit(root, unit)
        return root

    def _unit(self, root: _Element, unit: LexicalUnit) -> None:
        lemma, suffix = split_name(unit.name)
        pos = unit.pos or (suffix or "").upper()
        known = suffix and _WORD_CLASSES.fullmatch(pos)
        self.outside_schema["lexical units without one of FrameNet's word classes"] += not known
        record = unit.framenet
        element = _add(root, "lexUnit", status=_status(unit), POS=pos or None)
        _set(element, incorporatedFE=unit.incorporates, lemmaID=(record and record.lemma_id) or 0)
        _describe(element, unit, "cBy", "cDate")
        total = record.sentences if record and record.sentences is not None else unit.exemplars
        _add(element, "sentenceCount", annotated=unit.exemplars, total=total)
        lexemes = unit.lexemes or [Lexeme(name=word) for word in lemma.split()]
        for place, lexeme in enumerate(lexemes, 1):
            word = _add(element, "lexeme", order=place if lexeme.order is None else lexeme.order)
            _set(word, headword=lexeme.headword, breakBefore=lexeme.break_before)
            _set(word, POS=lexeme.pos or pos or None, name=lexeme.name)
        self._semantic_types(element, unit)

    def _semantic_types(self, parent: _Element, entry: Frame | FrameElement | LexicalUnit) -> None:
        for name in entry.semantic_types:
            _add(parent, "semType", name=name, ID=self.type_ids[name])

    def _relations(self) -> _Element:
        root = _root("frameRelations", XMLCreated=_NO_DATE)
        groups: dict[str, _Element] = {}
        for relation in self.lexicon.relations:
            if relation.type not in groups:
                id, upper, lower = _TYPES.get(relation.type, (100 + len(groups), "Parent", "Child"))
                group = groups[relation.type] = _add(root, "frameRelationType", name=relation.type)
                _set(group, ID=id, superFrameName=upper, subFrameName=lower)
            self._relation(groups[relation.type], relation)
        return root

    def _relation(self, group: _Element, relation: FrameRelation) -> None:
        parent, child = self.lexicon.frame(relation.parent), self.lexicon.frame(relation.child)
        element = _add(group, "frameRelation", ID=relation.id, supID=parent.id, subID=child.id)
        _set(element, superFrameName=parent.name, subFrameName=child.name)
        for id, (upper, lower) in zip(relation.role_ids, relation.roles, strict=True):
            mapping = _add(element, "FERelation", ID=id, superFEName=upper, subFEName=lower)
            _set(mapping, supID=_role_id(parent, upper), subID=_role_id(child, lower))

    def _types(self) -> _Element:
        root = _root("semTypes")
        for kind in self.lexicon.semantic_types:
            element = _add(root, "semType")
            _describe(element, kind, "abbrev")
            for name in kind.parents:
                _add(element, "superType", supID=self.type_ids[name], superTypeName=name)
        return root


def _status(unit: LexicalUnit) -> str:
    return unit.status or "Created"


def _role_id(frame: Frame, name: str) -> int | None:
    for role in frame.elements:
        if role.name == name:
            return role.id
    raise UnknownNameError.among(f"role of {frame.name}", name, [r.name for r in frame.elements])


def _describe(element: _Element, entry: _Entry, *keys: str) -> None:
    """Give an element its entry's name, id and definition, and some of its bookkeeping."""
    for key in keys:
        value = getattr(entry.framenet, RECORD[key], None)
        element.set(key, _DEFAULTS.get(key, entry.name) if value is None else value)
    _set(element, name=entry.name, ID=entry.id)
    _add(element, "definition").text = entry.definition


def _root(tag: str, **attributes: str) -> _Element:
    return etree.Element(f"{{{NAMESPACE}}}{tag}", attributes, NAMESPACES)


def _add(parent: _Element, tag: str, **attributes: object) -> _Element:
    element = etree.SubElement(parent, f"{{{NAMESPACE}}}{tag}")
    _set(element, **attributes)
    return element


def _set(element: _Element, **attributes: object) -> None:
    for key, value in attributes.items():
        if value is not None:
            element.set(key, str(value).lower() if isinstance(value, bool) else str(value))
