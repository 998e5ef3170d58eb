"""Turning a file's bytes into text."""

import re
from codecs import BOM_UTF8
from contextlib import suppress
from typing import NamedTuple

from univocal.core.errors import UnreadableError
from univocal.core.patterns import lazy

WINDOWS_1252 = "cp1252"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", WINDOWS_1252]
# Other NULs are let through: some tools leave them in place of the lines of a tree drawing.
_NOT_TEXT = lazy(r"\A[^\n\0]*+\n?\0|\0(?:\w\0{1,3}){3}")
# What Unicode looks like in Windows-1252: a mark, an accent, a sign, or a word in another script.
_GARBLED = lazy(
    rb"\A(?:\xff\xfe|\xfe\xff)|[\xc2-\xc5][\x80-\xbf]|[\xe2\xe3\xef\xf0][\x80-\xbf]{2}"
    rb"|(?:[\xc2-\xf4][\x80-\xbf]{1,3}){2}"
)


class Decoded(NamedTuple):
    saved: str
    """The text with its own line ends, without the byte order mark."""
    encoding: str
    """A codec that adds no mark and keeps the byte order, so that the file can be written back."""
    mark: bytes

    @property
    def text(self) -> str:
        """The text with `\\n` for every line end."""
        if "\r" not in self.saved:
            return self.saved
        return self.saved.replace("\r\n", "\n").replace("\r", "\n")


def decode(content: bytes) -> Decoded:
    """Raises UnreadableError for what is not text, or would be misread."""
    if b"\0" not in content and not content.startswith(BOM_UTF8):
        with suppress(UnicodeDecodeError):  # Nearly every file: it spares a slow import.
            return Decoded(content.decode(), "utf-8", b"")
    from charset_normalizer import from_bytes

    # An empty sample turns its guessing off: the first encoding that fits every byte wins.
    found = from_bytes(
        content, steps=1, chunk_size=0, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if found is None or (found.encoding == WINDOWS_1252 and _GARBLED.search(content)):
        before = re.split("[\udc80-\udcff]", content.decode(errors="surrogateescape"))[0]
        raise _refusal(before, "has a byte that is not UTF-8, and no other encoding fits the file")
    text, codec = str(found), found.encoding.replace("_", "-")
    if "\0" in text and (nul := _NOT_TEXT.search(text)):
        raise _refusal(text[: nul.start()], "is binary, or UTF-16 with no byte order mark")
    if codec in ("utf-16", "utf-32"):
        codec += "-le" if content.startswith(b"\xff") else "-be"
    return Decoded(text, codec, "\ufeff".encode(codec) if found.bom else b"")


def _refusal(before: str, cause: str) -> UnreadableError:
    line = before.count("\n") + 1
    return UnreadableError(f"line {line} {cause}; save it as UTF-8")
