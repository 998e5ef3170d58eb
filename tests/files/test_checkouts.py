"""However a repository is checked out, the verdict is that of a plain clone."""

import os
import shutil

import pytest

from support.kb import CONFLICT, GLOSSARY, kb_files
from support.repo import Repo
from univocal.engine.accepting.baseline import PATH as BASELINE
from univocal.repo import history
from univocal.repo.git import find_repository

pytestmark = pytest.mark.skipif(os.name == "nt", reason="symlinks need a privilege there")

AUDIT = ("audit", "--no-report")
USES_A_TERM = "Each ship must hold a **Mooring Permit**. The clerk must sign the Mooring Permit."
TERMS = "# Glossary\n\n**Mooring Permit**: Leave to use one berth.\n"


def clone(repo, *options):
    repo.git("config", "uploadpack.allowFilter", "true")
    copy = Repo(repo.path.with_name("clone"), git=False)
    copy.git("clone", "-q", *options, repo.path.as_uri(), ".")
    return copy


def commit_links(repo, links):
    for name, target in links.items():
        (repo.path / name).parent.mkdir(parents=True, exist_ok=True)
        (repo.path / name).unlink(missing_ok=True)
        (repo.path / name).symlink_to(target)
    repo.git("add", "-A")
    repo.git("commit", "-qm", "links")


def moved(files, folder):
    return {name.replace("kb/", f"{folder}/", 1): text for name, text in files.items()}


def blocking(repo, *arguments):
    found = repo.findings(*AUDIT, *arguments)
    return [finding["rule"] for finding in found if finding["severity"] == "critical"]


def add_submodule(repo, name, files):
    other = Repo(repo.path.with_name("other")).commit(files)
    repo.git("submodule", "-q", "add", str(other.path), name)
    repo.git("commit", "-qm", "submodule")


@pytest.fixture(params=["--no-tags", "--filter=blob:none", "--filter=tree:0"])
def sparse(request, repo):
    def checked_out(*patterns):
        copy = clone(repo, "--no-checkout", request.param)
        copy.git("sparse-checkout", "init")
        copy.git("sparse-checkout", "set", "--no-cone", *patterns)
        copy.git("checkout", "-q", "main")
        return copy

    return checked_out


def test_a_baseline_outside_the_checkout_applies_and_is_kept(repo, sparse):
    repo.commit(CONFLICT).run("baseline")
    repo.commit({BASELINE: repo.read(BASELINE)})
    copy = sparse("/kb/")
    assert not (copy.path / BASELINE).exists()
    assert blocking(copy) == []
    assert "git add --sparse" in copy.run("baseline", "--checks", "drift").out
    assert copy.read(BASELINE) == repo.read(BASELINE)


def test_settings_and_a_registry_outside_the_checkout_apply(repo, sparse):
    repo.run("prefer", "vessel", "boat")
    registry = ".univocal/registry.yaml"
    repo.commit(CONFLICT | {".univocal.toml": 'fail-on = "never"', registry: repo.read(registry)})
    copy = sparse("/kb/")
    assert copy.run(*AUDIT).code == 0
    copy.run("prefer", "quay", "wharf")
    assert "vessel" in copy.read(registry)


def test_a_root_outside_the_checkout_is_read_from_git(repo, sparse):
    repo.commit(moved(CONFLICT, "a/kb") | {"b/x.py": ""})
    copy = sparse("/b/")
    assert blocking(copy, "--root", "a") == ["contradiction"]
    assert "no such folder" in copy.run(*AUDIT, "--root", "c").err


@pytest.mark.parametrize("lacking", ["blob:none", "tree:0"])
def test_a_partial_clone_fetches_the_past_that_it_compares_with(repo, lacking):
    repo.commit(CONFLICT).commit({"kb/spec.md": CONFLICT["kb/spec.md"] + "\nTides turn.\n"})
    copy = clone(repo, f"--filter={lacking}")
    assert (blocking(copy), blocking(copy, "--since", "HEAD~")) == (["contradiction"], [])


def test_a_partial_clone_that_cannot_fetch_says_what_to_do(repo):
    repo.commit(CONFLICT).commit({"kb/spec.md": CONFLICT["kb/spec.md"] + "\nTides turn.\n"})
    copy = clone(repo, "--filter=blob:none")
    shutil.rmtree(repo.path)
    assert blocking(copy) == ["contradiction"]
    run = copy.run(*AUDIT, "--since", "HEAD~")
    assert run.code == 2
    assert "clone without --filter" in run.out + run.err


@pytest.mark.parametrize("symlinks", ["true", "false"])
class TestSymlinks:
    def test_to_a_glossary_by_way_of_another(self, repo, symlinks):
        repo.write(kb_files(spec=USES_A_TERM) | {"docs/a.md": TERMS})
        commit_links(repo, {"kb/glossary.md": "../b.md", "b.md": "docs/a.md"})
        assert blocking(clone(repo, "-c", f"core.symlinks={symlinks}")) == []

    def test_to_the_settings_and_the_baseline(self, repo, symlinks):
        repo.write(moved(CONFLICT, "docs") | {"etc/a.toml": 'kb = "docs"'})
        repo.write({"etc/b.json": '{"version": 1, "findings": []}'})
        commit_links(repo, {".univocal.toml": "etc/a.toml", BASELINE: "../etc/b.json"})
        copy = clone(repo, "-c", f"core.symlinks={symlinks}")
        assert blocking(copy) == ["contradiction"]
        copy.run("baseline")
        assert blocking(copy) == []
        assert copy.git("status", "--porcelain") == " M etc/b.json\n"

    def test_to_the_knowledge_base(self, repo, symlinks):
        repo.write(moved(CONFLICT, "docs/knowledge"))
        repo.write({"docs/knowledge/glossary.md": None})
        commit_links(repo, {"kb": "docs/knowledge"})
        copy = clone(repo, "-c", f"core.symlinks={symlinks}")
        assert blocking(copy) == ["missing-glossary", "contradiction"]
        assert blocking(copy, "--since", "HEAD") == []

    def test_to_a_folder_within_it(self, repo, symlinks):
        files = dict(CONFLICT)
        repo.write({"docs/architecture.md": files.pop("kb/architecture.md")} | files)
        commit_links(repo, {"kb/more": "../docs", "kb/up": "..", "kb/round": "round"})
        copy = clone(repo, "-c", f"core.symlinks={symlinks}")
        assert blocking(copy) == ["contradiction"]
        assert blocking(copy, "--since", "HEAD") == []

    def test_to_a_folder_outside(self, repo, symlinks):
        Repo(repo.path.with_name("elsewhere"), git=False).write(CONFLICT)
        commit_links(repo, {"kb": "../elsewhere/kb"})
        run = clone(repo, "-c", f"core.symlinks={symlinks}").run(*AUDIT)
        assert "not checked: it is a symlink that leads outside" in run.out + run.err


def test_a_knowledge_base_that_is_a_submodule_is_named_as_unread(repo):
    add_submodule(repo, "kb", {"glossary.md": GLOSSARY})
    run = repo.run(*AUDIT)
    assert run.code == 0
    assert "kb:1: not checked: it is a submodule" in run.out + run.err
    run = repo.run(*AUDIT, "--kb", "kb")
    assert run.code == 2
    assert "it is a submodule" in run.out + run.err


@pytest.mark.parametrize("has_own", [True, False])
@pytest.mark.parametrize("folder", ["kb/shared", "shared"])
def test_a_glossary_in_a_submodule_is_named_as_unread_and_blocks_nothing(repo, folder, has_own):
    files = kb_files(spec=USES_A_TERM)
    files["kb/index.md"] += f"- [Terms](../{folder}/glossary.md)\n"
    repo.commit(files).commit({} if has_own else {"kb/glossary.md": None})
    add_submodule(repo, folder, {"glossary.md": TERMS})
    run = repo.run(*AUDIT)
    assert run.code == 0
    assert f"{folder}:1: not checked: it is a submodule" in run.out + run.err


def test_another_submodule_excuses_no_missing_glossary(repo):
    repo.commit(kb_files()).commit({"kb/glossary.md": None})
    add_submodule(repo, "kb/theme", {"a.css": ""})
    assert blocking(repo) == ["missing-glossary"]


def test_a_binary_file_that_git_diffs_as_text_is_passed_over(repo):
    for ending in (b"\xff\0a\n", b"\xfe\0b\n"):
        repo.commit(kb_files() | {"kb/a.pdf": b"%PDF-1.4\n" * 1000 + ending})
    assert repo.run("check", "--checks", "drift,audit").code == 0


@pytest.mark.parametrize(
    "setting",
    [
        *("color.ui=always", "color.diff=always", "core.quotePath=true", "diff.noprefix=true"),
        *("diff.mnemonicPrefix=true", "diff.external=false", "diff.context=9", "log.follow=true"),
        *("diff.interHunkContext=9", "diff.orderFile=gone", "diff.autoRefreshIndex=false"),
        *("diff.renames=false", "format.pretty=oneline", "log.decorate=full", "log.date=raw"),
        *("i18n.logOutputEncoding=UTF-16", "core.bigFileThreshold=1", "diff.algorithm=patience"),
        *("GIT_DIFF_OPTS=-u9", "GIT_NOGLOB_PATHSPECS=1", "GIT_GLOB_PATHSPECS=1"),
    ],
)
def test_no_git_setting_changes_the_history_that_is_read(repo, monkeypatch, setting):
    def read():
        git = find_repository(str(repo.path))
        commits = [line.split()[0] for line in history.commits_with_parents(git, "HEAD", 9)]
        pages = history.files_like(git, [""], [".md"])
        patches = list(history.patches(git, commits, pages, "--no-walk=unsorted"))
        moves = history.touches_by_commit(git, commits)
        return patches, history.changed_paths(git, "HEAD"), moves

    repo.commit({"d/é.md": "one\nsame\ntwo\n", "old.md": "moves\n"})
    repo.commit({"d/é.md": "1\nsame\n2\n", "old.md": None, "new.md": "moves\n"})
    plain = read()
    assert plain[0][0].files[0] == ("d/é.md", ["-one\n+1\n", "-two\n+2\n"])
    os.utime(repo.path / "new.md", (1, 1))
    name, value = setting.split("=")
    if name.isupper():
        monkeypatch.setenv(name, value)
    else:
        repo.git("config", name, value)
    assert read() == plain


@pytest.mark.parametrize(("version", "code"), [("2.29.3 (Apple Git-1)", 2), ("2.30.0", 0)])
def test_a_git_that_is_too_old_is_named(repo, tmp_path, monkeypatch, version, code):
    wrapper = tmp_path / "bin" / "git"
    wrapper.parent.mkdir()
    wrapper.write_text(
        f'#!/bin/sh\ncase "$*" in *version) echo "git version {version}";; '
        f'*) exec {shutil.which("git")} "$@";; esac\n'
    )
    wrapper.chmod(0o755)
    monkeypatch.setenv("PATH", f"{wrapper.parent}{os.pathsep}{os.environ['PATH']}")
    run = repo.write(kb_files()).run(*AUDIT)
    assert run.code == code
    assert ("git 2.29.3 is too old; install git 2.30 or later" in run.err) == bool(code)
