from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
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
    if not kb.own_paths or kb.paths_with("glossary") or kb.has_unread_glossary:
        return
    project = kb.project
    changed = (*kb.changed_glossaries, *filter(kb.covers, project.changed))
    wanted = ", ".join(kb.settings.glossary) or f"{kb.scope.folder}glossary.md"
    other = next((path for path in project.markdown if "glossary" in roles_by_name(path)), None)
    hint = f"If {other} is its glossary, link it from the index. Or: " if other else ""
    yield RULE.finding(
        f"the knowledge base in {kb.scope.folder or './'} has no glossary",
        f"{hint}Create {wanted} and list it in the index. A skeleton to copy:\n{_SKELETON}",
        (Location(kb.index or kb.own_paths[0]),),
        subject="glossary",
        title="Missing glossary",
        why="a knowledge base needs a glossary",
        doubt="a page has a Glossary section" if kb.glossary.pages else "",
        caused_by=frozenset((*kb.paths, *filter(project.is_markdown, changed))),
    )
