"""The check's entry point. Most repositories have no Vale config, and pay next to nothing."""

import posixpath

from univocal.checks.vocab.vale.config import above_root, discover, find_pinning
from univocal.core.findings import CheckResult
from univocal.core.wording import listed
from univocal.project.project import Project


def run(project: Project) -> CheckResult:
    compared, found = compare_with_upstream(project), discover(project)
    if found.own:
        from univocal.checks.vocab.verdicts import judge

        return judge(project, found, compared)
    if compared.status == "ran":
        return compared
    reasons = [notice.message for notice in found.broken]
    if paths := [loader.config.path for loader in found.loaders]:
        reasons.append(f"no accept.txt of the project's own is in the Vocab of {listed(paths, 3)}")
    if above := above_root(project):
        advice = f"to check it, run vocab with {posixpath.dirname(above)}/ as the root"
        reasons.append(f"the Vale config {above} is above the project's root; {advice}")
    return compared._replace(message="; ".join(reasons) or "no Vale config found")


def compare_with_upstream(project: Project) -> CheckResult:
    """Skipped when no config pins it."""
    if config := find_pinning(project):
        from univocal.checks.vocab.comparison import compare

        return compare(project, config)
    return CheckResult("skipped")
