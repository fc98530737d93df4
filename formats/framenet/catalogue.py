"""The ids that FrameNet's XML gives to everything, made up where a lexicon has none."""

from collections.abc import Iterable
from functools import cached_property
from itertools import count

from framekit.lexicon import Lexicon
from framekit.lexicon.numbering import FIRST_NEW_ID
from framekit.model import Frame, FrameElement, FrameInstance

_LARGEST = 2**31 - 1
_LAST_RESERVED = 2_000_000_000


def is_id(text: str | None) -> bool:
    """Say whether the schemas take this as an id."""
    if not (text and text.isascii() and text.isdecimal()):
        return False
    return len(text) <= 10 and int(text) <= _LARGEST


class Catalogue:
    """Looks up the ids of frames, roles and lexical units, and notes the names that are new."""

    def __init__(self, lexicon: Lexicon, first_id: int = FIRST_NEW_ID) -> None:
        self._lexicon = lexicon
        self._ids = count(first_id)
        self._extended: dict[str, Frame] = {}
        self._units: dict[tuple[str, str], str] = {}

    def new_id(self) -> str:
        """Return an id that has not been given out."""
        return str(next(self._ids))

    def reserve(self, ids: Iterable[str | None]) -> None:
        """Keep new ids clear of those that framekit gave out in an earlier run."""
        taken = (int(id) for id in ids if id and is_id(id))
        last = max((id for id in taken if id < _LAST_RESERVED), default=0)
        self._ids = count(max(next(self._ids), last + 1))

    def adopt(self, instance: FrameInstance) -> None:
        """Note a frame that was read with an id of its own, if the lexicon has no such frame."""
        name, old = instance.frame, instance.framenet
        if name is None or name in self._lexicon or old is None or old.frame != name:
            return
        if old.frame_id and is_id(old.frame_id) and int(old.frame_id) not in self._frame_ids:
            self._extended.setdefault(name, Frame(name=name, id=int(old.frame_id)))
            for argument in instance.arguments:
                self.role_id(name, argument.role)

    @cached_property
    def _frame_ids(self) -> set[int | None]:
        return {frame.id for frame in self._lexicon.frames()}

    def frame_id(self, frame: str) -> str:
        """Return a frame's id."""
        return str(self._frame(frame).id)

    def role_id(self, frame: str, role: str) -> str:
        """Return a role's id."""
        found = self._frame(frame)
        for element in found.elements:
            if element.name == role:
                return str(element.id)
        added = FrameElement(name=role, id=next(self._ids))
        self._extended[frame] = found.replace(elements=(*found.elements, added))
        return str(added.id)

    def unit_id(self, frame: str, unit: str) -> str:
        """Return a lexical unit's id. A new one needs no entry in the lexicon."""
        if (frame, unit) not in self._units:
            ids = (str(one.id) for one in self._frame(frame).lexical_units if one.name == unit)
            self._units[frame, unit] = next(ids, None) or self.new_id()
        return self._units[frame, unit]

    def lexicon(self) -> Lexicon:
        """Return the lexicon with the new frames and roles: the same object if there are none."""
        if not self._extended:
            return self._lexicon
        frames = {frame.name: frame for frame in self._lexicon.frames()} | self._extended
        return self._lexicon.replace(frames=frames.values())

    def _frame(self, name: str) -> Frame:
        if name not in self._extended and name not in self._lexicon:
            self._extended[name] = Frame(name=name, id=next(self._ids))
        return self._extended.get(name) or self._lexicon.frame(name)
