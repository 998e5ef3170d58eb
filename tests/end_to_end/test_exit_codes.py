"""Each row of the exit-code table, through `git commit` and `pre-commit run --all-files`."""

import pytest

from end_to_end.hooked import CHECKS
from end_to_end.samples import (
    CRITICAL,
    DRIFT,
    DUPLICATE,
    LOCAL_COPY,
    OFFLINE,
    UNREADABLE,
    WARNING,
)

ADVICE = "advisory[vocabulary-drift]"
DUPLICATED = "warning[duplicate-entry]"
WARNED = "warning[broken-link]"
BLOCKED = "critical[vague-requirement]"
ON_WARNING = ["--fail-on", "warning"]


def settings(line):
    return {".univocal.toml": f"{line}\n{LOCAL_COPY}"}


# name: the edit, the hook, its args, its exit code, and what it says
ROWS = {
    "drift": (DRIFT, "drift", [], 0, ADVICE),
    "drift, harshest flags": (DRIFT, "drift", [*ON_WARNING, "--strict"], 0, ADVICE),
    "drift, harshest settings": (
        DRIFT | settings('fail-on = "warning"\nstrict = true'),
        *("drift", [], 0, ADVICE),
    ),
    "duplicate": (DUPLICATE, "vocab", [], 0, DUPLICATED),
    "duplicate, fail on warning": (DUPLICATE, "vocab", ON_WARNING, 1, DUPLICATED),
    "audit warning": (WARNING, "audit", [], 0, WARNED),
    "audit warning, fail on warning": (WARNING, "audit", ON_WARNING, 1, WARNED),
    "critical": (CRITICAL, "audit", [], 1, BLOCKED),
    "critical, fail on never": (CRITICAL, "audit", ["--fail-on", "never"], 0, BLOCKED),
    "offline": (OFFLINE, "vocab", [], 0, "vocab: NOT CHECKED: "),
    "offline, strict": (OFFLINE, "vocab", ["--strict"], 2, "vocab: NOT CHECKED: "),
    "unreadable KB file": ({"kb/notes.md": UNREADABLE}, "audit", [], 2, "kb/notes.md"),
    "configured KB is missing": (WARNING | settings('kb = "handbook"'), "audit", [], 2, "handbook"),
    "wrong usage": (WARNING, "audit", ["--fail-on", "typos"], 2, "invalid choice: 'typos'"),
    "wrong settings": (WARNING | settings("strcit = true"), "audit", [], 2, "mean 'strict'"),
}


@pytest.mark.parametrize(("edit", "check", "args", "code", "words"), ROWS.values(), ids=ROWS)
def test_row(project, edit, check, args, code, words):
    project.configure(**{check: args}).stage(edit)
    for attempt in (project.try_commit(), project.all_files()):
        assert attempt.hook(check).code == code, attempt.text
        assert words in attempt.hook(check).said
        assert (attempt.code == 0) == (code == 0), attempt.text


@pytest.mark.parametrize(
    "vale", [{}, {".vale.ini": "Packages = Microsoft\n"}], ids=["no Vale config", "other upstream"]
)
def test_nothing_to_check_passes_in_silence_even_when_strict(unborn, vale):
    unborn.configure(**{check: ["--strict"] for check in CHECKS})
    unborn.stage({"README.md": "# Orchard\n\nThe pump should be fast.\n"} | vale)
    for attempt in (unborn.try_commit(), unborn.all_files()):
        assert [attempt.hook(check) for check in CHECKS] == [(0, "")] * 3
        assert attempt.code == 0
