"""The entry point: runs a command, and turns every failure into a message and an exit code."""

import gc
import os
import sys
from contextlib import suppress
from importlib import import_module

from univocal.cli.arguments import parse_command, parse_hook
from univocal.cli.console import prepare_streams, tell
from univocal.core.errors import UnivocalError, describe
from univocal.engine.policy import NOT_CHECKED, PASSED

_INTERRUPTED = 130


def main(arguments: list[str] | None = None, hook: str = "") -> int:
    """`hook` names the check, when pre-commit starts it. With no arguments it ends the process."""
    given = sys.argv[1:] if arguments is None else arguments
    code = _run(given, hook)
    if not hook and given[:1] == ["agent-hook"]:
        code = min(code, 1)  # To an agent, 2 means "go on working". It shows 1 as a failed hook.
    if arguments is None:
        os._exit(code)  # Every write has been flushed, and freeing the rest only costs time.
    return code


def _run(arguments: list[str], hook: str) -> int:
    # A run builds many small objects and frees almost none, so collecting only costs time.
    gc.disable()
    prepare_streams()
    try:
        flags = parse_hook(hook, arguments) if hook else parse_command(arguments)
        # A command that gives no verdict returns nothing.
        return import_module(f"univocal.cli.commands.{flags.command}").run(flags) or PASSED
    except KeyboardInterrupt:
        return _INTERRUPTED
    except Exception as error:
        with suppress(UnivocalError):  # Then the exit code alone tells.
            tell(f"error: {describe(error)}")
        return NOT_CHECKED
    finally:
        # Resume without a pass over all that the run built.
        gc.freeze()
        gc.unfreeze()  # All of it is now in the oldest generation.
        gc.enable()
