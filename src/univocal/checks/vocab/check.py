"""The check's entry point. Most repositories have no Vale config, and pay next to nothing."""

import posixpath

from univocal.checks.vocab.vale.config import above_root, candidates, read_pinning
from univocal.checks.vocab.vale.discovery import Discovery, discover
from univocal.core.findings import CheckResult
from univocal.core.wording import listed
from univocal.project.project import Project
from univocal.project.settings import VocabSettings


def run(project: Project) -> CheckResult:
    compared, found = compare_with_upstream(project), discover(project)
    is_pinned = compared.status == "ran"
    if not found.own:
        return compared if is_pinned else compared._replace(message=_why_skipped(project, found))
    from univocal.checks.vocab.verdicts import judge

    result = judge(project, found, compared)
    return result if is_pinned else result._replace(remark=_why_not_compared(project, found))


def compare_with_upstream(project: Project) -> CheckResult:
    """Skipped when no config pins it."""
    for path in candidates(project):
        if config := read_pinning(project, path):
            from univocal.checks.vocab.comparison import compare

            return compare(project, config)
    return CheckResult("skipped")


def _why_not_compared(project: Project, found: Discovery) -> str:
    """Only for a project that seems to want the comparison."""
    settings = project.settings.vocab
    if pinning := [each.config.path for each in found.loaders if each.is_own and each.config.tag]:
        return f"not compared with {settings.upstream}; for that, set vocab.config to {pinning[0]}"
    if settings._replace(config="") != VocabSettings()._replace(config=""):
        paths = listed(loader.config.path for loader in found.loaders if loader.is_own)
        return f"not compared with {settings.upstream}, which is not in the Packages of {paths}"
    return ""


def _why_skipped(project: Project, found: Discovery) -> str:
    reasons = [notice.message for notice in found.broken]
    if paths := [loader.config.path for loader in found.loaders if loader.is_own]:
        reasons.append(f"no accept.txt of this repository is in the Vocab of {listed(paths)}")
        reasons += filter(None, [_why_not_compared(project, found)])
    elif found.loaders:
        paths = [loader.config.path for loader in found.loaders]
        kind = "the only Vale configs are excluded, samples or vendored"
        reasons.append(f"{kind} ({listed(paths, 3)}); to check one, name it in vocab.config")
    if above := above_root(project):
        advice = f"to check it, run vocab with {posixpath.dirname(above)}/ as the root"
        reasons.append(f"the Vale config {above} is above the project's root; {advice}")
    return "; ".join(reasons) or "no Vale config found"
