import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.knowledge_base import KnowledgeBase
from univocal.checks.audit.mentions import TermFinder
from univocal.checks.audit.page import Page
from univocal.checks.audit.sections import normal_words, section_words
from univocal.findings import Finding, Group, Location, Member, Rule
from univocal.language.phrases import term_key
from univocal.language.words import rank
from univocal.wording import counted, listed, quoted

RULE = Rule(
    "missing-cross-reference",
    "audit",
    "warning",
    "a file uses a concept and never points to where it is defined",
    """A concept is a glossary entry, or the title of a page of its own. One link to it, one "see",
or a definition in place is enough for a whole file. There is one finding a file. An everyday word
that is also a term counts only where it is used as a noun more than once.""",
    example={
        "kb/spec.md": "# Spec\n\nEach ship must pass the draught check.\n",
        "kb/draught-check.md": "# Draught check\n\nCompares a hull with the tide.\n",
    },
    mended={"kb/spec.md": "# Spec\n\nEach ship must pass the [draught check](draught-check.md).\n"},
)

_EVERYDAY_RANK = 3000


class _Concept(NamedTuple):
    name: str
    path: str
    has_page: bool


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    concepts = _concepts(kb)
    finder = TermFinder(concepts)
    defined: dict[str, set[str]] = {}
    for definition in kb.definitions if concepts else ():
        defined.setdefault(definition.page.path, set()).update(map(term_key, definition.names))
    for page in kb.current_pages:
        if page.role == "index" or not concepts:
            continue
        unlinked = _unlinked(kb, page, finder, concepts, defined.get(page.path, set()))
        if unlinked:
            yield _finding(page, list(unlinked.items()))


def _finding(page: Page, unlinked: list[tuple[_Concept, Location]]) -> Finding:
    homes = sorted({concept.path for concept, _ in unlinked})
    links = (posixpath.relpath(home, posixpath.dirname(page.path) or ".") for home in homes)
    return Finding(
        RULE,
        "warning",
        f"{counted(len(unlinked), 'concept')} used with no link: "
        + listed(quoted(concept.name) for concept, _ in unlinked),
        f"Link the first use of each to {listed(links, 3)}.",
        tuple(place for _, place in unlinked),
        subject="",
        group=Group(
            [Member.at(term_key(concept.name), place) for concept, place in unlinked],
            lambda kept: _finding(page, [unlinked[number] for number in kept]),
        ),
        title="Missing cross-references",
        caused_by=frozenset(homes),
    )


def _concepts(kb: KnowledgeBase) -> dict[str, _Concept]:
    concepts = {
        key: _Concept(entry.names[0], entry.page.path, False)
        for key, entry in kb.glossary.by_key.items()
        if len(key) > 2
    }
    for page in kb.current_pages:
        title = page.document.title
        names_a_topic = set(normal_words(title)) - section_words("generic")
        if page.role == "other" and names_a_topic and len(title.split()) <= 5:
            concepts[term_key(title)] = _Concept(title, page.path, True)
    return concepts


def _unlinked(
    kb: KnowledgeBase,
    page: Page,
    finder: TermFinder,
    concepts: dict[str, _Concept],
    defined: set[str],
) -> dict[_Concept, Location]:
    keys, paths = _referenced(kb, page)
    settled = {concepts[key] for key in (keys | defined) & concepts.keys()}
    first_uses: dict[_Concept, Location] = {}
    sure = set()
    for statement in page.statements:
        for key, start, end in finder.find(statement):
            concept, prose = concepts[key], statement.block.prose
            if re.search(
                r"\bsee\b[^.;]{0,40}$", prose[max(0, start - 50) : start], re.I
            ) or re.match(r"\W{1,3}see\b", prose[end : end + 8], re.I):
                settled.add(concept)
            everyday = rank(key) < _EVERYDAY_RANK and prose[start:end].isalpha()
            if everyday and not any(t.start == start and t.tag == "noun" for t in statement.tokens):
                continue
            if concept in first_uses or not everyday:
                sure.add(concept)
            if concept not in first_uses:
                first_uses[concept] = statement.locate(start, end)
    return {
        concept: place
        for concept, place in first_uses.items()
        if concept in sure
        and concept not in settled
        and concept.path != page.path
        and not (concept.has_page and concept.path in paths)
    }


def _referenced(kb: KnowledgeBase, page: Page) -> tuple[set[str], set[str]]:
    """The terms that the page links, by label or anchor, and the files that it links or names."""
    keys, paths = set(), set()
    for block in page.document.blocks:
        for mark in block.marked("link", "wikilink"):
            keys |= {
                term_key(block.text[mark.start : mark.end]),
                term_key(mark.target.rpartition("#")[2]),
            }
            if target := kb.resolve(page.path, mark.target):
                paths.add(target.path)
        for name in (
            re.findall(r"(?<![\w./-])[\w./-]+\.md\b", block.text) if ".md" in block.text else ()
        ):
            paths |= {name, posixpath.normpath(posixpath.join(posixpath.dirname(page.path), name))}
    return keys, paths
