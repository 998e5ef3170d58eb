import pytest

from univocal.core.errors import UnivocalError
from univocal.repo.globs import matches


@pytest.mark.parametrize(
    ("patterns", "hit", "miss"),
    [
        (("specs/*", "!specs/a.md"), "specs/b.md", "specs/a.md"),
        (("specs", "!./specs/a.md"), "specs/b.md", "specs/a.md"),
        (("[ab].md",), "d/a.md", "c.md"),
        (("[[]id].md",), "[id].md", "i.md"),
        (("notes/",), "a/notes", "notes.md"),
        (("docs/**.md",), "docs/a/b.md", "a/docs/b.md"),
        (("#a ",), "#a ", "#a"),
        (("cafe\u0301",), "café/a.md", "cafe/a.md"),
        (("", "/", "a"), "a/b.md", "b/c.md"),
    ],
)
def test_what_patterns_name(patterns, hit, miss):
    assert (matches(hit, patterns), matches(miss, patterns)) == (True, False)


@pytest.mark.parametrize("pattern", ["a**" * 9])
def test_a_malformed_pattern_is_named(pattern):
    with pytest.raises(UnivocalError) as raised:
        matches("a.md", (pattern,))
    assert pattern in str(raised.value)


@pytest.mark.parametrize("unit", ["*?", "*[ab]", "*a?"])
def test_many_stars_end_soon(unit):
    assert not matches("a" * 90, (unit * 30 + "c",))
