"""The check's entry point. Most repositories have no Vale config, and pay next to nothing."""

from univocal.checks.vocab.rules import duplicate_entry, outdated_pin, upstream_candidate
from univocal.checks.vocab.vale.config import candidates, read_pinning
from univocal.core.findings import CheckResult, Rule
from univocal.core.wording import listed
from univocal.project.project import Project

RULES: tuple[Rule, ...] = (duplicate_entry.RULE, upstream_candidate.RULE, outdated_pin.RULE)


def run(project: Project) -> CheckResult:
    paths = candidates(project)
    if not paths:
        return CheckResult("skipped", message="no Vale config found")
    for path in paths:
        if config := read_pinning(project, path):
            from univocal.checks.vocab.inventory import take_inventory

            return take_inventory(project, config)
    upstream = project.settings.vocab.upstream
    return CheckResult("skipped", message=f"{upstream} is not in the Packages of {listed(paths)}")
