"""A short cut for the usual frontmatter, because loading PyYAML costs more than checking a file."""

import re

from univocal.documents.model import Field

_KEY = r"\w[\w-]{0,80}+"
_QUOTED = r""""[^"\\\n]*+"|'[^'\n]*+'"""
_SCALAR = rf"(?:{_QUOTED}|[\w(/](?:[^\s:]++|:(?=\S)| ++(?=[^\s#]))*+)"
_FLAT_LIST = rf"\[(?:(?:\w[\w ./-]*+|{_QUOTED})(?:, *+|(?=\])))*+\]"
_ENTRY = re.compile(
    rf"(?P<key>{_KEY}):(?: ++(?P<scalar>{_SCALAR})| ++{_FLAT_LIST}"
    r"| ++(?P<folded>>-?(?=\n(?P<margin> ++))(?:\n(?P=margin)\S.*+)++)(?=\n(?!\n))"
    rf"|(?=\n(?P<lead> *+- ))(?:\n(?P=lead){_SCALAR})++"
    rf"|(?=\n(?P<indent> ++))(?:\n(?P=indent){_KEY}: ++(?:{_SCALAR}|{_FLAT_LIST}))++)? *+\n++"
)


def simple_fields(text: str, start: int) -> dict[str, Field] | None:
    """What the YAML parser would give, or None if the text needs that parser."""
    fields, at = {}, 0
    while entry := _ENTRY.match(text, at):
        at = entry.end()
        if written := entry["folded"]:
            value = " ".join(line.lstrip() for line in written.split("\n")[1:])
            span = (start + entry.start("folded"), start + at)
        else:
            written = entry["scalar"] or ""
            value = written[1:-1] if written.startswith(("'", '"')) else written
            span = (start + entry.start("scalar"), start + entry.end("scalar"))
        if value:
            fields[entry["key"].lower()] = Field(value.strip(), span)
    return fields if at == len(text) and text.replace("\n", "").isprintable() else None
