"""What a knowledge base keeps where we cannot look."""

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.project.roles import roles_by_name


def has_unread_glossary(kb: KnowledgeBase) -> bool:
    """Whether a glossary is said to be in a submodule, which the audit names as not checked."""
    tree = kb.project.tree
    linked = [path for path in kb.listed if "glossary" in kb.project.roles(path)]
    named = [pattern.removeprefix("./").lstrip("/") for pattern in kb.settings.glossary]
    folders = (f"{path}/" for path in tree.closed if path.startswith(kb.scope.folder))
    own = [folder for folder in folders if "glossary" in roles_by_name(f"{folder}a.md")]
    return any(map(tree.closed_above, (*linked, *named, *own)))
