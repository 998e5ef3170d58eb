"""Loading the rules, and running them so that a bug in one stays where it happens."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from typing import Any, Protocol, TypeVar

from univocal.core.catalogue import CHECK_OF
from univocal.core.errors import CheckError, UnivocalError, describe_bug
from univocal.core.findings import Crash, Finding, Rule

Subject = TypeVar("Subject")


class RuleModule(Protocol):
    RULE: Rule

    def check(self, subject: Any, /) -> Iterable[Finding]:
        """The subject is what its check has read: a KnowledgeBase, a Corpus or a Comparison."""


def load(rule_id: str) -> RuleModule:
    return import_module(f"univocal.checks.{CHECK_OF[rule_id]}.rules.{rule_id.replace('-', '_')}")


def all_rules() -> dict[str, Rule]:
    return {rule_id: load(rule_id).RULE for rule_id in CHECK_OF}


def run_rules(
    rule_ids: Iterable[str], subject: Subject, without: Callable[[Subject, str], Subject]
) -> tuple[list[Finding], list[Crash]]:
    """A rule that crashes on a file runs again on the subject `without` that file."""
    findings: list[Finding] = []
    crashes: list[Crash] = []
    for rule_id in rule_ids:
        rest, left_out = subject, {""}
        while True:
            try:
                findings += list(load(rule_id).check(rest))
                break
            except (CheckError, UnivocalError):
                raise
            except Exception as error:
                path, line = _whereabouts(error)
                if path in left_out:  # No single file explains it.
                    crashes.append(Crash(rule_id, "", None, describe_bug(error)))
                    break
                crashes.append(Crash(rule_id, path, line, describe_bug(error)))
                left_out.add(path)
                rest = without(rest, path)
    return findings, crashes


def _whereabouts(error: Exception) -> tuple[str, int | None]:
    """The file, and the line if known, that the innermost code had in hand.

    The traceback already holds this, so no rule has to report where it is.
    """
    places = list(_places_in_hand(error))
    path = places[0][0] if places else ""
    return path, next((line for own, line in places if own == path and line), None)


def _places_in_hand(error: Exception) -> Iterator[tuple[str, int | None]]:
    from traceback import walk_tb

    for frame, _ in reversed(list(walk_tb(error.__traceback__))):
        for value in frame.f_locals.values():
            if isinstance(path := getattr(value, "path", None), str):
                yield path, getattr(value, "line", None)
