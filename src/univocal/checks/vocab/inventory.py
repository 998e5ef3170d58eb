"""Sorting the local entries into duplicates and candidates, once a config pins the upstream."""

from typing import NamedTuple

from univocal.checks.rules import run_rules
from univocal.checks.vocab.comparing.comparison import Comparison
from univocal.checks.vocab.patterns.budget import Budget
from univocal.checks.vocab.upstream.local_copy import folder_in_repository, read_local_copy
from univocal.checks.vocab.upstream.release import Latest, Release
from univocal.checks.vocab.upstream.remote import Remote
from univocal.checks.vocab.vale.config import ValeConfig
from univocal.checks.vocab.vocabularies.local import read_local_files
from univocal.core.findings import CheckResult, Notice
from univocal.project.project import Project
from univocal.project.settings import OWN_FILE

_RULES = ("duplicate-entry", "upstream-candidate", "outdated-pin")


class Health(NamedTuple):
    """The whole repository's counts, and where the upstream came from."""

    config: str
    styles_path: str
    upstream: str
    pinned: str
    latest: str | None
    local_files: int
    local_entries: int
    upstream_vocabularies: int
    upstream_entries: int
    duplicates: int
    candidates: int


class Inventoried(NamedTuple):
    health: Health
    latest_unknown_because: str
    local_copy: str


def take_inventory(project: Project, config: ValeConfig) -> CheckResult:
    budget, settings = Budget(), project.settings.vocab
    files = read_local_files(project, config, folder_in_repository(project), budget)
    release, latest, notices = _read_upstream(project, config)
    comparison = Comparison(project, config, release, latest.tag, files, budget)
    findings, crashes = run_rules(_RULES, comparison)
    findings.sort(key=lambda f: (f.locations[0].path == config.path, f.locations[0]))
    coverages = [coverage for _, _, coverage in comparison.entries]
    health = Health(
        config=config.path,
        styles_path=config.styles,
        upstream=settings.upstream,
        pinned=config.tag,
        latest=latest.tag or None,
        local_files=len(files),
        local_entries=len(coverages),
        upstream_vocabularies=len(release.vocabularies),
        upstream_entries=len(comparison.upstream.entries),
        duplicates=len(coverages) - coverages.count(None),
        candidates=coverages.count(None),
    )
    causes = {config.path, *_settings_files(project)}
    return CheckResult(
        "ran",
        tuple(finding._replace(caused_by=finding.caused_by | causes) for finding in findings),
        summary=health._asdict(),
        detail=Inventoried(health, latest.unknown_because, settings.local_copy),
        crashes=tuple(crashes),
        notices=(*notices, *(notice for file in files for notice in file.notices_of_comparison())),
    )


def _read_upstream(project: Project, config: ValeConfig) -> tuple[Release, Latest, list[Notice]]:
    settings = project.settings.vocab
    if settings.local_copy:
        return *read_local_copy(project, config.tag), []
    remote = Remote(project)
    release, latest = remote.read(config.tag)
    remarks = []
    if release.moved:
        remarks.append(f"{settings.upstream} has moved; update the pin and vocab.upstream")
    if refusal := remote.api.refused_token:
        remarks.append(f"{refusal}, so none was used")
    return release, latest, [Notice(config.path, config.pin.line, remark) for remark in remarks]


def _settings_files(project: Project) -> list[str]:
    """Our own file counts even when it is absent: deleting it changes the settings too."""
    if OWN_FILE in project.tree.files:
        return [OWN_FILE]
    shared = project.tree.read_many(project.tree.files & {"pyproject.toml"})
    return [OWN_FILE, *(path for path, content in shared if b"tool.univocal" in content)]
