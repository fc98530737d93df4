"""A backend that logs its work and can be made to stall or die, for tests of jobs."""

import os
import signal
import time
from pathlib import Path

from framekit import FrameInstance, Span, Trigger


class Probe:
    """Marks each text's first word. It logs "pid node id" lines to `folder`/log.

    While `folder` has a file `stall` or `die` that holds a document's id, that happens there.
    While it has a file `hold`, every document stalls.
    """

    def __init__(self, folder: str) -> None:
        self.folder = Path(folder)

    def annotate(self, documents):
        return [self._one(document) for document in documents]

    def _asked(self, what, document):
        path = self.folder / what
        return path.exists() and path.read_text() == document.id

    def _one(self, document):
        with (self.folder / "log").open("a") as log:
            print(os.getpid(), os.environ.get("RAY_RAYLET_PID"), document.id, file=log)
        while self._asked("stall", document) or (self.folder / "hold").exists():
            time.sleep(0.05)
        if self._asked("die", document):
            (self.folder / "die").unlink()
            os.kill(os.getpid(), signal.SIGKILL)
        if "poison" in document.text:
            raise ValueError("cannot digest this")
        trigger = Trigger(spans=[Span(start=0, end=document.text.index(" "))])
        return document.replace(frames=[FrameInstance(frame="Motion", trigger=trigger)])
