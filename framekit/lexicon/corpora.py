"""The user's own copies of corpora, which NLTK downloads and keeps."""

import logging
import os
import sys
from pathlib import Path

from ..errors import FramekitError, UnknownNameError

logger = logging.getLogger(__name__)

PACKAGES = {
    "framenet": "framenet_v17",
    "framenet-1.5": "framenet_v15",
    "wordnet": "wordnet",
    "rte": "rte",
}


def find_corpus(name: str) -> Path | None:
    """Return the folder or zip of `framenet`, `framenet-1.5`, `wordnet` or `rte`, if installed."""
    if name not in PACKAGES:
        raise UnknownNameError.among("corpus", name, PACKAGES)
    places = (
        folder / "corpora" / f"{PACKAGES[name]}{suffix}"
        for folder in _data_folders()
        for suffix in ("", ".zip")
    )
    return next(filter(os.path.exists, places), None)


def require_corpus(name: str) -> Path:
    """Return an installed corpus, or raise an error that says how to install it."""
    if path := find_corpus(name):
        return path
    raise FramekitError(f"{name} is not installed; run: framekit data install {name}")


def install_corpus(name: str) -> Path:
    """Download a corpus through NLTK, unless it is there already, and return where it is."""
    if path := find_corpus(name):
        return path
    import nltk

    logger.info("downloading %s through NLTK", PACKAGES[name])
    # NLTK passes over a folder that NLTK_DATA names if it does not exist yet.
    folder = _data_folders()[0]
    try:
        nltk.download(PACKAGES[name], download_dir=str(folder), quiet=True, raise_on_error=True)
    except ValueError as error:
        raise FramekitError(f"could not download {name}: {error}") from error
    return require_corpus(name)


def _data_folders() -> list[Path]:
    """List where NLTK looks. Importing it to ask would take ten times as long as a look-up."""
    named = filter(None, os.environ.get("NLTK_DATA", "").split(os.pathsep))
    bases = [
        Path.home(),
        *(Path(sys.prefix, part) for part in ("", "share", "lib")),
        *map(Path, filter(None, [os.environ.get("APPDATA")])),
        *(Path(top, part) for part in ("share", "lib") for top in ("/usr", "/usr/local")),
    ]
    return [Path(folder).expanduser() for folder in named] + [base / "nltk_data" for base in bases]
