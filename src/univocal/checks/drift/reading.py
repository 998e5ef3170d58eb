"""What drift's rules are given: the files, their words, and what the project has decided."""

from functools import cached_property

from univocal.checks.drift.index import Index
from univocal.checks.drift.settled import Settled
from univocal.decisions.model import Decisions
from univocal.project.project import Project


class Corpus:
    def __init__(self, project: Project, paths: list[str], decisions: Decisions) -> None:
        self.project = project
        self.paths = paths
        self.decisions = decisions

    @cached_property
    def index(self) -> Index:
        return Index(self.project, self.paths)

    @cached_property
    def settled(self) -> Settled:
        return Settled(self.project, self.decisions)
