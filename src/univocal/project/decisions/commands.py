"""The commands that record a decision, written so that a shell reads them back."""

import shlex


def command(name: str, *terms: str, root: str | None = None) -> str:
    end_of_flags = ["--"] if any(term.startswith("-") for term in terms) else []
    flags = [] if root is None else [f"--root={root}"]
    return shlex.join(["univocal", name, *flags, *end_of_flags, *terms])
