"""The `distinct` command."""

from argparse import Namespace

from univocal.cli.commands.record import record
from univocal.decisions.deciding import distinguish


def run(flags: Namespace) -> int:
    next_step = "Drift will not raise this pair again."
    terms = [flags.one, flags.other]
    return record(flags, terms, lambda known: distinguish(known, *terms), next_step)
