"""Running batches on the cores of this machine."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain, islice

from ..errors import BackendError
from .batches import Batch, Result, Task, Worker

PATIENCE = 2.0
"""For how many seconds a job runs in this process before workers are considered."""

ONE_THREAD = dict.fromkeys(
    ("FRAMEKIT_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"), "1"
)

_QUEUED_PER_WORKER = 4
_LONGEST_LOOK_AHEAD = 64


def run_locally(
    task: Task, worker: Worker, batches: Iterator[Batch], workers: int | None
) -> Iterator[Result]:
    """Give each batch's result in order. By default, only a long job starts worker processes."""
    if workers is not None:
        yield from map(worker, batches) if workers == 1 else _in_pool(task, batches, workers)
        return
    named = task.backend is None or isinstance(task.backend, str | os.PathLike)
    if named and getattr(worker.backend, "parallel", True):
        yield from map(worker, islice(batches, 1))  # this one also pays for warming up
        started, done = time.monotonic(), 0
        for batch in batches:
            yield worker(batch)
            done += 1
            if time.monotonic() - started >= PATIENCE:
                break
        else:
            return
        # Workers repay their start-up if twice as much work again is waiting, and some for each.
        cores = _cores()
        enough = max(min(2 * done, _LONGEST_LOOK_AHEAD), cores)
        ahead = list(islice(batches, enough))
        batches = chain(ahead, batches)
        if len(ahead) == enough and cores > 1:
            yield from _in_pool(task, batches, cores)
    yield from map(worker, batches)


def _cores() -> int:
    from loky import cpu_count

    limit = os.environ.get("FRAMEKIT_THREADS", "")
    return int(limit if limit.isdecimal() and int(limit) else cpu_count())


def _in_pool(task: Task, batches: Iterator[Batch], workers: int) -> Iterator[Result]:
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(
        workers, initializer=_start, initargs=(task, os.getpid()), env=ONE_THREAD
    )
    pending: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_work, batch))
            while pending and (pending[0].done() or len(pending) >= workers * _QUEUED_PER_WORKER):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor as error:
        raise BackendError(
            "a worker process died, perhaps for lack of memory; "
            "go on with --resume and fewer --workers"
        ) from error
    finally:
        pool.shutdown(kill_workers=bool(pending))


_loaded: list[Worker] = []
"""The backend of a worker process."""


def _start(task: Task, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C for all
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    _loaded.append(task.load())


def _die_with(parent: int) -> None:
    """Exit once the parent is gone, since a killed one cannot tell its workers to stop."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _work(batch: Batch) -> Result:
    return _loaded[0](batch)
