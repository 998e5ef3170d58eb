"""Frontmatter: its top-level values as strings, with their positions.

It is split off here and read as YAML events, because loaders lose positions, turn `no` into
False and expand aliases without bound.
"""

import re
from itertools import accumulate
from typing import NamedTuple

from univocal.core.errors import UnreadableError
from univocal.core.patterns import lazy
from univocal.markdown.model import Field
from univocal.markdown.unread import has_prose
from univocal.repo.data import MAX_DEPTH, InvalidError, TooDeepError, load_toml, yaml_events

MAX_CHARACTERS = 256 * 1024

_COMMENTS = lazy(r"(?:\s*+(?>(?:<!--.*?-->|\{/\*.*?\*/\})))*+", re.S)
_OPENING = lazy(r"\s*?^(-{3,}|\+{3})[ \t]*\n", re.M)
_CLOSING = {
    "-": lazy(r"^(?:-{3,}|\.{3})[ \t]*$", re.M),
    "+": lazy(r"^\+{3}[ \t]*$", re.M),
}
_STARTS_LIKE_DATA = lazy(r"""(?:[ \t]*(?:#.*)?\n)*+[ \t]*(?:["']?[\w$.-]+["']?[ \t]*[:=]|\Z)""")
# A key on each line, with words that need no quotes, or that have quotes and need no escapes.
_PLAIN_YAML = lazy(
    r"(?:\w[\w-]{0,99}: +"
    r"""(?:\w(?:[^:#\n]|:(?=\S)|(?<! )#)*+(?<!["' ])|"\w[^"\\\n]*+(?<![' ])")\n)++"""
)
_LINE = lazy(r"""^["']?([\w-]+)["']?[ \t]*[:=][ \t]*+(.*)""", re.M)


class Frontmatter(NamedTuple):
    end: int = 0
    """Where the body starts."""
    fields: dict[str, Field] = {}  # noqa: RUF012
    problem: tuple[int, str] | None = None
    """A byte, and what is wrong there."""
    start: int = 0
    """Where the comments above it end, such as a licence."""


def read_frontmatter(source: str) -> Frontmatter:
    comments = _COMMENTS.match(source)
    above = comments.end() if comments else 0
    opening = _OPENING.match(source, above)
    closing = opening and _CLOSING[opening[1][0]].search(source, opening.end())
    if not opening or not closing:
        return Frontmatter()
    start = opening.end()
    text = source[start : closing.start()].replace("\u00a0", " ")
    is_toml = opening[1] == "+++"
    if not is_toml and not _STARTS_LIKE_DATA.match(text) and not _has_spaced_keys(text):
        return Frontmatter()  # A file that opens with a horizontal rule.
    if above and (text.startswith("\n") or not (_LINE.search(text) or _has_spaced_keys(text))):
        return Frontmatter()  # Below a comment, a rule is likelier than it is on the first line.
    if len(text) > MAX_CHARACTERS:
        raise UnreadableError(f"its frontmatter is over the limit of {MAX_CHARACTERS >> 10} KiB")
    try:
        fields = _toml_fields(text, start) if is_toml else _yaml_fields(text, start)
    except TooDeepError as error:
        raise UnreadableError(f"its frontmatter is nested over {MAX_DEPTH} levels deep") from error
    except InvalidError as error:
        if above and "\n\n" in text:
            return Frontmatter()
        line_end = start + len("\n".join(text.split("\n")[:-1][: error.line]))
        byte = len(source[:line_end].encode())
        problem = f"frontmatter is not valid {'TOML' if is_toml else 'YAML'}: {error.cause}"
        if has_prose(text.partition("\n\n")[2].encode()):
            problem = "not checked: the text in this frontmatter, which is invalid or closed late"
        return Frontmatter(closing.end(), _line_fields(text, start), (byte, problem), above)
    return Frontmatter(closing.end(), fields, start=above)


def _has_spaced_keys(text: str) -> bool:
    """Whether it opens with a key such as `Last updated:`, and not with prose after a rule."""
    return re.match(r"\w+(?: \w+){1,2}: ", text) is not None and "\n\n" not in text


def _yaml_fields(text: str, start: int) -> dict[str, Field]:
    # Importing the parser takes a tenth of a hook's time.
    if _PLAIN_YAML.fullmatch(text) and text.replace("\n", "").isprintable():
        return _line_fields(text, start)
    line_starts = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=start))
    fields: dict[str, Field] = {}
    key: str | None = None
    # YAML also ends a line at these, which would shift its line numbers against ours.
    for depth, kind, event in yaml_events(re.sub("[\x85\u2028\u2029]", " ", text)):
        if depth == 1 and not kind.endswith("EndEvent"):
            value = event.value if kind == "ScalarEvent" else ""
            if key and value:
                first = line_starts[event.start_mark.line] + event.start_mark.column
                last = line_starts[event.end_mark.line] + event.end_mark.column
                fields[key] = Field(value.strip(), (first, last))
            key = value.lower() if key is None else None
    return fields


def _toml_fields(text: str, start: int) -> dict[str, Field]:
    load_toml(text)
    return _line_fields(re.split(r"(?m)^\[", text)[0], start)


def _line_fields(text: str, start: int) -> dict[str, Field]:
    """One-line values, so that one bad line does not hide a file's status or date."""
    return {
        line[1].lower(): Field(value.strip("\"'"), (at := start + line.start(2), at + len(value)))
        for line in _LINE.finditer(text)
        if (value := line[2].rstrip())
    }
