"""Running the rules that need no upstream, alone or on top of the comparison with it."""

from typing import NamedTuple

from univocal.checks.rules import run_rules
from univocal.checks.vocab.upkeep.verdicts import Verdicts
from univocal.checks.vocab.vale.discovery import Discovery
from univocal.core.errors import CheckError
from univocal.core.findings import CheckResult
from univocal.project.project import Project

_RULES = ("invalid-entry", "redundant-entry", "unused-entry")


class Reviewed(NamedTuple):
    configs: list[str]
    local_files: int
    local_entries: int


def review(project: Project, found: Discovery, earlier: CheckResult) -> CheckResult:
    """Adds to the `earlier` result of the comparison."""
    duplicates = (f.locations[0] for f in earlier.findings if f.rule.id == "duplicate-entry")
    settled = {(project.tree.target_of(at.path) or at.path, at.line) for at in duplicates}
    concerned = [path for each in found.loaders for path in (each.config.path, *each.files)]
    try:
        verdicts = Verdicts(project, found, settled)
        # A commit of text alone shows none of their findings, so it need not wait for them.
        rules = _RULES if project.is_wanted(concerned) else ()
        findings, crashes = run_rules(rules, verdicts)
    except CheckError as error:
        return earlier._replace(status="error", message=str(error))
    reviewed = Reviewed(
        [loader.config.path for loader in found.own],
        len(verdicts.files),
        sum(len(file.entries) for file in verdicts.files),
    )
    invalid = {f.locations[0][:2] for f in findings if f.rule.id == "invalid-entry"}
    notices = dict.fromkeys([*earlier.notices, *verdicts.notices, *found.broken])
    return earlier._replace(
        status="ran",
        findings=(*earlier.findings, *sorted(findings, key=lambda f: f.locations[0])),
        summary=earlier.summary or reviewed._asdict(),
        detail=earlier.detail or reviewed,
        crashes=(*earlier.crashes, *crashes),
        notices=tuple(notice for notice in notices if notice[:2] not in invalid),
    )
