"""An annotation project in one SQLite file: documents, scores and a log of decisions."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from os import PathLike, fspath
from pathlib import Path
from typing import Literal, NamedTuple, Self

import numpy as np

from ...errors import FormatError, UnknownNameError
from ...model import Document, FrameInstance, Span
from ..loop import Loop, Scores
from ..mentions import Mention, with_clusters

VERSION = 1
_APPLICATION = int.from_bytes(b"fkco")
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {VERSION};
    CREATE TABLE project (ranker TEXT NOT NULL);
    CREATE TABLE documents (number INTEGER PRIMARY KEY, json TEXT NOT NULL);
    CREATE TABLE topics (number INTEGER PRIMARY KEY, scores BLOB NOT NULL);
    CREATE TABLE mentions (
        topic INTEGER, document INTEGER, instance INTEGER, start INTEGER, stop INTEGER, json TEXT);
    CREATE TABLE annotators (name TEXT PRIMARY KEY, revision INTEGER NOT NULL);
    CREATE TABLE decisions (
        id INTEGER PRIMARY KEY, annotator TEXT, topic INTEGER, target INTEGER, action TEXT,
        members TEXT, automatic INTEGER, undone INTEGER DEFAULT 0,
        time TEXT DEFAULT CURRENT_TIMESTAMP);
    CREATE INDEX in_order ON decisions (annotator, undone);
    CREATE INDEX by_topic ON decisions (annotator, undone, topic)
"""

Action = Literal["same", "different", "new", "merge", "split"]


class State(NamedTuple):
    """An annotator's clusters in a topic, and the members already turned down for its target."""

    topic: int
    loop: Loop
    rejected: list[int]


class Store:
    """The file. Clusters are never stored: they are replayed from the log, so undo is exact."""

    def __init__(self, path: str | PathLike[str], *, create: bool = False) -> None:
        self.name = fspath(path)
        if not create:
            Path(path).stat()
        with self._faults():
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._db.execute("PRAGMA synchronous = FULL")
            self.empty = not self._one("SELECT count(*) FROM sqlite_master")
            ours = self._one("PRAGMA application_id") == _APPLICATION
        if not ours and not (self.empty and create):
            raise FormatError("not an annotation project", self.name)
        if self._one("PRAGMA user_version") > VERSION:
            raise FormatError("written by a newer framekit; upgrade it", self.name)
        self.scores = lru_cache(2)(self._scores)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise FormatError(f"cannot use the annotation project: {error}", self.name) from error

    def _one(self, query: str, *values: object) -> int:
        row = self._db.execute(query, values).fetchone()
        return int(row[0]) if row else 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Shut out other writers. What the block wrote is on disk when it ends, or none of it."""
        with self._faults(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def fill(
        self,
        documents: Sequence[Document],
        topics: Iterable[tuple[Sequence[Mention], Scores]],
        ranker: str,
    ) -> None:
        """Write a new project."""
        with self._faults():
            self._db.execute("PRAGMA journal_mode = WAL")  # one sync for a decision, not four
        with self.transaction():
            for statement in _SCHEMA.split(";"):
                self._db.execute(statement)
            self._db.execute("INSERT INTO project VALUES (?)", (ranker,))
            texts = (document.model_dump_json() for document in with_clusters(documents, {}))
            self._db.executemany("INSERT INTO documents VALUES (?, ?)", enumerate(texts))
            for number, (mentions, scores) in enumerate(topics):
                matrix = scores.astype("<f4").tobytes()
                self._db.execute("INSERT INTO topics VALUES (?, ?)", (number, matrix))
                rows = (
                    (
                        number,
                        *m.place,
                        m.sentence.start,
                        m.sentence.end,
                        m.instance.model_dump_json(),
                    )
                    for m in mentions
                )
                self._db.executemany("INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?)", rows)
        self.empty = False

    @property
    def ranker(self) -> str:
        """The name of the ranker that gave the scores."""
        return str(self._db.execute("SELECT ranker FROM project").fetchone()[0])

    @cached_property
    def documents(self) -> list[Document]:
        """The documents as they were given, without clusters."""
        rows = self._db.execute("SELECT json FROM documents ORDER BY number")
        return [Document.model_validate_json(text) for (text,) in rows]

    @cached_property
    def topics(self) -> list[list[Mention]]:
        """Each topic's mentions in order, with the frames and roles to show."""
        topics: dict[int, list[Mention]] = {}
        rows = self._db.execute("SELECT * FROM mentions ORDER BY rowid")
        for topic, number, index, start, end, text in rows:
            instance, sentence = FrameInstance.model_validate_json(text), Span(start=start, end=end)
            mention = Mention(self.documents[number], instance, sentence, (number, index))
            topics.setdefault(topic, []).append(mention)
        return list(topics.values())

    def _scores(self, topic: int) -> Scores:
        row = self._db.execute("SELECT scores FROM topics WHERE number = ?", (topic,)).fetchone()
        return np.frombuffer(row[0], "<f4").reshape(len(self.topics[topic]), -1)

    def annotators(self) -> list[str]:
        """Name those who have decided something."""
        query = "SELECT DISTINCT annotator FROM decisions WHERE NOT undone AND NOT automatic"
        return sorted(name for (name,) in self._db.execute(query))

    def revision(self, annotator: str) -> int:
        """Count an annotator's changes, undoing included."""
        return self._one("SELECT revision FROM annotators WHERE name = ?", annotator)

    def _revise(self, annotator: str) -> None:
        self._db.execute(
            "INSERT INTO annotators VALUES (?, 1) "
            "ON CONFLICT (name) DO UPDATE SET revision = revision + 1",
            (annotator,),
        )

    def record(
        self,
        annotator: str,
        state: State,
        action: Action,
        members: Sequence[int] = (),
        automatic: bool = False,
    ) -> None:
        """Log a decision, and apply it to the state."""
        self._db.execute(
            "INSERT INTO decisions (annotator, topic, target, action, members, automatic) "
            "VALUES (?, ?, ?, ?, ?, ?)",
            (annotator, state.topic, state.loop.target, action, json.dumps(members), automatic),
        )
        self._revise(annotator)
        _apply(state, action, members)

    def undo(self, annotator: str) -> None:
        """Strike out the last decision that the annotator made, and what followed from it."""
        live = "annotator = ? AND undone = 0"
        query = f"SELECT id FROM decisions WHERE {live} AND NOT automatic ORDER BY id DESC LIMIT 1"
        if last := self._one(query, annotator):
            change = f"UPDATE decisions SET undone = 1 WHERE {live} AND id >= ?"
            self._db.execute(change, (annotator, last))
            self._revise(annotator)

    def latest_topic(self, annotator: str) -> int:
        """Return the furthest topic in which the annotator has a decision, or the first."""
        query = "SELECT topic FROM decisions WHERE annotator = ? AND undone = 0"
        return self._one(f"{query} ORDER BY topic DESC LIMIT 1", annotator)

    def state(self, annotator: str, topic: int) -> State:
        """Replay an annotator's decisions in a topic."""
        state = State(topic, Loop(len(self.topics[topic])), [])
        rows = self._db.execute(
            "SELECT action, members FROM decisions "
            "WHERE annotator = ? AND undone = 0 AND topic = ? ORDER BY id",
            (annotator, topic),
        )
        for action, members in rows:
            _apply(state, action, json.loads(members))
        return state

    def export(self, annotator: str | None = None) -> list[Document]:
        """Return the documents with an annotator's clusters. Undecided mentions have none."""
        known = self.annotators()
        if annotator is None and len(known) != 1:
            choice = f"name one of {', '.join(known)}" if known else "nobody has annotated yet"
            raise FormatError(f"whose clusters? {choice}", self.name)
        annotator = known[0] if annotator is None else annotator
        if not self.revision(annotator):
            raise UnknownNameError.among("annotator", annotator, known)
        numbers: dict[tuple[int, int], int] = {}
        clusters = {}
        for topic, mentions in enumerate(self.topics):
            loop = self.state(annotator, topic).loop
            for mention, label in zip(mentions, loop.labels[: loop.target].tolist(), strict=False):
                clusters[mention.place] = f"e{numbers.setdefault((topic, label), len(numbers) + 1)}"
        return with_clusters(self.documents, clusters)


def _apply(state: State, action: Action, members: Sequence[int]) -> None:
    if action == "different":
        state.rejected.extend(members)
    elif action == "merge":
        state.loop.merge(members)
    elif action == "split":
        state.loop.split(members)
    else:
        state.loop.settle(members[0] if action == "same" else None)
        state.rejected.clear()
