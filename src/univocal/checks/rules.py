"""Loading the rules, and running them so that a bug in one spares the others."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any, Protocol

from univocal.core.catalogue import CHECK_OF
from univocal.core.errors import CheckError, UnivocalError, describe_bug
from univocal.core.findings import Finding, Rule


class RuleModule(Protocol):
    RULE: Rule

    def check(self, subject: Any, /) -> Iterable[Finding]:
        """The subject is what its check has read: a KnowledgeBase, a Corpus or a Comparison."""


def load(rule_id: str) -> RuleModule:
    return import_module(f"univocal.checks.{CHECK_OF[rule_id]}.rules.{rule_id.replace('-', '_')}")


def all_rules() -> dict[str, Rule]:
    return {rule_id: load(rule_id).RULE for rule_id in CHECK_OF}


def run_rules(rule_ids: Iterable[str], subject: object) -> tuple[list[Finding], list[str]]:
    """The findings, and a line for each rule that a bug of ours stopped."""
    findings: list[Finding] = []
    crashes: list[str] = []
    for rule_id in rule_ids:
        try:
            findings += list(load(rule_id).check(subject))
        except (CheckError, UnivocalError):
            raise
        except Exception as error:
            crashes.append(f"{rule_id} could not run: {describe_bug(error)}")
    return findings, crashes
