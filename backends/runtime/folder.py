"""The manifest of a trained folder, which `--backend FOLDER` loads."""

from os import PathLike
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from framekit.backends import MANIFEST, read_manifest
from framekit.errors import FormatError
from framekit.model import Model


class Manifest(Model):
    """Subclasses give both fields a default, and add what their backend needs."""

    backend: str
    version: int

    def save(self, folder: Path) -> None:
        """Write the manifest into a folder."""
        (folder / MANIFEST).write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")


_M = TypeVar("_M", bound=Manifest)


def load_manifest(kind: type[_M], folder: str | PathLike[str]) -> _M:
    """Read a folder's manifest, refusing another backend's or a later release's."""
    found, place = read_manifest(Path(folder)), str(Path(folder, MANIFEST))
    backend, version = (kind.model_fields[name].default for name in ("backend", "version"))
    if found["backend"] != backend:
        raise FormatError(f"this is a model for {found['backend']}, not {backend}", place)
    if found.get("version") != version:
        cause = (
            f"model format {found.get('version')}, but this framekit reads {version}; upgrade it"
        )
        raise FormatError(cause, place)
    try:
        return kind.model_validate(found)
    except ValidationError as error:
        fault = error.errors()[0]
        raise FormatError(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}", place) from None
