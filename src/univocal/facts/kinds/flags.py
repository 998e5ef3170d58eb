"""Flags that a page passes to a program of the repository, and that no source file has."""

import re
from collections.abc import Iterator
from itertools import takewhile

from univocal.core.patterns import lazy
from univocal.facts.model import Dead, Fact
from univocal.facts.pages import Pages, is_excused
from univocal.facts.shell import Command

_RUNS = lazy(r"(?:(?:python3? )?-m ([\w.]+)|(?:python3? |node |\./)([\w./-]+\.(?:py|m?js))) ")
_FLAG = lazy(r"--(?:no-)?(?!help|version)([a-z][\w-]+)")
_SPELLED = lazy(r"""((?:argument|option)\([\s"'\w,-]{0,20}?)?--(?:no-)?([a-z][\w-]+)""")


def absent(pages: Pages, flag: Fact) -> Dead | None:
    """Only where the program spells out its flags. Others make them from names in the code."""
    code, files = pages.code, pages.project.tree.files
    programs = [path for path in (flag.value, *code.ending_in(flag.value)) if path in files]
    own = [fact.key for fact in code.declared(programs, _spelled) if fact.value]
    if len(programs) != 1 or len(own) < 2 or any(name.startswith(flag.key) for name in own):
        return None
    parts, snake = flag.key.split("-"), flag.key.replace("-", "_")
    held = code.holders([*parts, snake])
    paths = set.intersection(*(set(held.get(part, ())) for part in parts))
    known = {fact.key for fact in code.declared(sorted(paths), _spelled)}
    is_known = flag.key in known or programs[0] in held.get(snake, ())
    if is_known or is_excused(mention := pages.mention(flag), flag.key):
        return None
    message = f"{programs[0]} has no flag {mention.text}"
    return Dead("name", mention.text, mention, message, None, (programs[0],))


def passed(command: Command) -> Iterator[Fact]:
    """The value is the program's file."""
    if runs := _RUNS.match(" ".join(command.words)):
        file = runs[2] or runs[1].replace(".", "/") + ".py"
        for at, flag in enumerate(map(_FLAG.match, takewhile("--".__ne__, command.words))):
            if flag:
                yield command.fact("flag", flag[1], file, at, flag.end())


def _spelled(path: str, text: str) -> Iterator[Fact]:
    """A flag has a value if the file declares it and takes no others."""
    is_open = re.search(r"parse_known_args|REMAINDER|(?i:ignore_unknown|allowUnknown)", text)
    for found in _SPELLED.finditer(text):
        yield Fact("flag", found[2], "own" * bool(found[1] and not is_open), path, 0, 0)
