import posixpath
from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.core.findings import Finding, Location, Rule

RULE = Rule(
    __name__,
    "warning",
    "the index omits a file, or there is no index",
    """Readers and agents find a knowledge base's files through its index, so an unlisted file goes
unread. A file is listed when the index or a sub-index links to it or names it, or links to its
folder and that folder has no index of its own. Unlisted files are audited all the same.""",
    example={"kb/index.md": "# Index\n", "kb/tides.md": "# Tides\n"},
    mended={"kb/index.md": "# Index\n\n- [Tides](tides.md)\n"},
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    if kb.own_paths and kb.index:
        yield from _unlisted_files(kb, kb.index)
    elif kb.own_paths:
        index, place = f"{kb.scope.folder}index.md", Location(kb.own_paths[0])
        message = f"the knowledge base in {kb.scope.folder or './'} has no index"
        advice, causes = f"Create {index} with a link to each file.", {*kb.own_paths, index}
        yield RULE.finding(message, advice, [place], "index", caused_by=frozenset(causes))


def _unlisted_files(kb: KnowledgeBase, top_index: str) -> Iterator[Finding]:
    indexes = {posixpath.dirname(p): p for p in reversed(kb.paths_with("index"))}
    indexes[posixpath.dirname(top_index)] = top_index
    for page in kb.pages:
        if not page.path.startswith(kb.scope.folder) or page.path in kb.listed:
            continue
        folder = posixpath.dirname(page.path)
        while folder and folder not in kb.listed and indexes.get(folder, page.path) == page.path:
            folder = posixpath.dirname(folder)
        if folder and folder not in indexes:
            continue  # A link to a folder lists its files.
        index = indexes.get(folder, top_index)
        if index in kb.listed and index not in kb.project.unreadable:
            link = posixpath.relpath(page.path, posixpath.dirname(index) or ".")
            message, advice = f"{index} does not list {link}", "Add a link to it in the index."
            subject = page.document.title or posixpath.basename(page.path)
            yield RULE.finding(message, advice, (Location(index), Location(page.path)), subject)
