"""The commands that record a decision, written so that a shell reads them back."""

import shlex


def command(name: str, *terms: str) -> str:
    end_of_flags = ["--"] if any(term.startswith("-") for term in terms) else []
    return shlex.join(["univocal", name, *end_of_flags, *terms])
