"""Sorting the local entries into duplicates and candidates, once a config pins the upstream."""

from univocal.checks.rules import run_rules
from univocal.checks.vocab.entries import Entry, Index, LocalFile, read_lines
from univocal.checks.vocab.release import (
    always_active,
    copy_in_repository,
    read_from_github,
    read_local_copy,
)
from univocal.checks.vocab.vale.config import ValeConfig
from univocal.core.findings import CheckResult
from univocal.project.project import Project
from univocal.project.settings import OWN_FILE, settings_file
from univocal.repo.globs import matches


class Comparison:
    """What the three rules about the upstream are given."""

    def __init__(self, project: Project, config: ValeConfig) -> None:
        self.project, self.config = project, config
        self.files = _local_files(project, config)
        read = read_local_copy if project.settings.vocab.local_copy else read_from_github
        self.release = read(project, config.tag)
        self.upstream = Index(
            entry
            for name, text in self.release.vocabularies.items()
            for entry in read_lines(text, name)
            if not entry.text.startswith("#")
        )
        self.general = always_active(self.release, project.settings.vocab.upstream, config.tag)
        self.covers = {e: self._covers(e) for file in self.files for e in file.entries}
        """For each local entry, the upstream's that have its text or all its words, in any case."""

    def _covers(self, entry: Entry) -> list[Entry]:
        per_word = [self.upstream.matching(word) for word in entry.pattern.spellings]
        by_words = [other for found in per_word for other in found] if all(per_word) else []
        found = dict.fromkeys(self.upstream.by_text[entry.text.lower()] + by_words)
        return sorted(found, key=lambda other: other.text != entry.text)


def compare(project: Project, config: ValeConfig) -> CheckResult:
    comparison = Comparison(project, config)
    release, covers = comparison.release, comparison.covers.values()
    rules = ("duplicate-entry", "upstream-candidate", "outdated-pin")
    findings, crashes = run_rules(rules, comparison)
    findings.sort(key=lambda f: (f.locations[0].path == config.path, f.locations[0]))
    # Our own file counts even when it is absent: deleting it changes the settings too.
    causes = {config.path, OWN_FILE, settings_file(project.tree) or OWN_FILE}
    return CheckResult(
        "ran",
        tuple(finding._replace(caused_by=finding.caused_by | causes) for finding in findings),
        summary={
            "config": config.path,
            "styles_path": config.styles,
            "upstream": project.settings.vocab.upstream,
            "pinned": config.tag,
            "latest": release.latest or None,
            "local_files": len(comparison.files),
            "local_entries": len(covers),
            "upstream_vocabularies": len(release.vocabularies),
            "upstream_entries": len(comparison.upstream.entries),
            "duplicates": sum(map(bool, covers)),
            "candidates": sum(not found for found in covers),
        },
        detail=project.settings.vocab.local_copy,
        crashes=tuple(crashes),
        notices=tuple(notice for file in comparison.files for notice in file.notices),
    )


def _local_files(project: Project, config: ValeConfig) -> list[LocalFile]:
    """What git tracks: the untracked files under `StylesPath` are those of `vale sync`."""
    tracked = project.tree.files if project.options.hook else project.tree.tracked
    copy, exclude = copy_in_repository(project), project.settings.exclude
    return [
        LocalFile(project, path, config.vocabulary_of(path))
        for path in sorted(path for path in tracked if path.rpartition("/")[2] == "accept.txt")
        if config.holds(path) or ("vocabularies" in path.split("/") and not matches(path, exclude))
        if not (copy and path.startswith(copy))
    ]
