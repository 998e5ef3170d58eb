"""No symlink leads a read or a write outside the repository."""

import os

import pytest

from support.kb import kb_files

pytestmark = pytest.mark.skipif(os.name == "nt", reason="symlinks need a privilege there")

SECRET = "The zorbl repo must lift quickly.\n"


def link(repo, name, target):
    path = repo.path / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.symlink_to(target)


@pytest.mark.parametrize("home", ["outside", "repo/.git/outside"])
@pytest.mark.parametrize(
    "name",
    [
        *("a.md", "kb/spec.md", "kb/more", "kb/reports", "kb/reports/ambiguity-report.md"),
        *(".univocal", ".univocal/baseline.json", ".univocal/registry.yaml", ".univocal.toml"),
        *("pyproject.toml", ".vale.ini"),
    ],
)
def test_what_lies_outside_is_neither_shown_nor_changed(repo, tmp_path, home, name):
    outside = tmp_path / home
    outside.mkdir()
    (outside / "secret.md").write_text(SECRET)
    link(
        repo.write(kb_files()),
        name,
        outside / "secret.md" if os.path.splitext(name)[1] else outside,
    )
    repo.git("add", "-A")
    for command in ("prefer repository repo", "check --all", "audit", "baseline", "fix", "init"):
        run = repo.run(*command.split())
        assert "zorbl" not in run.out + run.err
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"secret.md": SECRET}


@pytest.mark.parametrize("target", ["../../outside.md", "gone.md", "spec.md"])
def test_a_kb_file_that_leads_nowhere_stops_the_audit(repo, target):
    link(repo.write(kb_files()), "kb/spec.md", target)
    run = repo.run("audit")
    assert run.code == 2
    assert "kb/spec.md" in run.out + run.err


def test_a_second_name_for_a_file_is_not_read_twice(repo):
    link(repo.write({"specs/a.md": "Cranes must lift quickly."}), "specs/b.md", "a.md")
    assert len(repo.findings("audit", "--no-report")) == 1


def test_a_link_in_the_knowledge_base_gives_its_file_a_role(repo):
    files = kb_files(spec="", notes="Tides turn.")
    repo.write(files | {"a.md": "The pump must be reliable.\n", "b.md": files["kb/glossary.md"]})
    link(repo, "kb/spec.md", "../a.md")
    link(repo, "kb/glossary.md", "../b.md")
    for named in ([], ["kb/spec.md"], ["a.md"]):
        found = [f for f in repo.findings("check", *named) if f["severity"] != "info"]
        assert [(f["severity"], f["locations"][0]["path"]) for f in found] == [("critical", "a.md")]
    repo.git("add", "-A")
    repo.git("commit", "-qm", "links")
    assert repo.run("check", "--since", "HEAD").code == 0
