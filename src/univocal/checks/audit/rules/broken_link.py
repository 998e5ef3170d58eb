import posixpath
import re
from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Finding, Rule
from univocal.english.terms import term_key
from univocal.facts.departures import recent_departures
from univocal.markdown.links import Target, anchor_key
from univocal.markdown.model import Block, Mark
from univocal.repo.globs import matches

RULE = Rule(
    __name__,
    "warning",
    "a relative link or anchor leads nowhere",
    """Links are resolved as GitHub resolves them: case counts, `/` is the repository's top level,
and an ignored file is not there. An anchor is a heading's slug, an HTML id, or a glossary entry
in any form. A URL counts when it leads into this repository's default branch. Other URLs, links
out of the project or into `audit.external-paths`, and links marked as
planned are left alone. In a generated site, a link may name a page's address instead of its file;
an address that matches no file is left to the generator. In a plan, task list or story, a
repeat of a broken link is a hint, and so is one in a log of the work.""",
    example={"kb/spec.md": "# Spec\n\nSee [fees](#fees).\n"},
    mended={"kb/spec.md": "# Spec\n\nSee [fees](#fees).\n\n## Fees\n\nNone.\n"},
)

_NOT_YET = re.compile(r"\b(?:planned|not yet|to be (?:written|generated|added)|todo|tbd)\b", re.I)
_MOST_SUGGESTIONS = 50


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    project, resolver = kb.project, kb.resolver
    found = 0
    seen: set[tuple[Page, Target]] = set()
    for page, block, mark, target in _links(kb):
        shown = target.path
        if not project.tree.exists(target.path):
            is_planned = _NOT_YET.search(block.text[mark.end : mark.end + 80])
            if is_planned or (page.looks_ahead and _is_yet_to_be_made(kb, mark, target)):
                continue
            if "instructions" in page.roles and _is_from_root(kb, mark):
                continue  # An agent reads paths from the root.
            fault = f"there is no {target.path}"
            hint = _nearest_path(kb, page, target.path) if found < _MOST_SUGGESTIONS else ""
        elif resolver.lacks_anchor(target) and not _names_entry(kb, target):
            shown = resolver.page_at(target.path)
            fault = f"{shown} has no anchor #{target.element}"
            known = resolver.anchors(shown)
            hint = _nearest_anchor(target.element, known) if found < _MOST_SUGGESTIONS else ""
        else:
            continue
        found += 1
        is_repeat = (page, target) in seen
        seen.add((page, target))
        is_past = "past" in page.kinds_over(block)
        inside = (path for path in project.changed if path.startswith(f"{target.path}/"))
        yield Finding(
            RULE,
            "info" if page.looks_ahead and (is_repeat or is_past) else "warning",
            f"broken link: {fault}",
            f"Did you mean {hint}?" if hint else "Correct the link, or remove it.",
            (page.document.locate_bytes(mark.source),),
            subject=f"{posixpath.basename(target.path)}#{target.anchor}",
            title="Broken link",
            caused_by=frozenset((target.path, shown, *inside)),
        )


def _links(kb: KnowledgeBase) -> Iterator[tuple[Page, Block, Mark, Target]]:
    reports = kb.project.settings.reports_folder
    for page in kb.pages if kb.scope.is_kb else kb.current_pages:
        for block, mark, target in kb.links(page, "link", "image", with_urls=True):
            is_report = f"{target.path}/".startswith(reports)
            if not is_report and not matches(target.path, kb.settings.external_paths):
                yield page, block, mark, target


def _is_yet_to_be_made(kb: KnowledgeBase, mark: Mark, target: Target) -> bool:
    """Not a document, and not a file that the link only seeks from the wrong folder."""
    return not kb.project.is_markdown(target.path) and not _is_from_root(kb, mark)


def _is_from_root(kb: KnowledgeBase, mark: Mark) -> bool:
    return kb.project.tree.exists(
        posixpath.normpath(mark.target.partition("#")[0]).replace("../", "")
    )


def _names_entry(kb: KnowledgeBase, target: Target) -> bool:
    # No renderer gives a bold term an anchor, but the link still says which entry it means.
    entry = kb.glossary.by_key.get(term_key(anchor_key(target.element)))
    page = kb.resolver.page_at(target.path)
    return entry is not None and entry.page.path == page and entry.block.kind != "heading"


def _nearest_anchor(anchor: str, known: set[str]) -> str:
    import difflib

    names = sorted(name for name in known if len(name) < 200)[:1000]
    close = difflib.get_close_matches(anchor[:200].lower(), names, 1)
    return f"#{close[0]}" if close else ""


def _nearest_path(kb: KnowledgeBase, page: Page, missing: str) -> str:
    gone = kb.project.shared(recent_departures)
    moved_to = gone.successor(missing) if missing in gone.files_in else None
    name = f"/{posixpath.basename(missing).lower()}"
    endings = (name, f"{name}.md")
    same_name = [path for path in kb.project.tree.paths if f"/{path.lower()}".endswith(endings)]
    if not moved_to and len(same_name) != 1:
        return ""
    return posixpath.relpath(moved_to or same_name[0], posixpath.dirname(page.path) or ".")
