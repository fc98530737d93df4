"""Running batches on Ray Data. Input and output stay with the driver, so no disk is shared."""

import logging
import os
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from importlib.metadata import packages_distributions
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name

from ..errors import BackendError, needs_extra
from .batches import Batch, Result, Task, Worker
from .local import ONE_THREAD

_BATCHES_PER_CORE = 64
"""The size of a round. The driver holds one round, and cores idle a little at the end of each."""

_RETRIES = 5


def run_on_ray(task: Task, batches: Iterator[Batch], address: str) -> Iterator[Result]:
    """Give each batch's result in order. Ray runs a batch again if its worker or node dies."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    with needs_extra("ray"):
        import ray

        if not ray.is_initialized():
            _knock(address)
        import ray.data

    packed, folder = _packed(task), str(Path.cwd())

    def parse(row: dict[str, bytes]) -> dict[str, bytes]:
        result = _worker(packed, folder)(ray.cloudpickle.loads(row["batch"]))
        return {"result": ray.cloudpickle.dumps(result)}

    with _connected(address):
        while work := list(islice(batches, _BATCHES_PER_CORE * _cores())):
            rows = [{"batch": ray.cloudpickle.dumps(batch)} for batch in work]
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
            context = dataset.context
            context.execution_options.preserve_order = True
            context.enable_progress_bars = context.print_on_execution_start = False
            try:
                results = dataset.map(parse, num_cpus=1, max_retries=_RETRIES)
                for part in results.iter_batches(batch_size=None, prefetch_batches=0):
                    yield from map(ray.cloudpickle.loads, part["result"])
            except ray.exceptions.RayError as error:
                cause = str(error).strip().splitlines()[-1]
                raise BackendError(f"the job failed on the Ray cluster: {cause}") from error


def _knock(address: str) -> None:
    """Fail at once where nothing listens, since Ray would keep trying for minutes."""
    host, _, port = address.removeprefix("ray://").rpartition(":")
    try:
        if host and port.isdecimal():
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
    except (OSError, OverflowError) as error:
        raise BackendError(f"cannot connect to Ray at {address}: {error}") from error


@contextmanager
def _connected(address: str) -> Iterator[None]:
    import ray

    with ExitStack() as stack:
        logger = logging.getLogger("ray.data")
        stack.callback(logger.setLevel, logger.level)
        logger.setLevel(logging.ERROR)
        if not ray.is_initialized():
            try:
                ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
            except (ConnectionError, ValueError, RuntimeError) as error:
                raise BackendError(f"cannot connect to Ray at {address}: {error}") from error
            stack.callback(ray.shutdown)
        yield


def _cores() -> int:
    import ray

    return max(1, int(ray.cluster_resources().get("CPU", 1)))


def _packed(task: Task) -> bytes:
    """Serialise a task, with the backend's own module where that is not an installed one."""
    from ray import cloudpickle

    backend = task.backend
    if isinstance(backend, str) and ":" in backend and not Path(backend).exists():
        backend = resolve_name(backend)
    module = sys.modules.get(getattr(backend, "__module__", ""))
    with ExitStack() as stack:
        if module and not isinstance(backend, os.PathLike) and not _installed(module.__name__):
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        try:
            return bytes(cloudpickle.dumps(replace(task, backend=backend)))
        except TypeError as error:
            cause = f"the backend cannot be sent to the cluster ({error}); give its name or class"
            raise BackendError(cause) from error


def _installed(module: str) -> bool:
    return module.partition(".")[0] in packages_distributions()


_loaded: dict[bytes, Worker] = {}
"""The backend of a Ray worker, which lives through many batches and rounds."""


def _worker(packed: bytes, folder: str) -> Worker:
    from ray import cloudpickle

    if packed not in _loaded:
        os.environ.update(ONE_THREAD)
        with suppress(OSError):  # relative paths work where the node has the driver's folder
            os.chdir(folder)
        _loaded.clear()
        _loaded[packed] = cloudpickle.loads(packed).load()
    return _loaded[packed]
