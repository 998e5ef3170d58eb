"""Running the command that the user named. Nothing else sends a request anywhere."""

from __future__ import annotations

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryFile
from threading import Thread
from typing import IO

from univocal.core.errors import UnivocalError
from univocal.core.wording import clipped, counted, quoted

_MOST_BYTES = 20_000_000
_SECONDS_BETWEEN_LOOKS = 0.1
# It reads a process group, and kills it if the pipe closes before a second line.
_GUARD = 'read group && { read released || kill -s KILL -- "-$group"; }'


def reply_of(command: str, request: str, timeout: int, signals: list[int]) -> bytes:
    """It ends the command as soon as `signals` holds one."""
    name, deadline = f"the command {quoted(command)}", time.monotonic() + timeout
    # Files, since a server that the command leaves running would keep a pipe open.
    with TemporaryFile() as out, TemporaryFile() as err, _guard() as watch:
        # In a group of its own, so that a timeout also ends what the shell started.
        process = subprocess.Popen(
            command, shell=True, stdin=PIPE, stdout=out, stderr=err, start_new_session=True
        )
        try:
            watch(process.pid)
            Thread(target=_feed, args=(process.stdin, request), daemon=True).start()
            while process.poll() is None:
                if signals:
                    raise UnivocalError(f"{name} was interrupted")
                if time.monotonic() > deadline:
                    late = f"gave no reply in {counted(timeout, 'second')}; raise --timeout"
                    raise UnivocalError(f"{name} {late}")
                if sum(os.fstat(file.fileno()).st_size for file in (out, err)) > _MOST_BYTES:
                    raise UnivocalError(f"{name} wrote over {_MOST_BYTES // 10**6} MB")
                time.sleep(_SECONDS_BETWEEN_LOOKS)
        finally:
            if process.returncode is None:
                _stop(process)
        reply, complaint = _written(out), _written(err)
    if process.returncode:
        said = clipped((complaint.strip() or reply)[-400:].decode(errors="replace"), 400)
        raise UnivocalError(f"{name} exited with {process.returncode}{said and ': '}{said}")
    return reply


@contextmanager
def _guard() -> Iterator[Callable[[int], object]]:
    """Ends a process group if we die first. No signal handler could do so after SIGKILL."""
    if os.name != "posix":
        yield lambda _: None
        return
    with subprocess.Popen(
        _GUARD, shell=True, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
    ) as guard:
        assert guard.stdin
        pipe = guard.stdin.fileno()
        yield lambda group: os.write(pipe, b"%d\n" % group)
        with suppress(OSError):
            os.write(pipe, b"\n")


def _feed(pipe: IO[bytes], request: str) -> None:
    """The command may end without reading."""
    with suppress(OSError), pipe:
        pipe.write(request.encode(errors="replace"))


def _written(file: IO[bytes]) -> bytes:
    file.seek(0)
    return file.read()


def _stop(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if os.name == "posix":
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
    process.wait()
