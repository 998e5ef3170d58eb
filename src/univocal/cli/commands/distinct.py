"""The `distinct` command."""

from argparse import Namespace

from univocal.cli.recording import record
from univocal.decisions.deciding import distinguish


def run(flags: Namespace) -> int:
    next_step = "Drift will not raise this pair again."
    terms = [flags.one, flags.other]
    return record(flags.root, lambda known: distinguish(known, *terms), terms, next_step)
