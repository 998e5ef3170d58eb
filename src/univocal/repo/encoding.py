"""Turning a file's bytes into text."""

from typing import NamedTuple

from univocal.core.errors import UnreadableError

WINDOWS_1252 = "cp1252"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", WINDOWS_1252)
_NOT_TEXT = "it is binary, UTF-16 with no byte order mark, or in an unknown encoding"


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


def decode(content: bytes, encoding: str | None = None) -> Decoded:
    """`encoding` is what an earlier call found for this content. Raises UnreadableError."""
    # ASCII leaves nothing to detect, whatever charset an HTML sample in it declares.
    encoding = encoding or ("utf-8" if content.isascii() else _detect(content))
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        raise UnreadableError(f"{_NOT_TEXT}; save it as UTF-8") from error
    if "\0" in text:
        raise UnreadableError(f"{_NOT_TEXT}; save it as UTF-8")
    saved = text.removeprefix("\ufeff")
    return Decoded(saved, encoding, text[: len(text) - len(saved)].encode(encoding))


def _detect(content: bytes) -> str:
    """A codec that adds no mark and keeps the byte order, so that the file can be written back."""
    import chardet

    # Twice, or it would take the last letter of a Windows-1252 file for UTF-8 that was cut off.
    sample = content * 2
    found = chardet.detect(
        sample, max_bytes=len(sample), include_encodings=_ENCODINGS, compat_names=False
    )
    # It names none for text that starts like a binary format, as "ID3 tags" does.
    name = (found["encoding"] or "utf-8").removesuffix("-sig")
    if name in ("utf-16", "utf-32"):
        return f"{name}-le" if content.startswith(b"\xff") else f"{name}-be"
    return name
