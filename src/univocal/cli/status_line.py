"""The line on a terminal that shows the progress of a long run."""

from __future__ import annotations

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from univocal.core.progress import Progress

QUIET_SECONDS = 2.0
_REFRESH_SECONDS = 0.2


@contextmanager
def showing(progress: Progress) -> Iterator[None]:
    if not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield
        return
    done = threading.Event()
    painter = threading.Thread(target=_paint, args=(progress, done), daemon=True)
    painter.start()
    try:
        yield
    finally:
        done.set()
        painter.join()


def _paint(progress: Progress, done: threading.Event) -> None:
    started, width = time.monotonic(), 0
    with suppress(OSError):  # The terminal may be gone.
        while not done.wait(_REFRESH_SECONDS if width else QUIET_SECONDS):
            line = f"univocal {progress} ({time.monotonic() - started:.0f} s)"
            width = max(width, len(line))
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
