import datetime

from support.kb import CONFLICT
from univocal.engine.run import run_checks
from univocal.project.project import Options
from univocal.project.settings import Settings
from univocal.project.workspace import Workspace
from univocal.repo.git import find_repository

AGREEING = "# Architecture\n\nMooring permits expire after 48 hours.\n"


def open_workspace(repo):
    return Workspace(repo.path.resolve(), find_repository(str(repo.path)))


def blocks(workspace, commit=None):
    project = workspace.project(Settings(), Options(datetime.date(2030, 1, 1)))
    outcome = run_checks(project.at(commit) if commit else project, ["audit"])
    return [finding.rule.id for finding in outcome.findings if finding.severity == "critical"]


def test_a_second_run_sees_an_edit_on_the_disk(repo):
    workspace = open_workspace(repo.commit(CONFLICT))
    assert blocks(workspace) == ["contradiction"]
    repo.write({"kb/architecture.md": AGREEING})
    assert blocks(workspace) == []
    assert blocks(workspace, "HEAD") == ["contradiction"]


def test_unsaved_text_counts_until_it_is_dropped(repo):
    workspace = open_workspace(repo.commit(CONFLICT))
    workspace.unsaved["kb/architecture.md"] = AGREEING.encode()
    assert blocks(workspace) == []
    workspace.unsaved["kb/new.md"] = b"A mooring permit expires after 9 days.\n"
    assert blocks(workspace) == ["contradiction"]
    workspace.unsaved.clear()
    assert blocks(workspace) == ["contradiction"]
