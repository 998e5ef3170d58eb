import posixpath
import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from univocal.checks.audit.kb.glossary.defined_in_place import defined_in_place
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.kb.sections import normal_words, section_words
from univocal.core.digest import digest
from univocal.core.findings import Finding, Location, Member, Rule
from univocal.core.wording import counted, listed, quoted
from univocal.english.terms import TermFinder, stored_key, term_key
from univocal.english.words import EVERYDAY, rank
from univocal.markdown.model import Span


class _Homes(NamedTuple):
    by_concept: dict[str, str]


def _retell(finding: Finding) -> Finding:
    assert isinstance(finding.detail, _Homes)
    members = finding.members
    homes = sorted({finding.detail.by_concept[member.name] for member in members})
    folder = posixpath.dirname(members[0].place.path) or "."
    links = (posixpath.relpath(home, folder) for home in homes)
    # One word, however it is defined, is seldom worth a link on every page.
    is_worth_a_link = any(" " in member.name.replace("-", " ") for member in members)
    return finding._replace(
        severity=finding.severity if is_worth_a_link else "info",
        message=f"{counted(len(members), 'concept')} used with no link: "
        + listed(quoted(member.name) for member in members),
        recommendation=f"Link the first use of each to {listed(links, 3)}.",
        locations=tuple(member.place for member in members),
        caused_by=frozenset(homes),
    )


RULE = Rule(
    __name__,
    "warning",
    "a file uses a concept and never points to where it is defined",
    """A concept is a glossary entry, or the title of a page of its own. One link to it, one "see",
or a definition in place is enough for a whole file. There is one finding a file. An everyday word
that is also a term counts only where it is used as a noun more than once, and a file that lacks
links for single words alone gets a hint. Only a knowledge base needs cross-references.""",
    example={
        "kb/spec.md": "# Spec\n\nEach ship must pass the draught check.\n",
        "kb/draught-check.md": "# Draught check\n\nCompares a hull with the tide.\n",
    },
    mended={"kb/spec.md": "# Spec\n\nEach ship must pass the [draught check](draught-check.md).\n"},
    retell=_retell,
)

_SEE_BEFORE = re.compile(r"\bsee\b[^.;]{0,40}$", re.I)
_SEE_AFTER = re.compile(r"\W{1,3}see\b", re.I)
_FILE_NAME = re.compile(r"(?<![\w./-])[\w./-]+\.md\b")

_Use = tuple[str, int, Span]
"""A concept's key, the number of the statement that uses it, and where."""


class _Concept(NamedTuple):
    name: str
    path: str
    has_page: bool


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    concepts = _concepts(kb) if kb.scope.is_kb else {}
    find_uses = partial(_unexplained_uses, concepts, TermFinder(concepts))
    given = digest(repr(concepts).encode())
    for page in kb.through("finding cross-references", kb.current_pages if concepts else []):
        uses = [] if "index" in page.roles else page.cached("concepts", find_uses, given)
        paths = _referenced_files(kb, page) if uses else set()
        unlinked = [
            (concepts[key], page.statements[number].locate(*span))
            for key, number, span in uses
            if not (concepts[key].has_page and concepts[key].path in paths)
        ]
        if unlinked:
            yield _finding(unlinked)


def _finding(unlinked: list[tuple[_Concept, Location]]) -> Finding:
    members = tuple(
        Member(stored_key(term_key(concept.name)), at, concept.name) for concept, at in unlinked
    )
    homes = _Homes({concept.name: concept.path for concept, _ in unlinked})
    title = "Missing cross-references"
    return _retell(Finding(RULE, "warning", "", "", (), "", members, detail=homes, title=title))


def _concepts(kb: KnowledgeBase) -> dict[str, _Concept]:
    concepts = {
        key: _Concept(entry.names[0], entry.page.path, False)
        for key, entry in kb.glossary.by_key.items()
        if len(key) > 2 and "glossary" in entry.page.roles
    }
    for page in kb.current_pages:
        title = page.document.title
        names_a_topic = set(normal_words(title)) - section_words("generic")
        if page.roles <= {"journal"} and names_a_topic and len(title.split()) <= 5:
            concepts[term_key(title)] = _Concept(title, page.path, True)
    return concepts


def _unexplained_uses(concepts: dict[str, _Concept], finder: TermFinder, page: Page) -> list[_Use]:
    """The first use of each concept that the page neither defines nor links by name."""
    settled = {concepts[key] for key in _explained_keys(page) if key in concepts}
    first_uses: dict[_Concept, _Use] = {}
    sure = set()
    for statement in page.statements:
        for key, start, end in finder.find(statement.block.prose, statement.start, statement.end):
            concept = concepts[key]
            if concept in settled or concept.path == page.path or _says_see(statement, start, end):
                settled.add(concept)
                continue
            everyday = statement.block.prose[start:end].isalpha() and rank(key) < EVERYDAY
            if everyday and not _is_noun(statement, start):
                continue
            if concept in first_uses or not everyday:
                sure.add(concept)
            first_uses.setdefault(concept, (key, statement.number, (start, end)))
    return [use for c, use in first_uses.items() if c in sure and c not in settled]


def _says_see(statement: Statement, start: int, end: int) -> bool:
    prose = statement.block.prose
    before, after = prose[max(0, start - 50) : start], prose[end : end + 8]
    return bool(_SEE_BEFORE.search(before) or _SEE_AFTER.match(after))


def _is_noun(statement: Statement, start: int) -> bool:
    return any(token.start == start and token.tag == "noun" for token in statement.tokens)


def _explained_keys(page: Page) -> set[str]:
    """Those of the terms that the page defines, or links by label or anchor."""
    names = [name for definition in defined_in_place(page) for name in definition.names]
    for block in page.document.blocks:
        for mark in block.marked("link", "wikilink"):
            names += (block.text[mark.start : mark.end], mark.target.rpartition("#")[2])
    return set(map(term_key, names))


def _referenced_files(kb: KnowledgeBase, page: Page) -> set[str]:
    """The files that the page links or names."""
    paths = {target.path for _, _, target in kb.links(page, "link", "wikilink")}
    folder = posixpath.dirname(page.path)
    for block in page.document.blocks:
        for name in _FILE_NAME.findall(block.text) if ".md" in block.text else ():
            paths |= {name, posixpath.normpath(posixpath.join(folder, name))}
    return paths
