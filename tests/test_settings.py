from fnmatch import fnmatchcase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.kb import CONFLICT
from univocal.repo.globs import matches


@pytest.mark.parametrize(
    "files",
    [
        {".univocal.toml": 'fail-on = "never"'},
        {".univocal.toml": '[tool.univocal]\nfail-on = "never"'},
        {"pyproject.toml": '[tool.univocal]\nfail-on = "never"'},
        {".univocal.toml": 'fail-on = "never"', "pyproject.toml": "[tool.univocal]\nwrong = 1"},
    ],
)
def test_settings_are_read_and_a_flag_beats_them(repo, files):
    repo.write(CONFLICT | files)
    assert repo.run("check").code == 0
    assert repo.run("check", "--fail-on", "critical").code == 1


def test_another_tools_broken_pyproject_is_not_our_error(repo):
    assert repo.write({"pyproject.toml": "[tool", "a.md": "A.\n"}).run("check").code == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("exclued = []", ".univocal.toml: unknown key 'exclued'; did you mean 'exclude'?"),
        ("stale-days = 3", "did you mean 'audit.stale-days'?"),
        ("[audit]\nstale-days = -1", "audit.stale-days must be a whole number"),
        ("[audit]\nstale-days = true", "audit.stale-days must be a whole number"),
        ("exclude = [1]", "exclude must be a list of strings"),
        ("audit = 1", "audit must be a table"),
        ('fail-on = "always"', "fail-on must be one of"),
        ('[audit.severity]\ncontradicton = "off"', "did you mean 'contradiction'?"),
        ('[audit.severity]\nstyle = "loud"', "must be one of"),
        ("kb = ", ".univocal.toml: not valid TOML"),
    ],
)
def test_wrong_settings_exit_2_with_the_cause(repo, text, cause):
    run = repo.write(CONFLICT | {".univocal.toml": text}).run("check")
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


@pytest.mark.parametrize(
    ("pattern", "hit", "miss"),
    [
        ("notes", "a/notes/b.md", "a/notes.md"),
        ("/notes/", "notes/b.md", "a/notes/b.md"),
        ("./a/b.md", "a/b.md", "c/a/b.md"),
        ("a/*.md", "a/b.md", "a/c/b.md"),
        ("a/**/b.md", "a/b.md", "a/cb.md"),
        ("*.de.md", "a/b.de.md", "a/bxde.md"),
        ("a\\b.md", "a/b.md", "b.md"),
    ],
)
def test_path_patterns(pattern, hit, miss):
    assert (matches(hit, (pattern,)), matches(miss, (pattern,))) == (True, False)


@pytest.mark.parametrize(
    ("text", "cause"), [('kb =\u00a0"a"', "a no-break space"), ("kb = “a”", "a curly quote")]
)
def test_a_pasted_character_is_named(repo, text, cause):
    assert f"the line has {cause}" in repo.write({".univocal.toml": text}).run("check").err


@given(st.text("ab*?", min_size=1, max_size=8), st.text("ab", min_size=1, max_size=8))
def test_wildcards_within_a_name_match_as_a_shell_does(pattern, name):
    assert matches(name, (pattern,)) == fnmatchcase(name, pattern)


def test_many_stars_need_no_backtracking():
    assert not matches("a" * 60, ("*a" * 30 + "b",))
