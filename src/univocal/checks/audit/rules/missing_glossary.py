from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.unread import has_unread_glossary
from univocal.core.findings import Finding, Location, Rule
from univocal.project.roles import roles_by_name

RULE = Rule(
    __name__,
    "critical",
    "the knowledge base has no glossary",
    """Without a glossary no term has an agreed meaning, and no use of one can be checked. The
glossary is a file named `glossary.md` at any depth, a `glossary/` folder, one that the index
links to, or whatever `audit.glossary` names. A project with only `specs/` needs none. A page with
a Glossary section lowers this to a warning.""",
    example={"kb/index.md": "# Index\n"},
    mended={"kb/glossary.md": "# Glossary\n\n**Berth**: A place where one ship moors.\n"},
    is_about_scope=True,
)

_SKELETON = "# Glossary\n\n## First term\n\nWhat it means here, in one sentence."


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    if not kb.own_paths or kb.paths_with("glossary") or has_unread_glossary(kb):
        return
    project = kb.project
    host = next((page for page in kb.pages if page.has_glossary), None)
    changed = (*kb.changed_glossaries, *filter(kb.covers, project.changed))
    yield Finding(
        RULE,
        RULE.severity,
        f"the knowledge base in {kb.scope.folder or './'} has no glossary",
        f"{_advice(kb)}\n{_SKELETON}",
        (Location(kb.index or kb.own_paths[0]),),
        subject="glossary",
        title="Missing glossary",
        evidence="glossary-section" if host else "no-glossary",
        blocks_if_pedantic=True,
        caused_by=frozenset((*kb.paths, *filter(project.is_markdown, changed))),
    )


def _advice(kb: KnowledgeBase) -> str:
    if kb.settings.glossary:
        return f"audit.glossary names {', '.join(kb.settings.glossary)}; create that file:"
    advice = f"Create {kb.scope.folder}glossary.md and list it in the index. A skeleton to copy:"
    for path in kb.project.markdown:
        if "glossary" in roles_by_name(path):
            return f"If {path} is its glossary, link it from the index. Or: {advice}"
    return advice
