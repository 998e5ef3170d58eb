import codecs
import os
import subprocess
import sys

import pytest

from support.kb import kb_files
from support.repo import Repo

TEXT = "Café task.\r\n\r\nTwo\ntasks.\r\r```\ntask\n```\r\n\nLast task"
FIXED = "Café item.\r\n\r\nTwo\nitems.\r\r```\ntask\n```\r\n\nLast item"
ENCODINGS = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (b"", "cp1252"),
]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, symlinks or odd names")


def diff_and_apply(repo, *arguments):
    command = [sys.executable, "-m", "univocal", "fix", "--diff", *arguments]
    patch = subprocess.run(command, cwd=repo.path, capture_output=True, check=True).stdout
    assert repo.git("diff", "--name-only") == ""
    subprocess.run(["git", "apply"], cwd=repo.path, input=patch, check=True)


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_every_other_byte_stays(fixed, mark, encoding):
    assert fixed("item task", mark + TEXT.encode(encoding), flags=["--unsafe"])[
        0
    ] == mark + FIXED.encode(encoding)


@posix_only
def test_git_applies_the_patch(repo):
    names = ["a.md", "with space.md", 'é"q.md', "d/tab\t.md", "e.md"]
    files = dict(zip(names, ENCODINGS, strict=True))
    repo.commit({f"sub/{n}": mark + TEXT.encode(code) for n, (mark, code) in files.items()})
    repo.run("prefer", "item", "task", "--root", "sub")
    diff_and_apply(repo, "--root", "sub")
    for name, (mark, encoding) in files.items():
        assert (repo.path / "sub" / name).read_bytes() == mark + FIXED.encode(encoding)


@posix_only
def test_modes_and_symlinks_stay(repo, tmp_path):
    (tmp_path / "outside.md").write_text("The task.")
    repo.write({"a.md": "The task."}).run("prefer", "item", "task")
    (repo.path / "a.md").chmod(0o751)
    (repo.path / "alias.md").symlink_to("a.md")
    (repo.path / "out.md").symlink_to(tmp_path / "outside.md")
    assert "out.md:1:1: skipped the file" in repo.run("fix", "alias.md", "out.md").out
    assert (repo.read("a.md"), repo.read("out.md")) == ("The item.", "The task.")
    assert (repo.path / "alias.md").is_symlink()
    assert (repo.path / "a.md").stat().st_mode & 0o777 == 0o751


def test_paths_narrow_it_outside_git_too(tmp_path):
    folder = Repo(tmp_path / "plain", git=False)
    folder.write(dict.fromkeys(("a.md", "b.md", "d/c.md"), "A task.")).run("prefer", "item", "task")
    assert folder.run("fix", "a.md", "d").out == (
        'a.md:1:1: "A task" -> "An item"\nd/c.md:1:1: "A task" -> "An item"\n'
        "Replaced 2 uses in 2 files.\n"
    )
    assert folder.read("b.md") == "A task."


def test_waived_uses_stay_and_baselined_ones_go(repo):
    waived = "<!-- univocal-ignore deprecated-term: their name -->\nThe task.\n\n"
    repo.write({"a.md": waived + "The task.\n"}).run("prefer", "item", "task")
    assert repo.run("baseline").code == 0
    repo.run("fix")
    assert repo.read("a.md") == waived + "The item.\n"


def test_a_file_that_cannot_be_written_does_not_stop_the_rest(repo, monkeypatch):
    def edit_the_other_meanwhile(root, name, content):
        repo.write({name: content, "b.md": "Edited."})

    monkeypatch.setattr("univocal.fix.files.write_inside", edit_the_other_meanwhile)
    repo.write(dict.fromkeys(("a.md", "b.md", "c.md"), "A task.")).run("prefer", "item", "task")
    run = repo.run("fix")
    assert (run.code, "b.md: not written" in run.err) == (2, True)
    assert [repo.read(f"{name}.md") for name in "abc"] == ["An item.", "Edited.", "An item."]


def test_without_decisions_it_says_how_to_make_one(repo):
    assert "univocal prefer" in repo.write({"a.md": "Text."}).run("fix").out


def test_a_skip_is_placed_in_the_file_as_it_was(repo):
    repo.write({"a.md": "A task, a task and [a task](x)."}).run("prefer", "assignment", "task")
    assert 'a.md:1:23: skipped "task"' in repo.run("fix").out


@pytest.mark.parametrize(
    ("glossary", "spec"),
    [
        ("**Cargo permit**: Leave to load.", "Ships must hold a [cargo permit]({link})."),
        (
            "## Cargo permit\n\nLeave to load.",
            "Ships must hold a **cargo permit** ([why]({link})).",
        ),
    ],
)
def test_what_it_skips_leaves_the_audit_passing(repo, glossary, spec):
    repo.commit(kb_files(glossary=glossary, spec=spec.format(link="glossary.md#cargo-permit")))
    repo.run("prefer", "harbour pass", "cargo permit")
    assert "skipped" in repo.run("fix").out
    result = repo.json("audit", "--no-report")
    assert {f["rule"] for f in result["findings"]} <= {"missing-cross-reference"}
    assert result["exit_code"] == 0


def test_an_ascii_file_takes_any_term(fixed):
    text = '`<meta charset="windows-1252">` A coin.'
    assert fixed("złoty coin", text)[0] == text.replace("coin", "złoty")


def test_a_file_of_mixed_encodings_is_left(repo):
    content = "A task — caf".encode() + b"\xe9."
    repo.write({"a.md": content}).run("prefer", "item", "task")
    assert "line 1 has a byte that is not UTF-8" in repo.run("fix").out
    assert (repo.path / "a.md").read_bytes() == content
