"""The `prefer` command."""

from argparse import Namespace
from functools import partial

from univocal.cli.recording import record
from univocal.core.errors import UnivocalError
from univocal.decisions.deciding import prefer


def run(flags: Namespace) -> int:
    next_step = "'univocal fix --diff' shows what follows from it."
    if flags.spelling and flags.new is None:
        return record(flags.root, flags.spelling, [], next_step)
    if flags.spelling or not flags.old:
        raise UnivocalError("give either NEW and OLD, or --spelling; see 'univocal prefer --help'")
    decision = partial(prefer, new=flags.new, olds=flags.old)
    return record(flags.root, decision, [flags.new, *flags.old], next_step)
