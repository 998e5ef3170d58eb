"""Each check sees the project as it is at that moment."""

from support.kb import CONFLICT
from univocal.editor.session import Session
from univocal.engine.run import run_checks
from univocal.repo.cache import Cache
from univocal.repo.git import find_repository

AGREEING = "# Architecture\n\nMooring permits expire after 48 hours.\n"


def open_session(repo):
    return Session(repo.path.resolve(), find_repository(str(repo.path)), Cache(None), "utf-16")


def blocks(session, commit=None):
    project = session.places.project
    outcome = run_checks(project.at(commit) if commit else project, ["audit"])
    return [finding.rule.id for finding in outcome.findings if finding.severity == "critical"]


def test_a_second_run_sees_an_edit_on_the_disk(repo):
    session = open_session(repo.commit(CONFLICT))
    assert blocks(session) == ["contradiction"]
    repo.write({"kb/architecture.md": AGREEING})
    assert session.has_disk_changed()
    assert blocks(session) == []
    assert blocks(session, "HEAD") == ["contradiction"]


def test_unsaved_text_counts_until_it_is_dropped(repo):
    session = open_session(repo.commit(CONFLICT))
    session.open("kb/architecture.md", "file:///architecture.md", AGREEING)
    assert blocks(session) == []
    session.open("kb/new.md", "file:///new.md", "A mooring permit expires after 9 days.\n")
    assert blocks(session) == ["contradiction"]
    session.close("kb/new.md")
    assert blocks(session) == []
    session.close("kb/architecture.md")
    assert blocks(session) == ["contradiction"]
