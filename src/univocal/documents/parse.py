"""From a file's bytes to its Document."""

import re

from univocal.documents.blocks import BlockReader
from univocal.documents.frontmatter import read_frontmatter
from univocal.documents.model import Document, Span
from univocal.encoding import FALLBACK, decode
from univocal.findings import Notice

# What YAML or TOML wraps a string in: a block scalar's header, quotes, escaped line ends.
_STRING_SYNTAX = re.compile(r"""\A[|>][-+\d]*|\A["']+|["']+\Z|\\[nt]""")


def parse_file(path: str, content: bytes) -> Document:
    """Raises UnreadableError for a file that is not text, or is past a limit."""
    decoded = decode(content)
    document = parse(path, decoded.text)
    if decoded.encoding == FALLBACK:
        document.notices.append(Notice(path, 1, "not valid UTF-8, so it was read as Windows-1252"))
    return document


def parse(path: str, source: str) -> Document:
    frontmatter = read_frontmatter(source)
    reader = BlockReader()
    if description := frontmatter.fields.get("description"):
        start = _bytes_before(source, description.span[0])
        reader.read(_unwrapped(source, description.span), start, "description")
    reader.read(source[frontmatter.end :], _bytes_before(source, frontmatter.end))
    notices = [Notice(path, *frontmatter.problem)] if frontmatter.problem else []
    return Document(
        path, source, reader.blocks, frontmatter.fields, reader.comments, reader.html_ids, notices
    )


def _unwrapped(source: str, span: Span) -> str:
    """A frontmatter string as Markdown, with every character still at its offset."""
    return _STRING_SYNTAX.sub(lambda syntax: " " * len(syntax[0]), source[span[0] : span[1]])


def _bytes_before(source: str, offset: int) -> int:
    return len(source[:offset].encode())
