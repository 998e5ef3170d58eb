"""The `prefer` command."""

from argparse import Namespace

from univocal.cli.record import record
from univocal.decisions.deciding import prefer


def run(flags: Namespace) -> int:
    next_step = "'univocal fix --diff' shows what follows from it."
    return record(flags, lambda decisions: prefer(decisions, flags.new, flags.old), next_step)
