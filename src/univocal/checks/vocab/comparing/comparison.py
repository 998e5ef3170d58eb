"""What vocab's rules are given: each local entry, with what the upstream has of it."""

from univocal.checks.vocab.comparing.coverage import find_coverage
from univocal.checks.vocab.comparing.safety import Setup
from univocal.checks.vocab.comparing.suggestion import Suggester
from univocal.checks.vocab.patterns.budget import Budget
from univocal.checks.vocab.upstream.release import Release, active_by_itself
from univocal.checks.vocab.vale.config import ValeConfig, others
from univocal.checks.vocab.vocabularies.entries import Index, read_entries
from univocal.checks.vocab.vocabularies.local import LocalFile
from univocal.project.project import Project


class Comparison:
    def __init__(
        self,
        project: Project,
        config: ValeConfig,
        release: Release,
        latest: str,
        files: list[LocalFile],
        budget: Budget,
    ) -> None:
        self.project, self.config, self.latest = project, config, latest
        self.upstream = Index(
            entry
            for name, text in release.vocabularies.items()
            for entry in read_entries(text, name, "", budget)
        )
        general = active_by_itself(release, project.settings.vocab.upstream, config.tag)
        self.setup = Setup(config, list(others(project, config)), self.upstream, general, files)
        self.suggester = Suggester(self.upstream, list(release.vocabularies), general)
        self.entries = [
            (file, entry, find_coverage(entry.pattern, self.upstream))
            for file in files
            for entry in file.entries
        ]
