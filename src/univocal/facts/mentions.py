"""Where a page has a link, or names a path or a name of the code."""

import re
from collections.abc import Callable, Iterator, Set
from functools import cached_property

from univocal.core.patterns import lazy
from univocal.facts.model import Form, Mention
from univocal.markdown.model import Block, Document, Mark, Span

Test = Callable[[str], object]
_LONGEST = 200
_BETWEEN_WORDS = r"""\s\0"'`()\[\],;=|"""
# It skips to the next word with a slash or a dot.
_WORD = lazy(rf"(?:[^/.]*[{_BETWEEN_WORDS}])?([^{_BETWEEN_WORDS}]*+)")
_PATH = lazy(
    r"((?:\.{0,2}/)?(?:[\w.@+-]+/)*[\w.+-]*[\w/])"
    r"(?:(?<=/)\*\S*|:[\d,–-]+|#[\w-]*|::?[\w:]+)?[.:!?]*"
)
_INNER_MARK = lazy(r"/|\.[\w.+-]")
_NAME = lazy(r"(?<![\w-])--[a-z][\w-]*|\w+(?:-\w+)*")
_DEFINITION = lazy(r"^[ >]*\[[^\]\n]+\]:\s*<?([^\s>]+)", re.M)
_URL = lazy(r"https?://[^\s\0<>\"'`)\]]*[\w/]")
# Drawn branches, or a folder over an indented line.
_TREE = lazy(r"├[─ ]|└[─ ]|--(?<=[|+`\\]--) |\n( *)[\w.@-][\w.@/-]*/(?: .*)?\n\1 +[\w.@-]")
_TREE_ENTRY = lazy(r"^([ \t\xa0>│├└─┬|+`\\-]*+)(?:([\w.@][\w.@/+-]*+)(?=$|\s)|[\w<{[(]\S*/)", re.M)


class Mentions:
    def __init__(self, document: Document) -> None:
        self.document = document

    def links(self) -> Iterator[Mention]:
        """With the URLs that stand bare in prose or code."""
        document = self.document
        for block in document.blocks:
            for mark in _unstruck(block):
                if mark.kind in ("link", "image") and mark.target:
                    within = mark.start, mark.end
                    for span in self._addresses(mark):
                        yield Mention(document, "link", mark.target, span, block, within)
            for found in _URL.finditer(block.text) if "://" in block.text else ():
                if not document.marks_over(block, *found.span()):
                    yield self._in_block("link", block, found[0], found.start())
        for code in self.code(_URL.search):
            yield from (part(code, "link", url[0], url.start()) for url in _URL.finditer(code.text))

    def paths(self) -> Iterator[Mention]:
        """All that could be one: it has a slash or a dot, or is an entry of a tree."""
        yield from self.paths_in_text(_INNER_MARK.search, ".")
        yield from (entry for tree in self.trees() for entry in tree)
        for code in self.fences(lambda text: not _is_tree(text)):
            for path, start in _paths_in(code.text, _INNER_MARK.search):
                yield part(code, "command", path, start)

    def paths_in_text(self, is_wanted: Test, sign: str) -> Iterator[Mention]:
        """Those of the code spans, and of the prose that has a slash or the `sign`."""
        for code in self.spans(is_wanted):
            form: Form = "command" if " " in code.text else "span"
            yield from (part(code, form, *at) for at in _paths_in(code.text, is_wanted))
        for block in [own for own in self.document.blocks if "/" in own.prose or sign in own.prose]:
            for path, start in _paths_in(block.prose, is_wanted):
                if not _leads_away(block, start, start + len(path)):
                    is_import = path.startswith("@")
                    form = "import" if is_import else "prose"
                    yield self._in_block(form, block, path[is_import:], start + is_import)

    def trees(self) -> Iterator[Iterator[Mention]]:
        return map(_tree_entries, self.fences(_is_tree))

    def names(self, wanted: Set[str]) -> Iterator[Mention]:
        for code in self.code(lambda text: not wanted.isdisjoint(_NAME.findall(text))):
            for found in (found for found in _NAME.finditer(code.text) if found[0] in wanted):
                if code.within and code.text.strip("/@()") == found[0]:
                    yield part(code, "span", found[0], found.start())
                elif not code.text.endswith("/", 0, found.start()):  # Else it is part of a path.
                    yield part(code, "command", found[0], found.start())

    def code(self, is_wanted: Test) -> list[Mention]:
        """The spans and blocks whose text is wanted. To place one takes far longer than a test."""
        return [*self.spans(is_wanted), *self.fences(is_wanted)]

    def spans(self, is_wanted: Test) -> Iterator[Mention]:
        document = self.document
        for text, block, mark in [span for span in self._spans if is_wanted(span[0])]:
            at = document.source.find(text, *document.characters(mark.source))
            if at >= 0 and not _leads_away(block, mark.start, mark.end):
                yield Mention(document, "span", text, (at, at + len(text)), block, mark[1:3])

    def fences(self, is_wanted: Test) -> Iterator[Mention]:
        document = self.document
        for start, end in document.fences:
            if is_wanted(text := document.source[start:end]):
                yield Mention(document, "command", text, (start, end), document.block_at(start))

    @cached_property
    def _spans(self) -> list[tuple[str, Block, Mark]]:
        return [
            (block.text[mark.start : mark.end], block, mark)
            for block in self.document.blocks
            if block.marks
            for mark in _unstruck(block)
            if mark.kind == "code"
        ]

    def _in_block(self, form: Form, block: Block, text: str, start: int) -> Mention:
        within = start, start + len(text)
        return Mention(self.document, form, text, self.document.span(block, *within), block, within)

    def _addresses(self, link: Mark) -> list[Span]:
        """Where its address is written, which for a reference link is in a definition."""
        start, end = self.document.characters(link.source)
        written = self.document.source[start:end]
        if written.endswith("]"):
            return self._definitions.get(link.target, [(start, end)])
        # The link's words, or another attribute, may repeat the address.
        for opening in re.finditer(r"""(?i)\]\(\s*<?|\s(?:href|src)\s*=\s*["']?|^<?""", written):
            if written.startswith(link.target, opening.end()):
                return [(start + opening.end(), start + opening.end() + len(link.target))]
        return [(start, end)]

    @cached_property
    def _definitions(self) -> dict[str, list[Span]]:
        """By address. One in a code block is only an example."""
        found: dict[str, list[Span]] = {}
        for start, end in outside_fences(self.document):
            for line in _DEFINITION.finditer(self.document.source, start, end):
                found.setdefault(line[1], []).append(line.span(1))
        return found


def outside_fences(document: Document) -> Iterator[Span]:
    edges = [0, *(at for fence in document.fences for at in fence), len(document.source)]
    return zip(edges[::2], edges[1::2], strict=True)


def part(code: Mention, form: Form, text: str, start: int) -> Mention:
    """The `text` that stands at `start` in a code span or block."""
    start += code.span[0]
    return Mention(code.document, form, text, (start, start + len(text)), code.block, code.within)


def _leads_away(block: Block, start: int, end: int) -> bool:
    """The words of a link to another site name something of that site."""
    links = (mark for mark in block.marks if mark.kind == "link" and "://" in mark.target)
    return any(link.start < end and start < link.end for link in links)


def _unstruck(block: Block) -> Iterator[Mark]:
    struck_until = 0
    for mark in block.marks:
        if mark.kind == "struck":
            struck_until = max(struck_until, mark.end)
        elif mark.start >= struck_until:
            yield mark


def _paths_in(text: str, is_wanted: Test) -> Iterator[tuple[str, int]]:
    for at in _WORD.finditer(text):
        may_be = len(word := at[1]) <= _LONGEST and is_wanted(word)
        if may_be and (found := _PATH.fullmatch(word, word[0] == "@")):
            yield word[: found.end(1)], at.start(1)


def _is_tree(code: str) -> bool:
    return bool(_TREE.search(f"\n{code}"))


def _tree_entries(code: Mention) -> Iterator[Mention]:
    above: list[tuple[int, str]] = []
    for found in _TREE_ENTRY.finditer(code.text):
        depth, name = len(found[1]), found[2]
        while above and above[-1][0] >= depth:
            above.pop()
        if name is None or (above and above[-1][1] == "*"):
            above.append((depth, "*"))  # A folder such as `<name>/` stands for any.
            continue
        path = "" if name.strip("/") == "." else (above[-1][1] if above else "") + name
        above.append((depth, path and path.rstrip("/") + "/"))
        if path and name.strip("."):
            yield part(code, "tree", name, found.start(2))._replace(text=path)
