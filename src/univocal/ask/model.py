"""Running the command that the user named."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from subprocess import DEVNULL, PIPE, Popen
from tempfile import TemporaryFile
from threading import Thread
from typing import IO, Any

from univocal.core.errors import UnivocalError
from univocal.core.interruption import held_signals
from univocal.core.wording import clipped, counted, quoted

KEY = "UNIVOCAL_MODEL_KEY"
"""The variable with an endpoint's key, which nothing else gets."""
_MOST_BYTES = 20_000_000
# It reads a process group, and kills it if the pipe closes before a second line.
_GUARD = 'read group && { read released || kill -s KILL -- "-$group"; }'


def reply_of(command: str, request: str, timeout: int) -> bytes:
    name, deadline = f"the command {quoted(command)}", time.monotonic() + timeout
    # Files, since a server that the command leaves running would keep a pipe open.
    with (
        TemporaryFile() as out,
        TemporaryFile() as err,
        # By unwinding we also reap the command, which a container's first process may not.
        held_signals(("SIGTERM", "SIGHUP")) as signals,
        _running(command, out, err) as process,
    ):
        Thread(target=_feed, args=(process.stdin, request), daemon=True).start()
        while process.poll() is None and not signals:
            if time.monotonic() > deadline:
                limit = counted(timeout, "second")
                raise UnivocalError(f"{name} gave no reply in {limit}; raise --timeout")
            if sum(os.fstat(file.fileno()).st_size for file in (out, err)) > _MOST_BYTES:
                raise UnivocalError(f"{name} wrote over {_MOST_BYTES // 10**6} MB")
            time.sleep(0.1)
        out.seek(0)
        err.seek(0)
        reply, complaint = out.read(), err.read()
        if signals:
            sys.exit(128 + signals[-1])
    if process.returncode:
        said = clipped((complaint.strip() or reply)[-400:].decode(errors="replace"), 400)
        raise UnivocalError(f"{name} exited with {process.returncode}{said and ': '}{said}")
    return reply


@contextmanager
def _running(command: str, out: IO[bytes], err: IO[bytes]) -> Iterator[Popen[bytes]]:
    """After an error or our death, even by SIGKILL, a guard ends all that the command started."""
    shell: dict[str, Any] = {"shell": True, "stdin": PIPE, "start_new_session": True}
    with ExitStack() as stack:
        guard = None
        if os.name == "posix":
            started = Popen(_GUARD, bufsize=0, stdout=DEVNULL, stderr=DEVNULL, **shell)
            guard = stack.enter_context(started).stdin
        env = {name: value for name, value in os.environ.items() if name != KEY}
        process = Popen(command, stdout=out, stderr=err, env=env, **shell)
        stack.callback(process.wait)
        stack.callback(process.kill)
        if guard:
            guard.write(b"%d\n" % process.pid)
        yield process
        if guard:
            guard.write(b"\n")


def _feed(pipe: IO[bytes], request: str) -> None:
    """The command may end without reading."""
    with suppress(OSError), pipe:
        pipe.write(request.encode(errors="replace"))
