"""One job: read files, parse them in batches, and write one output."""

import json
import logging
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.metadata import version
from os import PathLike, fspath
from pathlib import Path

from tqdm import tqdm

from .. import files, plugins
from ..backends import BackendLike, files_named
from ..errors import BackendError, FormatError, FramekitError
from ..files.format import format_named
from ..inputs import name_of
from ..model import Item
from ..parsing import Given
from .batches import Batch, Result, Task, cut, decode
from .cluster import run_on_ray
from .journal import Journal, journal_of, open_journal
from .local import run_locally

_Path = str | PathLike[str]

MOST_FAILURES_IN_A_ROW = 50
"""After so many, the fault is the backend's and not the records', and the job stops."""


@dataclass
class Report:
    """What a job did. `resumed` items are among the `parsed` ones, and `bad` ones are not.

    `output` is where the results are, or `None` if every record was bad.
    """

    parsed: int = 0
    resumed: int = 0
    bad: int = 0
    output: str | None = None

    def __str__(self) -> str:
        done = f"wrote {self.parsed} item(s) to {self.output}" if self.output else "wrote nothing"
        resumed = f", {self.resumed} of them from the earlier run" if self.resumed else ""
        return done + resumed + (f"; left out {self.bad} bad record(s)" if self.bad else "")


def parse_corpus(
    inputs: _Path | Iterable[_Path],
    output: _Path,
    backend: BackendLike | None = None,
    *,
    options: Mapping[str, object] | None = None,
    given: Given | None = None,
    resume: bool = False,
    workers: int | None = None,
    ray: str | None = None,
    batch_size: int = 32,
    input_format: str | None = None,
    output_format: str | None = None,
    column: str | None = None,
    id_column: str | None = None,
    split: str | None = None,
    on_error: Callable[[FramekitError], object] | None = None,
    progress: bool = False,
) -> Report:
    """Parse files or folders into one output, in order and in flat memory.

    A bad record stops the job, unless `on_error` is given: that is then told of each, and the job
    goes on. Results with records missing never replace a file; they go to `NAME.partial.EXT`.
    `options` are the backend's.
    """
    paths = [inputs] if isinstance(inputs, str | PathLike) else list(inputs)
    if batch_size < 1 or (workers is not None and workers < 1):
        raise FramekitError("the batch size and the number of workers must be at least 1")
    if ray and workers:
        raise FramekitError("a Ray cluster uses all of its cores; drop --workers")
    path = Path(output)
    streamed = output == "-" or (path.exists() and not path.is_file() and not path.is_dir())
    if streamed and resume:
        raise FramekitError("--resume needs a file to write to; name one with -o")
    # A wrong output is an error now, not hours later.
    target = files.output_format(output, output_format)
    if not format_named(target).write_folder and path.is_dir():
        raise FormatError("is a folder; name a file to write", fspath(output))
    job = _Job(on_error)
    reject = None if on_error is None else job.reject
    readers = [
        files.read(
            one, input_format, column=column, id_column=id_column, split=split, on_error=reject
        )
        for one in paths
    ]
    task = Task(backend, options or {}, given, native=target == "jsonl")
    worker = task.load()

    def run(batches: Iterator[Batch]) -> Iterator[Result]:
        if ray is None:
            return job.counted(run_locally(task, worker, batches, workers))
        return job.counted(run_on_ray(task, batches, ray))

    batches = cut(job.named(paths, readers), batch_size)
    report = job.report
    pause = 0.2 if sys.stderr.isatty() else 30  # a log file gets a count now and then
    bar = tqdm(unit=" items", disable=not progress, delay=pause, mininterval=pause, maxinterval=60)
    with _said_once(), bar:
        job.advance = bar.update
        if streamed:
            report.output = fspath(output)
            _write((result.data for result in run(batches)), output, target)
            return report
        with open_journal(journal_of(path), _settings(task), resume) as journal:
            for result in run(job.unfinished(batches, journal)):
                journal.add(result)
            bar.close()
            journal.keep = resume and report.bad > 0
            if report.parsed or not report.bad:
                report.output = fspath(_partial(path) if report.bad and path.exists() else output)
                _write(journal.results(job.batches), report.output, target)
    return report


@dataclass
class _Job:
    """The bookkeeping of a job, as stages that items, batches and results pass through."""

    on_error: Callable[[FramekitError], object] | None
    advance: Callable[[int], object] = int
    report: Report = field(default_factory=Report)
    batches: int = 0

    def reject(self, error: FramekitError) -> None:
        if self.on_error is None:
            raise error
        self.report.bad += 1
        self.on_error(error)

    def named(
        self, paths: Iterable[_Path], readers: Iterable[Iterator[Item]]
    ) -> Iterator[tuple[str, Item]]:
        for path, reader in zip(paths, readers, strict=True):
            try:
                for number, item in enumerate(reader, 1):
                    yield f"{fspath(path)}: item {name_of(item, number)}", item
            except FormatError as error:
                self.reject(error)

    def unfinished(self, batches: Iterable[Batch], journal: Journal) -> Iterator[Batch]:
        for batch in batches:
            self.batches += 1
            if journal.has(batch):
                self.report.resumed += len(batch.names)
                self.report.parsed += len(batch.names)
                self.advance(len(batch.names))
            else:
                yield batch

    def counted(self, results: Iterable[Result]) -> Iterator[Result]:
        streak = 0
        for result in results:
            streak = 0 if result.size else streak + len(result.failures)
            if streak >= MOST_FAILURES_IN_A_ROW:
                raise BackendError(f"{streak} items failed in a row, last {result.failures[-1]}")
            for failure in result.failures:
                self.reject(BackendError(failure))
            self.report.parsed += result.size
            self.advance(result.size + len(result.failures))
            yield result


@contextmanager
def _said_once() -> Iterator[None]:
    """Let each of the parser's remarks through once a job, rather than once a batch."""
    times: Counter[str] = Counter()

    def is_new(record: logging.LogRecord) -> bool:
        times[record.msg] += 1
        return times[record.msg] == 1

    logger = logging.getLogger("framekit.parsing")
    logger.addFilter(is_new)
    try:
        yield
    finally:
        logger.removeFilter(is_new)


def _write(results: Iterable[bytes], output: _Path, format: str) -> None:
    if format == "jsonl":
        with files.atomic(output) as stream:
            for lines in results:
                stream.write(lines)
    else:
        files.write((item for data in results for item in decode(data)), output, format)


def _partial(path: Path) -> Path:
    stem, dot, endings = path.absolute().name.partition(".")
    return path.parent / f"{stem}.partial{dot}{endings}"


def _settings(task: Task) -> str:
    """Describe all that decides a batch's result, apart from its input."""
    values = {"backend": task.backend, "given": task.given, "jsonl": task.native, **task.options}
    described = {
        key: _described(value) + (_stamp(value) if key in ("backend", "model", "lexicon") else "")
        for key, value in values.items()
        if value is not None
    }
    return json.dumps({"framekit": version("framekit"), **described}, sort_keys=True)


def _described(value: object) -> str:
    if isinstance(value, str | PathLike | int | float):
        return str(value)
    return str(getattr(value, "__qualname__", type(value).__qualname__))


def _stamp(value: object) -> str:
    """Tell a model from one that was trained again in the same place."""
    if not isinstance(value, str | PathLike) or value in plugins.registered("backend"):
        return ""
    times = [(path.name, time) for path, time in files_named(value) if path.is_file()]
    return f" (version {sha256(repr(times).encode()).hexdigest()[:8]})" if times else ""
