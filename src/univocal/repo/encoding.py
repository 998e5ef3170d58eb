"""Turning a file's bytes into text."""

import codecs
from typing import NamedTuple

from univocal.core.errors import UnreadableError

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
FALLBACK = "cp1252"


class Decoded(NamedTuple):
    saved: str
    """The text with its own line ends, without the byte order mark."""
    encoding: str
    mark: bytes

    @property
    def text(self) -> str:
        """The text with `\\n` for every line end."""
        if "\r" not in self.saved:
            return self.saved
        return self.saved.replace("\r\n", "\n").replace("\r", "\n")


def decode(content: bytes) -> Decoded:
    """Follow the byte order mark; without one, read UTF-8, or else Windows-1252."""
    mark, marked = next((m for m in _MARKS if content.startswith(m[0])), (b"", None))
    for encoding in [marked] if marked else ["utf-8", FALLBACK]:
        try:
            text = content[len(mark) :].decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" in text:
            raise UnreadableError(
                "it holds NUL bytes, so it is binary, or UTF-16 with no byte order mark;"
                " save it as UTF-8"
            )
        return Decoded(text, encoding, mark)
    expected = marked.upper() if marked else "UTF-8 or Windows-1252"
    raise UnreadableError(f"it is not valid {expected} text; save it as UTF-8")
