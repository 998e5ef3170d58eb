"""The `prefer` command."""

from argparse import Namespace

from univocal.cli.commands.record import record
from univocal.cli.console import say
from univocal.cli.opening import find_root
from univocal.core.errors import UnivocalError
from univocal.decisions.deciding import prefer
from univocal.decisions.spelling_setting import settings_path, write_spelling
from univocal.english.varieties import label
from univocal.repo.lock import sole_writer
from univocal.repo.tree import WorkTree

_NEXT_STEP = "'univocal fix --diff' shows what follows from it."


def run(flags: Namespace) -> int:
    if flags.spelling and flags.new is None:
        root, git = find_root(flags.root, [])
        with sole_writer(root, git):
            tree = WorkTree(root, git)
            write_spelling(tree, flags.spelling)
        say(f"Recorded: {label(flags.spelling)}\nWrote {settings_path(tree)}. {_NEXT_STEP}\n")
        return 0
    if flags.spelling or not flags.old:
        raise UnivocalError("give either NEW and OLD, or --spelling; see 'univocal prefer --help'")
    terms = [flags.new, *flags.old]
    return record(flags, terms, lambda known: prefer(known, flags.new, flags.old), _NEXT_STEP)
