"""What `prefer` and `distinct` share: read the registry, decide, write it, and say what changed."""

from argparse import Namespace
from collections.abc import Callable, Sequence

from univocal.cli.console import say
from univocal.cli.opening import find_root
from univocal.decisions.commands import refuse_mangled
from univocal.decisions.deciding import differences
from univocal.decisions.model import Decisions
from univocal.decisions.registry import PATH, RegistryError, read_registry
from univocal.decisions.writing import write_registry
from univocal.output.escaping import printable
from univocal.repo.lock import sole_writer
from univocal.repo.tree import WorkTree


def record(
    flags: Namespace, terms: Sequence[str], decide: Callable[[Decisions], Decisions], next_step: str
) -> int:
    root, git = find_root(flags.root, [])
    with sole_writer(root, git):
        registry = read_registry(WorkTree(root, git))
        try:
            refuse_mangled(terms)
            decisions = decide(registry.decisions)
        except ValueError as error:
            raise RegistryError(f"not changed: {error}") from error
        if decisions == registry.decisions:
            say(f"{PATH} already says so.\n")
            return 0
        write_registry(root, registry, decisions)
    lines = [*differences(registry.decisions, decisions), f"Wrote {PATH}. {next_step}"]
    if PATH not in WorkTree(root, git).files:
        lines.append("git ignores that file, so nobody else will see the decision.")
    say("".join(f"{printable(line)}\n" for line in lines))
    return 0
