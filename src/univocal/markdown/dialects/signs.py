"""The quick look that spares plain Markdown the translation."""

import re

# Each starts with one fixed byte, which `re` finds many times faster than a choice of bytes.
_SIGNS = (
    re.compile(
        rb"""\n[ \t]*+(?:!!!|\?\?\?|===[!+]* "|:[: \t]|///|--8<--|\*\[|\[TOC\]|>[ \t>]*+\[!"""
        rb"|%%|import |export )"
    ),
    re.compile(rb"\{(?:[{%#:.]|/\*| [#.]| ?[\w-]++=|(?<==\{))"),
    re.compile(rb"\xc2\xa0(?<=[-*+#.)]..)"),
)
_COMPONENT = re.compile(rb"</?[A-Z][\w.]*?[a-z]")
_FENCES = (re.compile(rb"```+"), re.compile(rb"~~~+"))


def signs_of_dialect(markdown: bytes, start: int) -> list[int]:
    """An offset in each line that the translator must see, in order. Plain Markdown has none."""
    text = b"\n" + markdown[start:]
    found = [start + sign.end() - 2 for pattern in _SIGNS for sign in pattern.finditer(text)]
    # A component is closed, or closes itself. A placeholder such as <Name> is neither.
    if found or b"/>" in text or re.search(b"</[A-Z]", text):
        found += [start + sign.end() - 2 for sign in _COMPONENT.finditer(text)]
    if found:
        found += [start + sign.end() - 2 for pattern in _FENCES for sign in pattern.finditer(text)]
    return sorted(found)
