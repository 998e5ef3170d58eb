import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Finding, Member, Rule
from univocal.core.wording import counted, listed, quoted
from univocal.english.terms import TermFinder, stored_key, term_key


def _retell(finding: Finding) -> Finding:
    names = [quoted(member.name) for member in finding.members]
    message = f"{counted(len(names), 'concept')} used with no link: {listed(names)}"
    return finding._replace(message=message)


RULE = Rule(
    __name__,
    "warning",
    "a file uses a concept and never points to where it is defined",
    """A requirement in a knowledge base uses a phrase that is the title of another page, and its
file never links to that page or names it. `--pedantic` asks the same of every sentence, and for
single words and glossary terms too.""",
    example={"kb/spec.md": "Ships must pass the hull check.\n", "kb/hull.md": "# Hull check\n"},
    mended={"kb/spec.md": "Ships must pass the [hull check](hull.md).\n"},
    retell=_retell,
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    is_pedantic = kb.settings.pedantic
    concepts = {key: (e.names[0], e.page) for key, e in kb.glossary.by_key.items() if is_pedantic}
    for page in kb.current_pages:
        if page.roles <= {"journal"} and (is_pedantic or " " in page.document.title):
            concepts[term_key(page.document.title)] = page.document.title, page
    finder = TermFinder(concepts)
    for page in kb.current_pages if concepts and kb.scope.is_kb else ():
        members: dict[str, Member] = {}
        homes = set()
        is_read = page.is_normative or (is_pedantic and "index" not in page.roles)
        for own in (s for s in page.statements if is_pedantic or s.is_binding) if is_read else ():
            for key, start, end in finder.find(own.block.prose, own.start, own.end):
                name, home = concepts[key]
                if name not in members and not _points_to(page, home, name):
                    members[name] = Member(stored_key(term_key(name)), own.locate(start, end), name)
                    homes.add(home.path)
        if members:
            advice = f"Link the first use of each to {listed(sorted(homes), 3)}."
            yield RULE.group(members.values(), advice, subject="", caused_by=frozenset(homes))


def _points_to(page: Page, home: Page, name: str) -> bool:
    """By the file's name, by a link with the concept's name, or with "see"."""
    file, term = re.escape(PurePosixPath(home.path).stem), re.escape(name)
    pointer = rf"(?i){file}\.md|[(/\[]{file}\b|(?:\bsee [^.;]{{0,40}}|\[){term}|{term}\W+see\b"
    return page is home or re.search(pointer, page.document.source) is not None
