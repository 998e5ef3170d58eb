import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from support.documents import parse
from univocal.repo import encoding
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


@pytest.mark.parametrize("text", ["é", "aÃ", "é’", "Café", "a" * 300_000 + "é"], ids=len)
def test_windows_1252_with_one_accent_at_the_end(text):
    assert decode(text.encode("cp1252")) == (text, "cp1252", b"")


def test_mixed_encodings_are_called_ambiguous():
    [notice] = parse("Tide — caf".encode() + b"\xe9\n").notices
    assert "mixes encodings is ambiguous" in notice.message


def test_a_parsed_file_needs_no_second_detection(monkeypatch):
    document = parse("Café".encode("utf-16"))
    monkeypatch.delattr(encoding, "_detect")
    assert document.source == "Café"
