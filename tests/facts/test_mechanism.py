"""What all kinds of facts share: the hook, the baseline, settings and the report."""

import pytest

from univocal.cli import hooks

README = "# Lock\n\nSet `LOCK_RETRIES` (default: 3).\n"
CODE = 'import os\n\nretries = int(os.getenv("LOCK_RETRIES", "3"))\n'


def test_a_commit_of_code_hears_only_of_the_lines_that_it_makes_wrong(repo):
    repo.commit({"README.md": README + "\nSee [it](gone.md).\n", "lock.py": CODE})
    out = repo.stage({"lock.py": CODE.replace("3", "5")}).run(entry=hooks.audit).out
    assert ("README.md:3" in out, "lock.py:3" in out, "gone.md" in out) == (True, True, False)


@pytest.mark.parametrize(("level", "code"), [("warning", 0), ("critical", 1)])
def test_a_project_can_make_it_block(repo, level, code):
    settings = f'audit.severity.fact-mismatch = "{level}"'
    repo.commit({"README.md": README, "lock.py": CODE, ".univocal.toml": settings})
    assert repo.stage({"lock.py": CODE.replace("3", "5")}).run(entry=hooks.audit).code == code


def test_a_block_shows_the_whole_line_of_a_page_but_only_the_value_in_code(repo):
    settings = 'audit.severity.fact-mismatch = "critical"'
    repo.commit(
        {"README.md": README, "lock.py": CODE.replace("3", "5"), ".univocal.toml": settings}
    )
    out = repo.run("audit").out
    assert ("Set `LOCK_RETRIES` (default: 3)." in out, "getenv" in out) == (True, False)


def test_the_audit_creates_no_knowledge_base(repo):
    assert repo.commit({"README.md": README, "specs/a.md": "# A\n"}).run("audit").code == 0
    assert not (repo.path / "kb").exists()


def test_a_baseline_of_an_outgrown_tree_accepts_no_further_path(repo):
    def page(*gone):
        entries = "".join(f"├── {name}.py\n" for name in (*"abcdefgh", *gone))
        return {"AGENTS.md": f"# Map\n\n```\nsrc/\n{entries}```\n"}

    gone = ["weir", "sluice", "paddle", "culvert"]
    repo.commit(page(*gone) | {f"src/{name}.py": "" for name in "abcdefgh"})
    assert len(repo.findings("audit")) == 1
    repo.run("baseline")
    assert repo.findings("audit") == []
    [new] = repo.write(page(*gone, "towpath")).findings("audit")
    assert new["data"]["name"] == "src/towpath.py"
