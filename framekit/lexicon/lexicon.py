"""A set of frames with the relations between them.

The data model is imported where it is used: a walk of the hierarchy needs none of it, and
Pydantic takes longer to import than that walk takes.
"""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..errors import FormatError, FramekitError, UnknownNameError
from . import store
from .renames import Renames
from .store import Link

if TYPE_CHECKING:
    from ..hierarchy import Hierarchy
    from ..model import Frame, FrameRelation, Model, SemanticType

_M = TypeVar("_M", bound="Model")

BUNDLED = Path(__file__).parent / "data" / "framenet-1.7.jsonl.gz"


class Lexicon:
    """Frames, their relations and semantic types, and the word forms of their lexical units."""

    _path: str
    _stored: store.Stored

    def __init__(
        self,
        frames: Iterable[Frame],
        relations: Iterable[FrameRelation] = (),
        semantic_types: Iterable[SemanticType] = (),
        forms: Mapping[str, Iterable[str]] | None = None,
        name: str = "lexicon",
        renames: Renames | None = None,
    ) -> None:
        self.name = name
        self._frames: dict[str, Frame | bytes] = {}
        for frame in frames:
            if frame.name in self._frames:
                raise FramekitError(f"{name} has two frames named {frame.name!r}")
            self._frames[frame.name] = frame
        self.relations = tuple(relations)
        self.semantic_types = tuple(semantic_types)
        self.forms = {unit: tuple(words) for unit, words in (forms or {}).items()}
        self.renames = renames or Renames({}, {})
        self.links = tuple(Link(r.type, r.parent, r.child, r.roles) for r in self.relations)
        for link in self.links:
            for end in (link.parent, link.child):
                if end not in self:
                    raise UnknownNameError(
                        f"{name}: the {link.type} relation from {link.parent} to {link.child} "
                        f"names a frame that is not there: {end}"
                    )

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Lexicon:
        """Open what `save` wrote. Each part is parsed when it is first used."""
        lexicon = cls.__new__(cls)
        lexicon._path = str(path)
        lexicon._stored = store.load(Path(path))
        lexicon.name = lexicon._stored.name
        lexicon._frames = dict(lexicon._stored.frames)
        return lexicon

    def __contains__(self, name: object) -> bool:
        return name in self._frames

    def __len__(self) -> int:
        return len(self._frames)

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {len(self)} frames>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The frames' names."""
        return tuple(self._frames)

    def frame(self, name: str) -> Frame:
        """Return one frame. A name that is not there gets an error with suggestions."""
        frame = self._frames.get(name)
        if frame is None:
            raise self.unknown(name)
        if isinstance(frame, bytes):
            from ..model import Frame

            [frame] = self._parsed(Frame, b"[%b]" % frame)
            self._frames[name] = frame
        return frame

    def frames(self, word: str | None = None) -> tuple[Frame, ...]:
        """Return all frames, or those that a lexical unit ("buy.v") or its lemma ("buy") evokes."""
        frames = tuple(map(self.frame, self.names))
        if word is None:
            return frames
        wanted = word.casefold()
        return tuple(
            frame
            for frame in frames
            if any(wanted in _spellings(unit.name) for unit in frame.lexical_units)
        )

    def unknown(self, name: str) -> UnknownNameError:
        """Build the error for a name that is no frame's: gives its new name, or the nearest."""
        if current := self.current_name(name):
            return UnknownNameError(f"unknown frame {name!r}; it was renamed to {current}")
        return UnknownNameError.among("frame", name, self.names)

    @cached_property
    def relations(self) -> tuple[FrameRelation, ...]:
        """The relations between frames, with their role mappings."""
        from ..model import FrameRelation

        return self._parsed(FrameRelation, self._stored.relations)

    @cached_property
    def links(self) -> tuple[Link, ...]:
        """The relations as plain tuples, which are much quicker to load."""
        with self._undamaged():
            return tuple(
                Link(row["type"], row["parent"], row["child"], tuple(map(tuple, row["roles"])))
                for row in json.loads(self._stored.relations)
            )

    @cached_property
    def semantic_types(self) -> tuple[SemanticType, ...]:
        """The categories that frames, roles and lexical units name."""
        from ..model import SemanticType

        return self._parsed(SemanticType, self._stored.semantic_types)

    @cached_property
    def forms(self) -> Mapping[str, tuple[str, ...]]:
        """The attested or irregular word forms of each "lemma.pos"."""
        with self._undamaged():
            return {unit: tuple(words) for unit, words in json.loads(self._stored.forms).items()}

    @cached_property
    def renames(self) -> Renames:
        """The former names of frames and roles."""
        with self._undamaged():
            return Renames(*json.loads(self._stored.renames))

    @cached_property
    def hierarchy(self) -> Hierarchy:
        """The graph of relations, and what one frame implies about another."""
        from ..hierarchy import Hierarchy

        return Hierarchy(self)

    def current_name(self, frame: str, *, former: bool = False) -> str | None:
        """Return a frame's name in this lexicon, given that or a former one; else `None`.

        A name can pass to another frame, as Quantity did. `former` takes its older meaning.
        """
        if frame in self and not former:
            return frame
        return self.renames.frames.get(frame, frame if frame in self else None)

    def current_role(self, frame: str, role: str, *, former: bool = False) -> str | None:
        """Return a role's name in this lexicon, or `None`. Either name may be a former one."""
        name = self.current_name(frame, former=former)
        if name is None:
            return None
        exists = any(element.name == role for element in self.frame(name).elements)
        if exists and not former:
            return role
        return self.renames.roles.get(name, {}).get(role, role if exists else None)

    def uses_former_names(self, frames: Iterable[str]) -> bool:
        """Say whether some frame names come from an earlier release, as any renamed one shows."""
        return any(name not in self and name in self.renames.frames for name in frames)

    def with_renames(self, path: str | PathLike[str]) -> Lexicon:
        """Return a copy that also knows the former names in a file, as `Old -> New` lines."""
        from .renames import extended

        return self.replace(renames=extended(self, path))

    def replace(
        self,
        *,
        frames: Iterable[Frame] | None = None,
        relations: Iterable[FrameRelation] | None = None,
        forms: Mapping[str, Iterable[str]] | None = None,
        name: str | None = None,
        renames: Renames | None = None,
    ) -> Lexicon:
        """Return a copy with some parts changed."""
        return Lexicon(
            self.frames() if frames is None else frames,
            self.relations if relations is None else relations,
            self.semantic_types,
            self.forms if forms is None else forms,
            name or self.name,
            renames or self.renames,
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole lexicon to one compressed file, for `load` or `framenet`."""
        from ..files import atomic

        stored = store.Stored(
            self.name,
            _json_list(self.relations),
            _json_list(self.semantic_types),
            json.dumps(self.forms, separators=(",", ":")).encode(),
            json.dumps(self.renames).encode(),
            {frame.name: frame.model_dump_json().encode() for frame in self.frames()},
        )
        content = store.dump(stored)
        with atomic(path) as stream:
            # `atomic` compresses by the name's ending, and this file always is compressed.
            packs = str(path).lower().endswith(".gz")
            stream.write(content if packs else gzip.compress(content, mtime=0))

    def export(self, folder: str | PathLike[str]) -> None:
        """Write the lexicon as FrameNet's XML, which NLTK and `framenet` can open."""
        from ..files import atomic_folder
        from .release import refuse_official
        from .writing import write_release

        refuse_official(Path(folder))
        with atomic_folder(folder) as work:
            write_release(self, work)

    def _parsed(self, model: type[_M], line: bytes) -> tuple[_M, ...]:
        with self._undamaged():
            return tuple(map(model.model_validate, json.loads(line)))

    @contextmanager
    def _undamaged(self) -> Iterator[None]:
        try:
            yield
        except store.DAMAGE as error:
            raise FormatError("the saved lexicon is damaged", self._path) from error


def _json_list(models: Iterable[Model]) -> bytes:
    return f"[{','.join(model.model_dump_json() for model in models)}]".encode()


def _spellings(unit: str) -> tuple[str, str]:
    return unit.casefold(), unit.rpartition(".")[0].casefold()


@cache
def _bundled() -> Lexicon:
    return Lexicon.load(BUNDLED)


def framenet(path: str | PathLike[str] | None = None) -> Lexicon:
    """Return FrameNet 1.7's bundled structure, or the lexicon in a folder, zip or saved file.

    >>> framenet().frame("Killing").elements[0].name
    'Killer'
    """
    if path is None:
        return _bundled()
    from .reading import read_lexicon

    return read_lexicon(Path(path).expanduser())
