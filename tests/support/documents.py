"""Looking at a parsed text."""

import re

from univocal.markdown.parse import parse_file


def parse(source):
    return parse_file("a.md", source if isinstance(source, bytes) else source.encode())


def words(source):
    return [word for block in parse(source).blocks for word in re.findall(r"\w+", block.prose)]


def places(source, phrase):
    """The line, column and text of each match in the prose."""
    document = parse(source)
    return [
        document.locate(block, *found.span())[1:4]
        for block in document.blocks
        for found in re.finditer(phrase, block.prose)
    ]
