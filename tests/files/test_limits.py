"""Past a limit, a file is refused. Large inputs below it would hang if the work were quadratic."""

import pytest

from support.documents import words
from support.kb import kb_files
from univocal.repo.stored import MAX_FILE_BYTES

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
PAST_A_LIMIT = {
    "10 MiB": lambda: "a" * (MAX_FILE_BYTES + 1),
    "2 MiB": lambda: "| a | b |\n|---|---|\n" + "| high | tide |\n" * 140_000,
    "100 levels": lambda: "> - " * 51 + "a",
    "256 KiB": lambda: f"---\na: {'b' * 256 * 1024}\n---\n",
    "50 levels": lambda: f"---\na: {'[' * 51}{']' * 51}\n---\n",
    "50 levels deep": lambda: f"+++\n{'a.' * 20_000}a = 1\n+++\n",
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_named_and_in_a_kb_stops_the_audit(repo, limit):
    result = repo.write(kb_files() | {"a.md": PAST_A_LIMIT[limit]()}).json("check")
    assert result["exit_code"] == 0
    assert limit in result["notices"][0]["message"]
    (repo.path / "a.md").rename(repo.path / "kb/a.md")
    result = repo.json("check")
    assert result["exit_code"] == 2
    assert limit in result["checks"]["audit"]["message"]


def test_frontmatter_aliases_are_never_expanded():
    assert words(f"---\n{BOMB}---\nTide") == ["Tide"]


def test_a_registry_of_aliases_is_refused(repo):
    result = repo.write({"a.md": "Tide", ".univocal/registry.yaml": BOMB}).json("drift")
    assert "aliases repeat" in result["checks"]["drift"]["message"]


@pytest.mark.parametrize(
    "unit",
    ["[", "[a](", "` a", "{{", "{% a", "{/*", "<Aa b={", "<!--", "é  ", "`a` ", "![a", "<s>a"],
)
def test_a_long_line(unit):
    closers = {"![a": "](b)", "<s>a": "</s>"}.get(unit, "") * 30_000
    assert words("# A {#a}\n\nb " + unit * 30_000 + closers)[0] == "A"


def test_fix_leaves_a_file_where_every_edit_would_change_the_markup(repo):
    repo.write({"a.md": "|a|\n|-|\n" + "|the zorb|\n" * 100 + "\n```\n" + "x" * 100_000})
    repo.run("prefer", "x*y*z", "zorb")
    assert "the new term could change the markup" in repo.run("fix").out
