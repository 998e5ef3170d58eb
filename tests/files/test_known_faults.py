"""Faults that other linters have had, as their issue trackers describe them."""

import pytest

from support.documents import parse, places

VAGUE = "Cranes must lift quickly.\n"


def test_a_word_is_never_placed_in_a_link_target():
    source = " tide:\n<https://tide.example>\n\n[Chart](https://tide.example/tide).\n"
    assert places(source, "tide") == [(1, 2, "tide")]


@pytest.mark.parametrize("middle", ["`x`", "care"])
def test_a_code_span_does_not_move_a_finding(middle):
    assert places(f"Moor up first.\nThen moor up with {middle}.\n", "moor up") == [
        (2, 6, "moor up")
    ]


def test_the_language_of_a_fence_is_no_prose():
    assert places("```toml\na = 1\n```\n\nOpen the toml file.\n", "toml") == [(5, 10, "toml")]


def test_broken_frontmatter_stops_nothing(repo):
    broken = "---\ntitle: Tides\nowner:pilot\n---\nThe sub-agent waits. A sub-agent rests.\n"
    repo.write({"a.md": broken, "b.md": "The subagent waits. A subagent rests. One subagent.\n"})
    result = repo.json("drift", "--all")
    assert result["exit_code"] == 0
    assert [(notice["path"], notice["line"]) for notice in result["notices"]] == [("a.md", 3)]
    assert {at["path"] for at in result["findings"][0]["locations"]} == {"a.md", "b.md"}


def test_a_comment_does_not_open_in_a_code_span():
    source = "* List it after `<!-- ships`:\n\n```xml\n<Ship/>\n```\n\n* Then moor up.\n"
    assert places(source, "moor up") == [(7, 8, "moor up")]


@pytest.mark.parametrize("end", ["", "\n"])
def test_frontmatter_alone_has_no_body(end):
    document = parse(f"---\ntags:\n- tide\n---{end}")
    assert (document.blocks, document.notices) == ([], [])


def test_lines_after_a_crlf_keep_their_places():
    assert places("Wait.\r\n\r\nPlease moor up.\r\n", "moor up") == [(3, 8, "moor up")]


@pytest.mark.parametrize("byte", [b"\xe9", b"\x81"])
def test_a_stray_byte_is_named_and_the_other_files_are_checked(repo, byte):
    repo.write({"a.md": b"Caf%s closed.\n" % byte, "specs/b.md": VAGUE})
    result = repo.json("check")
    assert [notice["path"] for notice in result["notices"]] == ["a.md"]
    assert [finding["rule"] for finding in result["findings"]] == ["vague-requirement"]


@pytest.mark.parametrize("pattern", ["./specs/a.md", "specs/a.md"])
@pytest.mark.parametrize("argument", [".", "specs/a.md", "./specs/a.md"])
def test_an_exclude_holds_however_the_file_is_named(repo, pattern, argument):
    repo.write({".univocal.toml": f'exclude = ["{pattern}"]', "specs/a.md": VAGUE})
    assert repo.findings("check", argument) == []


def test_a_name_from_git_keeps_its_accents(repo):
    [finding] = repo.commit({"specs/fähre.md": VAGUE}).findings("check")
    assert finding["locations"][0]["path"] == "specs/fähre.md"
