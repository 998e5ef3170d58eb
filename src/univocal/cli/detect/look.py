"""The whole survey, in which each step sees the settings that those before it are sure of."""

from typing import Any, NamedTuple

from univocal.cli.detect import audited, kb_folder, layouts, third_party, vale
from univocal.cli.detect.notes import Fact, Proposal
from univocal.project.project import Project


class Survey(NamedTuple):
    facts: list[Fact]
    proposals: list[Proposal]


def survey(project: Project) -> Survey:
    found = Survey([], [])
    for step in (third_party, kb_folder, audited, layouts, vale):
        notes = list(step.look(project))
        found.facts.extend(note for note in notes if isinstance(note, Fact))
        proposals = [note for note in notes if isinstance(note, Proposal)]
        found.proposals.extend(proposals)
        project = _with(project, [proposal for proposal in proposals if proposal.sure])
    return found


def _with(project: Project, proposals: list[Proposal]) -> Project:
    changes: dict[str, Any] = {p.key: p.value for p in proposals if "." not in p.key}
    return project.with_settings(project.settings._replace(**changes))
