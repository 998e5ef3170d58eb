"""The names that lines of code define, in any language."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

LONGEST_LINE = 400
"""A longer one is generated."""
COMMENT = re.compile(r"\s*(?:#(?!\[|define)|//|/\*|\*\s|--\s|;|<!--)")

COMPOUND = re.compile(r"--\w|.*(?:[A-Za-z\d][_-][A-Za-z]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{2})")
_NAME = r"([A-Za-z_]\w*)"
_KEY = r"([A-Za-z_][\w-]*)"
_MODIFIERS = (
    r"(?:(?:export|default|declare|pub(?:\(\w+\))?|public|protected|static|async|abstract|final"
    r"|readonly|override|data|sealed|open)\s+)*"
)
# These are sure enough to define a name that is a plain word.
_DECLARATIONS = (
    rf"^\s*{_MODIFIERS}(?:def|defp|class|fn|fun|func(?:\s*\([^)]*\))?|function\*?|interface"
    rf"|type|struct|enum|trait|module|object|#define)\s+(?:self\.)?{_NAME}"
    r"(?=\s*(?:$|[^\w\s]|struct|interface|extends|implements|do$|\d))",
    rf"""\b(?:name|alias|rename|Use)["']?\s*[:=]\s*["']{_KEY}["']""",
    rf"""\b(?i:tool|command|add_parser|register\w*)\(\s*["']{_KEY}["']""",
)
_IN_A_PROGRAM = (
    # A variable, unless it is local.
    rf"^{_MODIFIERS}(?:const|let|var|val)\s+{_NAME}",
    rf"^{_NAME}\s*(?::[^=]+)?=(?!=)",
    # A method, a shell function, or a member with its type before it.
    rf"^\s*{_MODIFIERS}{_NAME}\s*\([^()]*\)\s*(?::[^={{]+)?\{{\s*$",
    rf"^\s*(?:public|protected)\s[\w<>\[\],.? ]*?\s{_NAME}\s*[(;={{]",
    # A member of a block in Go.
    r"^\t([A-Z]\w+)\s+(?:=\s|[\w.*\[\]]+(?:\s+`.*)?$)",
    r"^\t([A-Z]\w+)\((?:\w+ [\w.*\[]|\) [\w(*\[])",
    # An environment variable.
    r"""(?i:env)\w*(?:::\w+|\.get)?(?:\.|[(\[]\s*["'])([A-Z][A-Z\d]*_\w+)""",
    r"\$\{([A-Z][A-Z\d]*_\w+):?[-=?]",
    # A key in a tag, or one that is looked up.
    rf"""\b(?:json|yaml|toml|cfg|env|mapstructure):"{_KEY}""",
    rf"""\b(?i:config|settings|options|cfg)(?:\.get\w*\(|\[)["']{_KEY}["']""",
)
# These may as well be a parameter, or mirror the data of another program.
_FIELDS = (
    # A field with its type.
    rf"^(?:\t| {{2}}| {{4}}){_MODIFIERS}{_NAME}\??:\s*(?:[A-Z]\w+|str|string|int|float|bool"
    r"|boolean|number|list|dict|z\.|[ui]\d+|usize)\b",
    # A key with a constant.
    rf"""^(?:\t| {{2}}| {{4}})["']?{_KEY}["']?:\s*(?:["'\d]|(?i:true|false|null|none)\b)""",
)
_FLAGS = (
    r"""(?i:argument|option|flag)\w*\(\s*(?:[^,()]{1,20},\s*)?"""
    r"""["'](?:-\w,? )?--([a-z][\w-]+)""",
    r"""^\s*(?:["']-\w["'],\s*)?["']--([a-z][\w-]+)["'],\s*(?:$|\w+=|["']-\w["'])""",
    r"""(?:case|==|includes\()\s*["']--([a-z][\w-]+)["']""",
    r"^\s*(?:-\w\s*\|\s*)?--([a-z][\w-]+)(?:=\*)?(?:\s*\|\s*-\w)?\)",
    r"""(?i:flag\w*(?:\(\))?|\bfs)(?:\.\w+)?\(\s*(?:&[\w.]+,\s*)?"([a-z][\w-]+)",""",
    r"""\blong(?:\s*=\s*|\()"([a-z][\w-]+)["]""",
)
_IN_SETTINGS = (rf"""^\s*(?:export |ENV |ARG |- )?["']?{_KEY}["']?\s*[:=]""",)
_STRING = re.compile(r"""["']([a-z][\w-]+)["']""")
_TOKEN = re.compile(r"[\w-]+")


def added_names(hunks: Iterable[str]) -> set[str]:
    """All that the new lines hold. A string may be a flag without its dashes."""
    text = "\n".join(line for hunk in hunks for line in _lines(hunk, "+"))
    return {*_TOKEN.findall(text), *(f"--{word}" for word in _STRING.findall(text))}


def removed_names(
    hunks: Iterable[str], added: set[str], *, is_program: bool
) -> Iterator[tuple[str, str, bool]]:
    """Those that a file's patch stops defining.

    Each comes with the name in its place or nothing, and whether it was only ever a field.
    """
    removed: dict[str, str] = {}
    firm: set[str] = set()
    for hunk in hunks:
        old, new = _lines(hunk, "-"), _lines(hunk, "+")
        for line in old:
            for name in _defined(line, is_program):
                if name not in added:
                    removed[name] = removed.get(name) or _successor(name, line, old, new)
                    if not is_program or name not in _found(line, _FIELDS):
                        firm.add(name)
    return ((name, now, name not in firm) for name, now in removed.items())


def _lines(hunk: str, sign: str) -> list[str]:
    signed = (line[1:] for line in hunk.split("\n") if line[:1] == sign)
    return [line for line in signed if len(line) < LONGEST_LINE and not COMMENT.match(line)]


def _defined(line: str, is_program: bool) -> Iterator[str]:
    if not is_program:
        return filter(COMPOUND.match, _found(line, _IN_SETTINGS))
    flags = (f"--{name}" for name in _found(line, _FLAGS))
    others = filter(COMPOUND.match, _found(line, _IN_A_PROGRAM + _FIELDS))
    return chain(_found(line, _DECLARATIONS), others, flags)


def _found(line: str, patterns: tuple[str, ...]) -> Iterator[str]:
    matches = (pattern.search(line) for pattern in _compiled(patterns))
    return (found[1] for found in matches if found and len(found[1]) > 2)


@cache
def _compiled(patterns: tuple[str, ...]) -> list[re.Pattern[str]]:
    """Compiling takes a hook longer than all else, and most commits remove no line of code."""
    return list(map(re.compile, patterns))


def _successor(name: str, line: str, old: list[str], new: list[str]) -> str:
    """What stands in its place in a new line that is otherwise the same."""
    word = name.lstrip("-")
    before, _, after = line.partition(word)
    found = {
        other[len(before) : len(other) - len(after)]
        for other in new[:50]
        if other.startswith(before) and other.endswith(after) and other not in old
    }
    # In a large rewrite, two lines such as `def NAME(self):` are alike by chance.
    is_likely = [n for n in found if len(old) == len(new) <= 3 or _parts(n) & _parts(word)]
    if len(is_likely) == 1 and _TOKEN.fullmatch(is_likely[0]):
        return name.removesuffix(word) + is_likely[0]
    return ""


def parts_of(name: str) -> list[str]:
    return [part.lower() for part in re.findall(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z\d]+", name)]


def _parts(name: str) -> set[str]:
    return set(parts_of(name))
