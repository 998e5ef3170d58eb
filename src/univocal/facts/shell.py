"""The commands in a page's code spans and blocks, and the folders that they run in."""

from collections.abc import Iterator
from typing import NamedTuple

from univocal.core.patterns import lazy
from univocal.facts.code import Code, joined, starting_folders, words_in
from univocal.facts.mentions import Mentions
from univocal.facts.model import Fact
from univocal.repo.tree import Tree

_SHELLS = ("", "bash", "sh", "shell", "zsh", "fish", "console", "shell-session", "powershell")
_LANGUAGE = lazy(r"[ >]*(?:```+|~~~+) *([\w-]*).*\n")
_TOKEN = lazy(
    r"""(?<!\S)#.*|\\\n|\n(?:[ >]*\n)?|&&|\|\|?|[;()]|(?:"[^"\n]*"|'[^'\n]*'|[^\s;()|&])+"""
)
_BEFORE_THE_PROGRAM = lazy(r"[$%>]|sudo|time|npx|bunx|\w+=.*")
_WRAPPERS = (["uv", "run"], ["poetry", "run"], ["pipenv", "run"], ["pdm", "run"], ["pnpm", "exec"])
# What follows these happens in a project of the reader's, or on another machine.
_LEAVES = lazy(
    r"(?:(?:npm|pnpm|yarn|bun) (?:create|init)|create-\S+|cargo (?:new|init)|go mod init|uv init"
    r"|git init|ssh|tar|unzip)(?: |$)"
)
_PROGRAMS = (
    "npm|pnpm|yarn|bun|make|just|task|deno|composer|python|python3|node|tsx|ts-node|bash|sh|source"
    "|ruby|php|pytest|vitest|jest|go|cargo|flutter|pip|pip3|cp|-m"
)
_PROGRAM = lazy(rf"\./|(?:{_PROGRAMS}) ")
# Code with none of these words holds no command that we know, and does not leave.
_CUES = frozenset(words_in(f"{_PROGRAMS} create init ssh tar unzip".encode()))
_CLONE = lazy(r"(?m)clone .*?([\w.-]+?)(?:\.git)?[ \t\r]*(?:$|&&|`)")
_FOLDER_FLAGS = ("-C", "--prefix", "--cwd", "--dir", "--directory")
_ELSEWHERE = "?"


class Command(NamedTuple):
    words: list[str]
    starts: list[int]
    """Where each word is in the page."""
    page: str
    route: str
    """The folders entered before it, one a line. An empty line may lead back to the start."""

    def fact(self, kind: str, key: str, value: str, word: int, length: int) -> Fact:
        start = self.starts[word]
        return Fact(kind, key, value, self.page, start, start + length, self.route)


def commands(page: Mentions) -> Iterator[Command]:
    """Those that run a file, or a program that we know."""
    clones = _CLONE.findall(page.document.source)
    left: set[int | None] = set()  # The section in which the reader went elsewhere.
    for code in page.code(_may_run):
        opening = None if code.within else _LANGUAGE.match(code.text)
        block = code.block
        is_heading = block and block.kind == "heading"
        section = block and (block.number if is_heading else max(block.section, default=-1))
        route = [_ELSEWHERE] if section in left else list[str]()
        for words, starts in _split(code.text, opening.end() if opening else 0, code.span[0]):
            if words[:1] in (["cd"], ["pushd"]):
                top, _, rest = "".join(words[1:2]).partition("/")
                route.append(f"./{rest}" if top in clones else "".join(words[1:2]) or _ELSEWHERE)
            elif not words:
                route += [""] * bool(route)
            elif _LEAVES.match(" ".join(words[:3])):
                route.append(_ELSEWHERE)
                left = left if code.within else {section}
            elif _PROGRAM.match(" ".join(words[:2])):
                own = []
                if at := next((n for n, word in enumerate(words) if word in _FOLDER_FLAGS), 0):
                    own = words[at + 1 : at + 2]
                    del words[at : at + 2], starts[at : at + 2]
                yield Command(words, starts, page.document.path, "\n".join(route[-20:] + own))


def _may_run(code: str) -> bool:
    opening = _LANGUAGE.match(code) if "\n" in code else None
    if opening and opening[1].lower() not in _SHELLS:
        return False
    return "./" in code or (" " in code and not _CUES.isdisjoint(words_in(code.encode())))


def _split(text: str, start: int, offset: int) -> Iterator[tuple[list[str], list[int]]]:
    """The words of each command, and no words where the reader may have gone back."""
    words: list[str] = []
    starts: list[int] = []
    is_chain = False
    for found in _TOKEN.finditer(f"{text}\n", start):
        token = found[0]
        if token[0] in "\n&|;()#":
            if words:
                yield words, starts
            # Lines such as `cd web && make` are each meant to be run from the start.
            if token[0] in "#)" or token.count("\n") > 1 or (token == "\n" and is_chain):
                yield [], []
            words, starts = [], []
        elif token != "\\\n" and (words or not _BEFORE_THE_PROGRAM.fullmatch(token)):
            words.append(token)
            starts.append(offset + found.start())
            if words in _WRAPPERS:
                words, starts = [], []
        is_chain = "&&" in token or (is_chain and "\n" not in token)


def folders_of(route: str, page: str, tree: Tree, code: Code) -> list[str]:
    """Those that a command may run in. There are none when it is out of the repository."""
    here = start = starting_folders(page)
    for step in route.split("\n") if route else ():
        if not step:
            here = here + start
            continue
        onward = [to for folder in here if (to := joined(folder, step)) in tree.folders]
        anew = (joined(folder, step) for folder in start)
        found = onward or [*anew, *code.ending_in(step.strip("./"))]
        if not (here := [folder for folder in dict.fromkeys(found) if folder in tree.folders]):
            break
    return list(dict.fromkeys(here))
