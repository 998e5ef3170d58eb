import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from support.documents import parse, places
from univocal.core.errors import UnreadableError
from univocal.repo.encoding import decode

MISLEADING = ["BM", "ID3", '<meta charset="windows-1252">', "\x1b", "Ã©", "é", "a", "\n"]
CHARACTERS = st.characters(codec="utf-8", exclude_characters="\0\ufeff")
TEXTS = st.lists(st.sampled_from(MISLEADING) | CHARACTERS, max_size=6).map("".join)


@given(TEXTS)
@example("")
@example("a" * 300_000 + "é")
def test_utf_8_is_never_misread(text):
    assert decode(text.encode()) == (text, "utf-8", b"")


@given(TEXTS, st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]))
def test_a_mark_is_followed_and_kept(text, codec):
    assert decode(f"\ufeff{text}".encode(codec)) == (text, codec, "\ufeff".encode(codec))


@pytest.mark.parametrize(
    "text",
    ["é", "aÃ", "é’", "Café", "BM é", "„groß“", "«\xa0été\xa0»", "a" * 300_000 + "é"],
    ids=len,
)
def test_windows_1252_with_one_accent_at_the_end(text):
    assert decode(text.encode("cp1252")) == (text, "cp1252", b"")


@pytest.mark.parametrize("first", ["30\xa0s", "Tide — low", "”", "\ufeffTide", "прилив", "潮汐"])
def test_a_stray_byte_in_utf_8_is_refused_with_its_line(first):
    with pytest.raises(UnreadableError, match="line 3 has a byte that is not UTF-8"):
        decode(f"{first}\n\ncaf".encode() + b"\xe9\n")


@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize(("lead", "line"), [(b"", 1), (b"# Port\n\n", 3)])
def test_wide_text_with_no_mark_is_refused(lead, line, codec):
    with pytest.raises(UnreadableError, match=f"line {line} is binary, or UTF-16"):
        decode(lead + "Tides turn.\n".encode(codec))


@pytest.mark.parametrize("form", ["```\n%s```", "%s"])
def test_nul_bytes_in_a_tree_drawing_are_text(form):
    tree = form % "src/\n\x1c\0\0 a.py\n\x02   \x14\0\0 b.py\n"
    source = f"# Port\n\n{tree}\n\nThen moor up.\n"
    assert parse(source).notices == []
    assert places(source, "moor up") == [(source.count("\n"), 6, "moor up")]
