"""From a file's bytes to its Document."""

import re
from itertools import pairwise
from typing import Any

from univocal.core.digest import digest
from univocal.markdown.blocks import BlockReader
from univocal.markdown.frontmatter import Frontmatter, read_frontmatter
from univocal.markdown.model import Document, Parsed, Span, unpack
from univocal.markdown.unread import OpenFence, closed_late, refuse_if_unreadable
from univocal.repo.encoding import WINDOWS_1252, decode

# What YAML or TOML wraps a string in: a block scalar's header, quotes, escaped line ends.
_STRING_SYNTAX = re.compile(r"""\A[|>][-+\d]*|\A["']+|["']{1,3}\Z|\\[nt]""")
_PARAGRAPH_INDENT = re.compile(r"(?:\A|\n *+\n)[ \n]*+")
_MOST_OPEN = 5
_NOT_UTF_8 = "not valid UTF-8, so it was read as Windows-1252; save it as UTF-8"


def parse_file(path: str, content: bytes) -> Document:
    parsed, blocks = parse(content)
    return Document(path, content, digest(content), parsed, lambda: list(map(unpack, blocks)))


def parse(content: bytes) -> tuple[Parsed, list[tuple[Any, ...]]]:
    """With the packed blocks. Raises UnreadableError for what is not text, or is past a limit."""
    decoded = decode(content)
    refuse_if_unreadable(source := decoded.text)
    frontmatter, encoded = read_frontmatter(source), source.encode()
    reader = _read_past_open_fences(source, encoded, frontmatter)
    reader.notices += closed_late(encoded)
    reader.notices += [frontmatter.problem] if frontmatter.problem else []
    reader.notices += [(0, _NOT_UTF_8)] if decoded.encoding == WINDOWS_1252 else []
    parsed = Parsed(
        encoding=decoded.encoding,
        fences=reader.fences,
        fields={key: (field.value, field.span) for key, field in frontmatter.fields.items()},
        comments=reader.comments,
        html_ids=reader.html_ids,
        body_start=frontmatter.end,
        code_blocks=reader.code_blocks,
        includes_text=reader.includes_text,
        notices=sorted(reader.notices),
    )
    return parsed, reader.blocks


def _read_past_open_fences(source: str, encoded: bytes, frontmatter: Frontmatter) -> BlockReader:
    """A fence whose end was forgotten is taken to end where the prose starts again."""
    ended: list[OpenFence] = []
    while True:
        reader = BlockReader()
        if frontmatter.start:
            reader.read(source[: frontmatter.start].encode(), 0)
        if description := frontmatter.fields.get("description"):
            start = len(source[: description.span[0]].encode())
            reader.read(_unwrapped(source, description.span).encode(), start, "description")
        cuts = sorted(fence.prose for fence in ended)
        for start, end in pairwise([len(source[: frontmatter.end].encode()), *cuts, len(encoded)]):
            reader.read(encoded[start:end], start)
        if not reader.open_fences or len(ended) == _MOST_OPEN:
            break
        ended.append(reader.open_fences[0])
    read = "this code fence {}; close it. The text that it hides was read all the same"
    reader.notices += ((fence.start, read.format(fence.cause)) for fence in ended)
    unread = "not checked: the text after this code fence, which {}"
    reader.notices += ((fence.start, unread.format(fence.cause)) for fence in reader.open_fences)
    return reader


def _unwrapped(source: str, span: Span) -> str:
    """A frontmatter string as Markdown, with every character still at its offset."""
    text = _STRING_SYNTAX.sub(lambda syntax: " " * len(syntax[0]), source[span[0] : span[1]])
    # An indented paragraph would be code.
    return _PARAGRAPH_INDENT.sub(lambda indent: "\n" * len(indent[0]), text)
