"""The `distinct` command."""

from argparse import Namespace

from univocal.cli.commands.record import record
from univocal.project.decisions.deciding import distinguish


def run(flags: Namespace) -> int:
    next_step = "Drift will not raise this pair again."
    return record(flags, lambda known: distinguish(known, flags.one, flags.other), next_step)
