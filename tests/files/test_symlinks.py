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


OWN_FILES = {
    ".univocal/baseline.json": '{"version": 1, "findings": [], "zorbl": 1}\n',
    ".univocal/registry.yaml": "version: 1\ndistinct: [[zorbl, crane]]\n",
    ".univocal.toml": "zorbl = 1\n",
}


@pytest.mark.parametrize("same_suffix", [False, True])
@pytest.mark.parametrize(
    "name", ["a.md", "kb/spec.md", "kb/reports/ambiguity-report.md", "out.json", *OWN_FILES]
)
def test_an_ignored_file_is_neither_shown_nor_changed(repo, name, same_suffix):
    secret = "private/key" + os.path.splitext(name)[1] * same_suffix
    content = OWN_FILES.get(name, SECRET)
    repo.write(kb_files() | {".gitignore": "private/\n", secret: content})
    link(repo, name, "../" * name.count("/") + secret)
    repo.git("add", "-A")
    commands = ("prefer repository repo", "prefer --spelling uk", "check --all --output out.json")
    for command in (*commands, "audit", "baseline", "fix", "init", "ask", "export agents"):
        run = repo.run(*command.split())
        assert "zorbl" not in run.out + run.err
    assert repo.read(secret) == content


def test_the_report_replaces_no_other_page(repo):
    link(
        repo.write(kb_files() | {"README.md": "# Port\n"}),
        "kb/reports/ambiguity-report.md",
        "../../README.md",
    )
    run = repo.run("audit")
    assert (run.code, repo.read("README.md")) == (2, "# Port\n")
    assert "symlink" in run.err


def test_settings_and_decisions_may_stand_behind_a_symlink(repo):
    repo.write(
        {"config/u.toml": "", "config/terms.yml": "version: 1\n", "a.md": "The repo is big.\n"}
    )
    link(repo, ".univocal.toml", "config/u.toml")
    link(repo, ".univocal/registry.yaml", "../config/terms.yml")
    assert repo.run("prefer", "repository", "repo").code == 0
    assert repo.run("prefer", "--spelling", "uk").code == 0
    assert "repository" in repo.read("config/terms.yml")
    assert "uk" in repo.read("config/u.toml")
