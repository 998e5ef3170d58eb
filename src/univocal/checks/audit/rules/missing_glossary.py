from collections.abc import Iterator

from univocal.checks.audit.knowledge_base import KnowledgeBase
from univocal.checks.audit.scope import role_by_name
from univocal.findings import Finding, Location, Rule

RULE = Rule(
    "missing-glossary",
    "audit",
    "critical",
    "the knowledge base has no glossary",
    """Without a glossary no term has an agreed meaning, and no use of one can be checked. The
glossary is a file named `glossary.md` at any depth, a `glossary/` folder, one that the index
links to, or whatever `audit.glossary` names. A project with only `specs/` needs none. A page with
a Glossary section lowers this to a warning.""",
    example={"kb/index.md": "# Index\n"},
    mended={"kb/glossary.md": "# Glossary\n\n**Berth**: A place where one ship moors.\n"},
)

_SKELETON = "# Glossary\n\n## First term\n\nWhat it means here, in one sentence."


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    if not kb.own_paths or any(kb.role(path) == "glossary" for path in kb.paths):
        return
    project = kb.project
    advice = f"Create {kb.prefix}glossary.md and list it in the index. A skeleton to copy:"
    if kb.settings.glossary:
        advice = f"audit.glossary names {', '.join(kb.settings.glossary)}; create that file:"
    elif elsewhere := [p for p in project.markdown if role_by_name(p, kb.prefix) == "glossary"]:
        advice = f"If {elsewhere[0]} is its glossary, link it from the index. Or: {advice}"
    sections = [
        page.path
        for page in kb.pages
        for block in page.document.blocks
        if block.kind == "heading" and block.text.strip("0123456789. ").lower() == "glossary"
    ]
    deleted = (
        path
        for path in project.changed
        if kb.role(path) == "glossary" or path.startswith(kb.prefix)
    )
    yield Finding(
        RULE,
        "warning" if sections else "critical",
        f"the knowledge base in {kb.prefix or './'} has no glossary",
        f"{advice}\n{_SKELETON}",
        (Location(kb.index or kb.own_paths[0]),),
        subject="glossary",
        title="Missing glossary",
        doubt=f"{sections[0]} has a Glossary section" if sections else "",
        blocks_if_pedantic=bool(sections),
        caused_by=frozenset((*kb.paths, *filter(project.is_markdown, deleted))),
    )
