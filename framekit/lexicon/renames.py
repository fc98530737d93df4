"""Former names of frames and roles."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from ..errors import UnknownNameError

if TYPE_CHECKING:
    from .lexicon import Lexicon


class Renames(NamedTuple):
    """Former frame names to current ones, and under each current frame the same for its roles."""

    frames: Mapping[str, str]
    roles: Mapping[str, Mapping[str, str]]


def between(old: Lexicon, new: Lexicon) -> Renames:
    """Find what was renamed from one release to another, by the ids that stay the same."""
    by_id = {frame.id: frame for frame in new.frames() if frame.id is not None}
    frames: dict[str, str] = {}
    roles: dict[str, dict[str, str]] = {}
    for was in old.frames():
        if was.id is None or (now := by_id.get(was.id)) is None:
            continue
        if was.name != now.name:
            frames[was.name] = now.name
        names = {role.id: role.name for role in now.elements if role.id is not None}
        for role in was.elements:
            if role.id in names and names[role.id] != role.name:
                roles.setdefault(now.name, {})[role.name] = names[role.id]
    return Renames(frames, roles)


def extended(lexicon: Lexicon, path: str | PathLike[str]) -> Renames:
    """Add a file's `Old -> New` and `Frame.Old_role -> New_role` lines to a lexicon's renames."""
    from ..files import open_input

    frames = dict(lexicon.renames.frames)
    roles = {frame: dict(names) for frame, names in lexicon.renames.roles.items()}
    with open_input(path) as source:
        entries = []
        for number, line in source.lines():
            if entry := line.partition("#")[0].replace("→", "->").strip():
                old, _, new = (part.strip() for part in entry.partition("->"))
                if not old or not new:
                    raise source.error("expected Old -> New, or Frame.Old -> New", number)
                entries.append((number, old, new))
        # Frames go first, so that a role's line may use a former name that a later line gives.
        for number, old, new in sorted(entries, key=lambda entry: "." in entry[1]):
            frame, _, role = old.partition(".")
            try:
                if role:
                    name = lexicon.frame(
                        frame if frame in lexicon else frames.get(frame, frame)
                    ).name
                    roles.setdefault(name, {})[role] = _role(lexicon, name, new)
                else:
                    frames[old] = lexicon.frame(lexicon.current_name(new) or new).name
            except UnknownNameError as error:
                raise source.error(str(error), number) from error
    return Renames(frames, roles)


def _role(lexicon: Lexicon, frame: str, role: str) -> str:
    if name := lexicon.current_role(frame, role.rpartition(".")[2]):
        return name
    known = [element.name for element in lexicon.frame(frame).elements]
    raise UnknownNameError.among(f"role of {frame}", role, known)
