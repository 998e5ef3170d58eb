"""The `explain` command."""

from argparse import Namespace

from univocal.checks.catalogue import RULES
from univocal.cli.console import say
from univocal.core.errors import UnivocalError
from univocal.engine.policy import PASSED
from univocal.output import rule_reference
from univocal.project.settings import suggestion


def run(flags: Namespace) -> int:
    if flags.rule is None and flags.all:
        say(rule_reference.reference(list(RULES.values())))
    elif flags.rule is None:
        say(rule_reference.overview(RULES.values()))
    elif flags.rule in RULES:
        say(rule_reference.explanation(RULES[flags.rule]))
    else:
        raise UnivocalError(f"unknown rule '{flags.rule}'; {suggestion(flags.rule, RULES)}")
    return PASSED
