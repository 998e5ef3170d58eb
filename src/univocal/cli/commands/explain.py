"""The `explain` command."""

from argparse import Namespace

from univocal.checks.rules import all_rules
from univocal.cli.console import say
from univocal.core.errors import UnivocalError
from univocal.output import rule_reference
from univocal.project.settings import suggestion


def run(flags: Namespace) -> None:
    rules = all_rules()
    if flags.rule is None and flags.all:
        say(rule_reference.reference(list(rules.values())))
    elif flags.rule is None:
        say(rule_reference.overview(rules.values()))
    elif flags.rule in rules:
        say(rule_reference.explanation(rules[flags.rule]))
    else:
        raise UnivocalError(f"unknown rule '{flags.rule}'; {suggestion(flags.rule, rules)}")
