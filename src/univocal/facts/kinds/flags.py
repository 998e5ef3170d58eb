"""Flags that a page passes to a program of the repository, and that no source file has."""

import re
from collections.abc import Iterator

from univocal.core.patterns import lazy
from univocal.facts.mentions import Mentions
from univocal.facts.model import Dead, Fact
from univocal.facts.pages import Pages, is_excused
from univocal.facts.shell import commands

_RUNS = lazy(r"(?:(?:python3? )?-m ([\w.]+)|(?:python3? |node |\./)([\w./-]+\.(?:py|m?js))) ")
_FLAG = lazy(r"--(?:no-)?(?!help|version)([a-z][\w-]+)")
_SPELLED = lazy(r"""((?:argument|option)\([\s"'\w,-]{0,20}?)?--(?:no-)?([a-z][\w-]+)""")


def dead(pages: Pages) -> Iterator[Dead]:
    """Only where the program spells out its flags. Others make them from names in the code."""
    code, files = pages.code, pages.project.tree.files
    for flag in pages.stated(_passed):
        programs = [p for p in (flag.value, *code.ending_in(flag.value)) if p in files]
        own = [fact.key for fact in code.declared(programs, _spelled) if fact.value]
        if len(programs) != 1 or len(own) < 2 or any(o.startswith(flag.key) for o in own):
            continue
        parts, snake = flag.key.split("-"), flag.key.replace("-", "_")
        held = code.holders([*parts, snake])
        paths = set.intersection(*(set(held.get(part, ())) for part in parts))
        known = {fact.key for fact in code.declared(sorted(paths), _spelled)}
        is_known = flag.key in known or programs[0] in held.get(snake, ())
        if not (is_known or is_excused(mention := pages.mention(flag), flag.key)):
            message = f"{programs[0]} has no flag {mention.text}"
            yield Dead("name", mention.text, mention, message, None, (programs[0],))


def _passed(page: Mentions) -> Iterator[Fact]:
    """The value is the program's file."""
    for words, starts, _ in commands(page, _RUNS.search) if " --" in page.document.source else ():
        if runs := _RUNS.match(" ".join(words)):
            file = runs[2] or runs[1].replace(".", "/") + ".py"
            for word, at in zip(words[: [*words, "--"].index("--")], starts, strict=False):
                if flag := _FLAG.match(word):
                    yield Fact("flag", flag[1], file, page.document.path, at, at + flag.end())


def _spelled(path: str, text: str) -> Iterator[Fact]:
    """A flag has a value if the file declares it and takes no others."""
    is_open = re.search(r"parse_known_args|REMAINDER|(?i:ignore_unknown|allowUnknown)", text)
    for found in _SPELLED.finditer(text):
        yield Fact("flag", found[2], "own" * bool(found[1] and not is_open), path, 0, 0)
