"""The check's entry point. Most repositories have no Vale config, and pay next to nothing."""

from univocal.core.findings import CheckResult
from univocal.core.wording import listed
from univocal.project.project import Project
from univocal.project.vale.config import candidates, read_pinning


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
