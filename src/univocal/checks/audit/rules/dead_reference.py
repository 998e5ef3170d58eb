import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.code import Code, is_source
from univocal.checks.audit.history import former_paths, ignored_paths
from univocal.checks.audit.knowledge_base import KnowledgeBase
from univocal.checks.audit.page import Page
from univocal.documents.model import Block, Mark
from univocal.findings import Finding, Location, Rule
from univocal.globs import matches
from univocal.language.lists import word_set

RULE = Rule(
    "dead-reference",
    "audit",
    "info",
    "the text and the code have moved apart",
    """A path or symbol in a code span that the code does not have, or something marked as planned
that it has. A path is dead when git once held it, or when it names a source file in a folder that
exists. A symbol is dead when it is written as a call or a signature, or stands beside a source
file, and no file holds it. Placeholders, ignored or generated files, negated or planned mentions,
and `audit.external-paths` are not dead.""",
    example={
        "kb/architecture.md": "# Architecture\n\nMooring lives in `src/moor.py`.\n",
        "src/berth.py": "",
    },
    mended={"kb/architecture.md": "# Architecture\n\nMooring lives in `src/berth.py`.\n"},
)

_PATH = re.compile(
    r"(?:\./)?((?:[\w.@-]+/)*[\w.-]*\w\.[A-Za-z]\w{0,9}|(?:[\w.-]+/)+)(?::[\d,–-]+|#L\d+|::.*)?"
)
_SYMBOL = re.compile(r"(?:[\w./]+?(?:\.|::))*?([A-Za-z_]\w{2,80})(\(.*\)| : .+)?", re.A)
_COMPOUND_NAME = re.compile(r"[a-z\d]_[a-z]|[a-z][A-Z]|[A-Z]_[A-Z]")
_NOT_YET = re.compile(
    r"\b(?:planned|not (?:yet )?(?:started|implemented|written|generated)|to be (?:added|written"
    r"|implemented))\b",
    re.I,
)
_NOT_IN_CODE = re.compile(
    r"\b(?:no|not|never|without|instead|rather|former(?:ly)?|old|was|were|removed?|deleted?"
    r"|renamed?"
    r"|replace[sd]?|new|will|would|future|proposed|planned|add|creates?|created|generate[sd]?"
    r"|emits?"
    r"|writes?|written|outputs?|e\.g|example|such as|external|upstream)\b",
    re.I,
)


class _Reference(NamedTuple):
    page: Page
    block: Block
    mark: Mark
    name: str
    declared: bool = False
    """A symbol written as a call or a signature."""

    def locate(self) -> Location:
        return self.page.document.locate_bytes(self.mark.source)

    @property
    def is_excused(self) -> bool:
        """Whether the words around it say that it is not in the code."""
        prose = self.block.prose
        before = prose[max(0, self.mark.start - 60) : self.mark.start].rpartition(". ")[2]
        after = prose[self.mark.end : self.mark.end + 30].partition(". ")[0]
        placeholder = word_set("code", "placeholders") & {
            *re.split(r"[\W_]+", self.name.lower())[:-1],
            self.name,
        }
        return bool(placeholder or _NOT_IN_CODE.search(f"{before} {after}") or _planned_mark(self))


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    code = Code(kb.project)
    paths, symbols = _references(kb)
    live = {ref[:3]: found for ref in paths if (found := code.find_path(ref.name, ref.page.path))}
    yield from _dead_paths(kb, code, [r for r in paths if r[:3] not in live and not r.is_excused])
    beside_source = {
        (page.path, block.number) for (page, block, _), path in live.items() if is_source(path)
    }
    missing = code.missing_names(ref.name for ref in symbols) if code.source_files else None
    if missing is not None:
        yield from _dead_symbols(symbols, missing, beside_source)
    existing = [ref for ref in paths if ref[:3] in live]
    existing += [ref for ref in symbols if missing is not None and ref.name not in missing]
    yield from _planned_but_there(kb, existing)


def _references(kb: KnowledgeBase) -> tuple[list[_Reference], list[_Reference]]:
    paths, symbols = [], []
    for page in kb.current_pages:
        for block in page.document.blocks:
            for mark in block.marked("code"):
                written = block.text[mark.start : mark.end]
                if len(written) > 200 or any(
                    s.start <= mark.start < s.end for s in block.marks[:50] if s.kind == "struck"
                ):
                    continue
                path, symbol = _PATH.fullmatch(written), _SYMBOL.fullmatch(written)
                if path and not matches(path[1].rstrip("/"), kb.settings.external_paths):
                    paths.append(_Reference(page, block, mark, path[1].rstrip("/")))
                is_file = (
                    path
                    and "::" not in written
                    and ("/" in written or len(written.rpartition(".")[2]) <= 5)
                )
                if symbol and not is_file and (symbol[2] or _COMPOUND_NAME.search(symbol[1])):
                    symbols.append(_Reference(page, block, mark, symbol[1], bool(symbol[2])))
    return paths, symbols


def _dead_paths(kb: KnowledgeBase, code: Code, absent: list[_Reference]) -> Iterator[Finding]:
    if not absent:
        return
    tree, git = kb.project.tree, kb.project.git
    moves = former_paths(kb.project)
    by_name = {posixpath.basename(old): old for old in moves}
    endings = {(posixpath.dirname(path), posixpath.splitext(path)[1]) for path in code.source_files}
    ignored = ignored_paths(git, sorted({ref.name for ref in absent if ".." not in ref.name}))
    for ref in _first_of_each([ref for ref in absent if ref.name not in ignored]):
        folder, name = posixpath.split(ref.name)
        once = by_name.get(name, "")
        former = (
            ref.name if ref.name in moves else once if f"/{once}".endswith(f"/{ref.name}") else ""
        )
        if not former and not (folder and (folder, posixpath.splitext(name)[1]) in endings):
            continue
        now = former
        for _ in range(20):
            now = now if now in tree.files else moves.get(now, "")
        advice = f"It moved to {now}." if now else "Correct the path, or remove the mention."
        if not now and len(namesakes := code.with_name(name)) == 1:
            advice = f"Did you mean {namesakes[0]}?"
        fault = "no longer exists" if former else "does not exist"
        yield _finding(ref, f"{ref.name} {fault}", advice, former or ref.name)


def _dead_symbols(
    symbols: list[_Reference], missing: set[str], beside_source: set[tuple[str, int]]
) -> Iterator[Finding]:
    names: dict[Page, set[str]] = {}
    for ref in symbols:
        names.setdefault(ref.page, set()).add(ref.name)
    # Where most of many names are missing, the page is about code that is not here, or not yet.
    elsewhere = {
        page for page, found in names.items() if len(found & missing) > max(3, len(found) / 2)
    }
    dead = [
        ref
        for ref in symbols
        if ref.name in missing
        and ref.page not in elsewhere
        and (ref.declared or (ref.page.path, ref.block.number) in beside_source)
        and not ref.is_excused
    ]
    for ref in _first_of_each(dead):
        yield _finding(
            ref, f"{ref.name} is in no source file", "Use its present name, or remove the mention."
        )


def _planned_but_there(kb: KnowledgeBase, existing: list[_Reference]) -> Iterator[Finding]:
    for page in kb.current_pages:
        for block in page.document.blocks:
            for mark in block.marked("link"):
                target = kb.resolve(page.path, mark.target)
                if target and not target.anchor and target.path in kb.project.tree.files:
                    existing.append(_Reference(page, block, mark, target.path))
    reported = set()
    for ref in existing:
        status = _planned_mark(ref)
        if status and status not in reported:
            reported.add(status)
            message = f'{ref.name} is marked "{status.text.strip("`")}", but it exists'
            yield Finding(
                RULE, "info", message, "Update the status.", (status, ref.locate()),
                subject=f"planned {ref.name}", title="Stale status",
            )  # fmt: skip


def _planned_mark(ref: _Reference) -> Location | None:
    """A status such as `(planned)` after the reference, in its row, or in the next bullet."""
    page, block = ref.page, ref.block
    tail = re.compile(r"\W{1,4}(?:is |are |status\W+)?(?:still )?", re.I).match(
        block.text, ref.mark.end
    )
    if (
        tail
        and (found := _NOT_YET.match(block.text, tail.end()))
        and not re.match(r" \w", block.text[found.end() : found.end() + 2])
    ):
        return page.document.locate(block, *found.span())
    if not block.group or (ref.mark is not block.marks[0] and ref.mark.start > 40):
        return None
    others = (
        page.row(block) if block.kind == "cell" else page.rows.get((block.group, block.row + 1), [])
    )
    for other in others:
        label = re.match(
            r"\W*(?:status\W+)?" if block.kind == "cell" else r"\W*status\W+", other.text, re.I
        )
        if label and (found := _NOT_YET.match(other.text, label.end())):
            return page.document.locate(other, *found.span())
    return None


def _first_of_each(references: list[_Reference]) -> list[_Reference]:
    first: dict[tuple[str, str], _Reference] = {}
    for ref in references:
        first.setdefault((ref.page.path, ref.name), ref)
    return list(first.values())


def _finding(ref: _Reference, message: str, advice: str, *causes: str) -> Finding:
    return Finding(
        RULE, "info", message, advice, (ref.locate(),),
        subject=ref.name, title="Dead reference", caused_by=frozenset(causes),
    )  # fmt: skip
