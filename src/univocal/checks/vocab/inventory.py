"""Sorting the local entries into duplicates and candidates, once a config pins the upstream."""

from collections import Counter
from collections.abc import Iterator

from univocal.checks.vocab.comparing.coverage import find_coverage
from univocal.checks.vocab.comparing.safety import Setup
from univocal.checks.vocab.comparing.suggestion import Suggester
from univocal.checks.vocab.comparing.usage import Usage
from univocal.checks.vocab.patterns.budget import Budget
from univocal.checks.vocab.rules import duplicate_entry, outdated_pin, upstream_candidate
from univocal.checks.vocab.upstream.local_copy import folder_in_repository, read_local_copy
from univocal.checks.vocab.upstream.release import Latest, Release, active_by_itself
from univocal.checks.vocab.upstream.remote import Remote
from univocal.checks.vocab.upstream.versions import is_behind
from univocal.checks.vocab.vale import config as configs
from univocal.checks.vocab.vale.config import ValeConfig
from univocal.checks.vocab.vale.entries import Index, read_entries
from univocal.checks.vocab.vale.local import LocalFile, read_local_files
from univocal.core.findings import CheckResult, Finding, Notice
from univocal.project.project import Project
from univocal.project.settings import OWN_FILE


def take_inventory(project: Project, config: ValeConfig) -> CheckResult:
    budget, repository = Budget(), project.settings.vocab.upstream
    files = read_local_files(project, config, folder_in_repository(project), budget)
    release, latest, notices = _read_upstream(project, config)
    comparison = _Comparison(project, config, release, files, budget)
    findings = [finding for file in files for finding in comparison.findings(file)]
    findings += outdated_pin.findings(config, repository, latest.tag)
    counts = Counter(finding.rule.id for finding in findings)
    causes = {config.path, *_settings_files(project)}
    return CheckResult(
        "ran",
        tuple(finding._replace(caused_by=finding.caused_by | causes) for finding in findings),
        summary={
            "config": config.path,
            "styles_path": config.styles,
            "upstream": repository,
            "pinned": config.tag,
            "latest": latest.tag or None,
            "local_files": len(files),
            "local_entries": sum(len(file.entries) for file in files),
            "upstream_vocabularies": len(release.vocabularies),
            "upstream_entries": len(comparison.upstream.entries),
            "duplicates": counts[duplicate_entry.RULE.id],
            "candidates": counts[upstream_candidate.RULE.id],
        },
        detail={
            "behind": is_behind(config.tag, latest.tag),
            "latest_unknown_because": latest.unknown_because,
            "local_copy": project.settings.vocab.local_copy,
        },
        notices=(*notices, *(notice for file in files for notice in file.notices())),
    )


class _Comparison:
    def __init__(
        self,
        project: Project,
        config: ValeConfig,
        release: Release,
        files: list[LocalFile],
        budget: Budget,
    ) -> None:
        self.upstream = Index(
            entry
            for name, text in release.vocabularies.items()
            for entry in read_entries(text, name, "", budget)
        )
        general = active_by_itself(release, project.settings.vocab.upstream, config.tag)
        others = list(configs.others(project, config))
        self._setup = Setup(config, others, self.upstream, general, files)
        self._suggester = Suggester(self.upstream, list(release.vocabularies), general)
        self._usage = Usage(project)

    def findings(self, file: LocalFile) -> Iterator[Finding]:
        coverages = [find_coverage(entry.pattern, self.upstream) for entry in file.entries]
        shared = Counter(name for found in coverages if found for name in found.vocabularies)
        for entry, coverage in zip(file.entries, coverages, strict=True):
            if coverage is None:
                suggested = self._suggester.suggest(entry, shared)
                yield upstream_candidate.finding(entry, suggested, self.upstream)
            else:
                obstacle = self._setup.obstacle(file, entry, coverage)
                finding = duplicate_entry.finding(entry, coverage, obstacle)
                yield finding._replace(caused_by=frozenset(self._usage.files_using(entry)))


def _read_upstream(project: Project, config: ValeConfig) -> tuple[Release, Latest, list[Notice]]:
    settings = project.settings.vocab
    if settings.local_copy:
        return *read_local_copy(project, config.tag), []
    remote = Remote(project)
    release, latest = remote.read(config.tag)
    remarks = []
    if release.moved:
        remarks.append(f"{settings.upstream} has moved; update the pin and vocab.upstream")
    if source := remote.api.refused_token:
        remarks.append(f"GitHub refused the token from {source}, so none was used; renew it")
    return release, latest, [Notice(config.path, config.pin.line, remark) for remark in remarks]


def _settings_files(project: Project) -> list[str]:
    """Our own file counts even when it is absent: deleting it changes the settings too."""
    if OWN_FILE in project.tree.files:
        return [OWN_FILE]
    shared = project.tree.read_many(project.tree.files & {"pyproject.toml"})
    return [OWN_FILE, *(path for path, content in shared if b"tool.univocal" in content)]
