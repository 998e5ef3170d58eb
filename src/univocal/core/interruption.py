"""Putting off Ctrl-C and its kin until a step is both done and told."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_STOPPING = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")


@contextmanager
def held_signals(names: tuple[str, ...] = _STOPPING) -> Iterator[list[int]]:
    """The signals that have asked the run to stop so far. Stopping is up to the caller."""
    received: list[int] = []
    with ExitStack() as restore:
        for kind in signal.Signals:
            if kind.name in names and signal.getsignal(kind) != signal.SIG_IGN:
                before = signal.signal(kind, lambda number, _: received.append(number))
                restore.callback(signal.signal, kind, before)
        yield received
