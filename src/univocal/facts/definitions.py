"""The names that lines of code define, in any language."""

import re
from collections.abc import Iterator

from univocal.facts.files import COMMENT, COMPOUND, LONGEST_LINE, defines_names, is_source, words_of
from univocal.repo.history import FileDiff

_NAME = r"([A-Za-z_]\w*)"
_KEY = r"([A-Za-z_][\w-]*)"
_MODIFIERS = (
    r"(?:(?:export|default|declare|pub(?:\(\w+\))?|public|protected|static|async|abstract|final"
    r"|readonly|override|data|sealed|open)\s+)*"
)
# A tool or a command is registered by a string.
_REGISTERED = (
    rf"""\b(?:name|alias|rename|Use)["']?\s*[:=]\s*["']{_KEY}["']""",
    rf"""\b(?i:tool|command|add_parser|register\w*)\(\s*["']{_KEY}["']""",
)
# These are sure enough to define a name that is a plain word.
_DECLARATIONS = (
    rf"^\s*{_MODIFIERS}(?:def|defp|class|fn|fun|func(?:\s*\([^)]*\))?|function\*?|interface"
    rf"|type|struct|enum|trait|module|object|#define)\s+(?:self\.)?{_NAME}"
    r"(?=\s*(?:$|[^\w\s]|struct|interface|extends|implements|do$|\d))",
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


def removed_names(files: list[FileDiff]) -> Iterator[tuple[str, tuple[str, str, str]]]:
    """Those that a patch stops defining, as `Removals.names` holds them."""
    files = [file for file in files if defines_names(file.path)]
    text = "\n".join(line for file in files for hunk in file.hunks for line in _lines(hunk, "+"))
    # A string may be a flag without its dashes.
    added = {*_TOKEN.findall(text), *(f"--{word}" for word in _STRING.findall(text))}
    for path, hunks in files:
        file_name = path.rpartition("/")[2]
        is_program = is_source(path) or ("." not in file_name and file_name != "Dockerfile")
        removed: dict[str, tuple[str, str, str]] = {}
        for old, new in ((_lines(hunk, "-"), _lines(hunk, "+")) for hunk in hunks):
            defined = ((line, *own) for line in old for own in _defined(line, is_program).items())
            for line, name, form in (own for own in defined if own[1] not in added):
                _, now, earlier = removed.get(name, (path, "", form))
                now = now or _successor(name, line, old, new)
                removed[name] = path, now, form if form == earlier else ""
        yield from removed.items()


def _lines(hunk: str, sign: str) -> list[str]:
    signed = (line[1:] for line in hunk.split("\n") if line[:1] == sign)
    return [line for line in signed if len(line) < LONGEST_LINE and not COMMENT.match(line)]


def _defined(line: str, is_program: bool) -> dict[str, str]:
    """Each name with its form."""
    if not is_program:
        return dict.fromkeys(filter(COMPOUND.match, _found(line, _IN_SETTINGS)), "")
    flags = (f"--{name}" for name in _found(line, _FLAGS))
    others = filter(COMPOUND.match, _found(line, _IN_A_PROGRAM))
    found = dict.fromkeys((*_found(line, _DECLARATIONS), *others, *flags), "")
    found |= dict.fromkeys(_found(line, _REGISTERED), "quoted")
    return found | dict.fromkeys(filter(COMPOUND.match, _found(line, _FIELDS)), "field")


def _found(line: str, patterns: tuple[str, ...]) -> Iterator[str]:
    matches = (re.search(pattern, line) for pattern in patterns)
    return (found[1] for found in matches if found and len(found[1]) > 2)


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
    parts = set(words_of(word))
    is_likely = [n for n in found if len(old) == len(new) <= 3 or parts & set(words_of(n))]
    if len(is_likely) == 1 and _TOKEN.fullmatch(is_likely[0]):
        return name.removesuffix(word) + is_likely[0]
    return ""
