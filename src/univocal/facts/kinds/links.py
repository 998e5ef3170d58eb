"""Links that lead to no file or heading, and the changes that made them so."""

import posixpath
import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, partial

from univocal.core.patterns import lazy
from univocal.english.terms import term_key
from univocal.facts.mentions import Mentions
from univocal.facts.model import Dead, Fact, Gone, Leftover, Mention
from univocal.facts.moves import recent_moves
from univocal.facts.pages import Pages, not_ours
from univocal.facts.removals import Removals
from univocal.markdown.links import Target, anchor_key, anchors
from univocal.project import today
from univocal.project.links import Links
from univocal.project.names import folders_above
from univocal.project.project import Project
from univocal.project.roles import heads_a_glossary
from univocal.project.status import LOOKS_AHEAD
from univocal.repo.globs import matches

_PARTIAL = lazy(r"(?:^|/)_(?!index\.)[^/]*$")
_TEST_INPUT = lazy(r"(?:^|/)(?:testdata|fixtures?|tests?/.+)/(?!README)[^/]*$")
_LINKS = ("link", "image")
_MOST_SUGGESTIONS = 50
_MOST_VERSIONS = 10


def dead(pages: Pages) -> Iterator[Dead]:
    project, links, count = pages.project, pages.project.shared(Links), 0
    terms = cache(partial(_glossary_terms, project))
    stated = pages.stated(_stated, [path for path in pages.paths if _is_checked(pages, path)])
    # A site generator may define labels for all its pages.
    for fact in (f for f in stated if f.kind == "label" and not links.is_published(f.path)):
        message = f"the label [{fact.key}] is not defined"
        yield Dead("anchor", f"[{fact.key}]", pages.mention(fact), message)
    for link, target in _links(pages, stated):
        page, suggests = target.path, count < _MOST_SUGGESTIONS
        if not project.tree.exists(page):
            fault, nearest = f"there is no {page}", suggests and _nearest_path(pages, link, page)
        elif links.lacks_anchor(target):
            page = links.page_at(page)
            if term_key(anchor_key(target.element)) in terms(page):
                continue
            known = sorted(links.anchors(page))[:1000] if suggests else []
            close = "".join(get_close_matches(target.element[:200].lower(), known, 1))
            fault, nearest = f"{page} has no anchor #{target.element}", close and f"#{close}"
        else:
            continue
        count += 1
        inside = (path for path in project.changed if path.startswith(f"{target.path}/"))
        name = f"{posixpath.basename(target.path)}#{target.anchor}"
        yield Dead("path", name, link, fault, nearest or None, (target.path, page, *inside))


def _stated(page: Mentions) -> Iterator[Fact]:
    document = page.document
    # A bot writes this table, and its badges link to anchors that no page has.
    credits = re.search(r"(?s)ALL-CONTRIBUTORS-LIST:START.*LIST:END", document.source)
    blocks = document.blocks if any(sign in document.source for sign in ("](", "]:", "<")) else ()
    for block, mark in [(b, m) for b in blocks for m in b.marks if m.kind in _LINKS]:
        span = document.characters(mark.source)
        if not (credits and credits.start() < span[0] < credits.end()):
            is_planned = today.is_marked_as_planned(block, (mark.start, mark.end))
            yield Fact("link", mark.target, "planned" * is_planned, document.path, *span)
    # Where no label is defined, such brackets are seldom meant as a link.
    if "][" in document.source and document.defines_labels and not document.includes_text:
        for label, span in document.undefined_labels:
            yield Fact("label", label, "", document.path, *span)


def _is_checked(pages: Pages, path: str) -> bool:
    """The links of a template, a partial or an installed prompt start from where it is used."""
    project = pages.project
    if path.startswith(project.settings.kb_folder):
        return True
    if project.status(path) == "record" or today.is_installed(path) or _PARTIAL.search(path):
        return False
    is_current = pages.describes_the_code(path) and not _TEST_INPUT.search(path)
    return is_current or path in project.placements


def _links(pages: Pages, stated: list[Fact]) -> Iterator[tuple[Mention, Target]]:
    """Those that should lead somewhere in the project today, and may not."""
    project, links, seen = pages.project, pages.project.shared(Links), set()
    suspects: list[tuple[Fact, Target, bool]] = []
    for fact in stated:
        target = links.resolve_with_urls(fact.path, fact.key) if fact.kind == "link" else None
        if not target or matches(target.path, project.settings.audit.external_paths):
            continue
        exists = project.tree.exists(target.path)
        if not links.lacks_anchor(target) if exists else _may_be_absent(project, fact, target.path):
            continue
        # A folder that each developer makes, or a page that the site's build does.
        may_be_made = "." not in posixpath.basename(target.path) or links.is_published(fact.path)
        suspects.append((fact, target, may_be_made and not exists))
    made = not_ours(project, {target.path for _, target, may_be_made in suspects if may_be_made})
    for fact, target, may_be_made in suspects:
        if may_be_made and target.path in made:
            continue
        link = pages.mention(fact)._replace(form="link", text=fact.key)
        is_planned = link.block and today.past_headings(link.document, link.block)
        looks_ahead = not project.roles(fact.path).isdisjoint(LOOKS_AHEAD)
        if looks_ahead and ((fact.path, target) in seen or is_planned):
            continue
        seen.add((fact.path, target))
        yield link, target


def _may_be_absent(project: Project, link: Fact, path: str) -> bool:
    roles = project.roles(link.path)
    is_report = f"{path}/".startswith(project.settings.reports_folder)
    if is_report or link.value == "planned":
        return True
    is_spec = link.path in project.placements or link.path.startswith(project.settings.kb_folder)
    if not is_spec and _is_for_elsewhere(project, link, path):
        return True
    if project.tree.exists(posixpath.normpath(link.key.partition("#")[0]).replace("../", "")):
        return "instructions" in roles  # An agent reads paths from the root.
    return not roles.isdisjoint(LOOKS_AHEAD) and not project.is_markdown(path)


def _is_for_elsewhere(project: Project, link: Fact, path: str) -> bool:
    """An address in a site that we cannot see being built, or a prompt's link into any project."""
    tree, above = project.tree, folders_above(link.path)
    if link.key.startswith("/"):
        return not project.is_markdown(path) or any(tree.exists(f"{f}/{path}") for f in above)
    if today.is_prompt(link.path):
        return not project.is_markdown(path)
    is_hugo = any(f"{folder}/_index.md" in tree.files for folder in above)
    return is_hugo or any(path + suffix in tree.files for suffix in (".md", ".mdx"))


def _glossary_terms(project: Project, page: str) -> set[str]:
    """No renderer gives a bold term an anchor, but a link to it still says which entry it means."""
    blocks = document.blocks if (document := project.document(page)) else []
    titles = (block.text for block in blocks if block.kind == "heading")
    is_glossary = "glossary" in project.roles(page) or any(map(heads_a_glossary, titles))
    entries = (block.text for block in blocks if is_glossary and block.kind != "heading")
    return {term_key(re.split(r"[:.(—–]| - ", entry)[0].strip()) for entry in entries}


def _nearest_path(pages: Pages, link: Mention, missing: str) -> str:
    moves, name = pages.project.shared(recent_moves), posixpath.basename(missing).lower()
    moved_to = moves.successor(missing) if missing in moves.files_in else None
    names = (n for n in pages.code.by_name if n.lower() in (name, f"{name}.md"))
    found = [moved_to] if moved_to else [path for n in names for path in pages.code.by_name[n]]
    folder = posixpath.dirname(link.document.path) or "."
    return posixpath.relpath(found[0] or ".", folder) if len(found) == 1 else ""


def stale(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    """The links to headings that left. Those to files are among the paths."""
    project, links = pages.project, pages.project.shared(Links)
    edited = {page for change in changes for page in change.pages}
    explain = cache(partial(_lost_heading, project, changes))
    texts = project.tree.read_many(pages.paths)
    for mentions in pages.of_today(path for path, text in texts if re.search(rb"#[^\s#]", text)):
        for link in (link for link in mentions.links() if "#" in link.text):
            target = links.resolve_with_urls(mentions.document.path, link.text)
            page = links.page_at(target.path) if target else ""
            is_lost = target and page in edited and links.lacks_anchor(target)
            if target and is_lost and (gone := explain(page, anchor_key(target.element))):
                yield Leftover(gone, link)


def _lost_heading(project: Project, changes: list[Removals], page: str, name: str) -> Gone | None:
    """By the newest change before which the page had the anchor."""
    after, anchors_now = project.document(page), project.shared(Links).anchors
    for change in [change for change in changes if page in change.pages][:_MOST_VERSIONS]:
        before = project.document_at(change.base, change.pages[page])
        if before and after and name in anchors(before):
            changed = change.pages if change.commit else project.changed.union(change.pages)
            homes = [f"{other}#{name}" for other in changed if name in anchors_now(other)]
            new = [a for a in after.github_anchors if a not in before.github_anchors]
            is_swap = len(new) == len({*before.github_anchors} - {*after.github_anchors}) == 1
            renamed = get_close_matches(name, new, 1, 0 if is_swap else 0.7)
            homes = [f"{page}#{a}" for a in renamed if a in anchors_now(page)] or homes
            now = homes[0] if len(homes) == 1 else None
            return Gone("anchor", f"{page}#{name}", now, change.commit, page, "the heading")
        after = before
    return None
