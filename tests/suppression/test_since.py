import pytest

from support.kb import CONFLICT, GLOSSARY, kb_files
from support.repo import Repo

OLD = kb_files(
    spec="The gate must open quickly.\n\nA mooring permit expires after 2 days.",
    architecture="Tides turn.",
)


@pytest.fixture
def branch(repo):
    repo.commit(OLD).git("checkout", "-q", "-b", "work")
    return repo


def new_rules(repo, *flags):
    findings = repo.findings("check", "--since", "main", *flags)
    return [finding["rule"] for finding in findings if finding["severity"] != "info"]


def test_older_findings_are_left_out_and_counted(branch):
    branch.commit({"kb/spec.md": OLD["kb/spec.md"].replace("# Spec", "# Spec\n\nTides turn.")})
    run = branch.run("check", "--since", "main")
    assert run.code == 0
    assert "1 from before this change" in run.out


def test_a_conflict_with_an_untouched_file_is_new(branch):
    branch.write({"kb/architecture.md": CONFLICT["kb/architecture.md"]})
    assert new_rules(branch) == ["contradiction"]


def test_a_finding_in_an_untouched_file_that_the_change_caused_is_new(repo):
    files = kb_files(
        glossary=f"{GLOSSARY}\n**Tide table**: Times of high water.",
        spec="A pilot must read the [tide table](glossary.md). See [fees](../fees.txt).",
    )
    repo.commit(files | {"fees.txt": "1"}).git("checkout", "-q", "-b", "work")
    repo.commit({"kb/glossary.md": f"# Glossary\n\n{GLOSSARY}", "fees.txt": None})
    assert new_rules(repo.commit({"README.md": "Later.\n"})) == ["undefined-term", "broken-link"]


def test_it_compares_with_the_merge_base_and_not_the_tip(branch):
    branch.git("checkout", "-q", "main")
    branch.commit({"kb/spec.md": "# Spec\n"}).git("checkout", "-q", "work")
    assert new_rules(branch) == []


def test_a_renamed_file_brings_nothing_new(branch):
    index = OLD["kb/index.md"].replace("spec.md", "gate-spec.md")
    branch.commit({"kb/spec.md": None, "kb/gate-spec.md": OLD["kb/spec.md"], "kb/index.md": index})
    assert new_rules(branch) == []


def test_a_finding_whose_waiver_was_removed_is_new(repo):
    repo.commit(kb_files(spec="<!-- univocal-ignore vague-requirement: x -->\nIt must be fast."))
    assert new_rules(repo.write(kb_files(spec="It must be fast."))) == ["vague-requirement"]


def test_everything_is_new_when_the_base_had_no_knowledge_base(repo):
    repo.commit({"README.md": "Hello.\n"}).write(CONFLICT)
    assert "contradiction" in new_rules(repo, "--kb", "kb")


def test_a_project_below_the_top_level(repo):
    repo.commit({f"port/{name}": text for name, text in OLD.items()})
    repo.write({"port/kb/architecture.md": CONFLICT["kb/architecture.md"]})
    assert new_rules(repo, "--root", "port") == ["contradiction"]


def test_a_branch_that_only_the_remote_has_is_found(branch, tmp_path):
    branch.git("clone", "-q", "-b", "work", str(branch.path), str(tmp_path / "clone"))
    assert new_rules(Repo(tmp_path / "clone", git=False)) == []


@pytest.mark.parametrize("flags", [[], ["--no-single-branch"]])
def test_a_shallow_checkout_is_explained(branch, tmp_path, flags):
    branch.commit({"README.md": "Later.\n"})
    branch.git("clone", "-q", "--depth=1", *flags, branch.path.as_uri(), str(tmp_path / "clone"))
    run = Repo(tmp_path / "clone", git=False).run("check", "--since=main", "--format=github")
    assert run.code == 2
    assert run.out.startswith("::error ") and "fetch-depth: 0" in run.out


@pytest.mark.parametrize("ref", ["mian", "--all", ""])
def test_an_unknown_ref_is_an_error(branch, ref):
    run = branch.run("check", f"--since={ref}")
    assert (run.code, "no such commit" in run.err) == (2, True)


def test_it_needs_git(tmp_path):
    run = Repo(tmp_path / "plain", git=False).write(OLD).run("check", "--since", "main")
    assert (run.code, "needs a git repository" in run.err) == (2, True)


def test_a_knowledge_base_that_moved_brings_nothing_new(branch):
    branch.git("mv", "kb", "handbook")
    branch.commit({".univocal.toml": 'kb = "handbook"\n'})
    assert new_rules(branch) == []
    branch.write({"handbook/spec.md": OLD["kb/spec.md"] + "\nThe pump must be reliable.\n"})
    assert new_rules(branch) == ["vague-requirement"]
