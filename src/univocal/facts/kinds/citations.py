"""What still cites a requirement that the pending change renumbers, or a spec that it retires."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches

from univocal.facts.mentions import Mentions
from univocal.facts.model import Gone, Leftover, Mention
from univocal.facts.pages import Pages
from univocal.facts.removals import Removals
from univocal.markdown.links import resolve
from univocal.markdown.model import Document
from univocal.project.links import Links
from univocal.project.status import stated_status, status_by_name

_ID = r"[A-Z]{1,8}(?:-[A-Z]{1,8})*-?\d+(?:\.\d+)*[a-z]?"
_DECLARES = re.compile(rf"(?:\[.\] )?({_ID})\b\W*(.*)")
_CITES_ID = re.compile(rf"(?<![\w/.#-]){_ID}(?![\w-]|\.\d)")
_CITES_CRITERIA = re.compile(r"\b(?:Requirements?|Reqs?\.?):? *((?:\d+\.\d+|[-–, ]|and)++)")
_CRITERION = re.compile(r"\d+\.\d+")
_ANOTHER_SPECS = re.compile(r"(?i)\b\d{3}(?:-[a-z]|'s)|\b(?:spec|feature)[ -]#?\d|\bformerly\b")
_SAYS_SO = re.compile(r"(?i)super[sc]ed|deprecat|obsolete|withdrawn|rejected|histor|archiv")
_ALIKE = 0.85


def stale(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    project = pages.project
    for change, new, old in ((c, *own) for c in changes if not c.commit for own in c.pages.items()):
        after = project.page(new)
        if not after or status_by_name(old) == "record":
            continue
        is_record = stated_status(after) == "record"
        is_read = is_record or "spec" in project.roles(new)
        before = project.document_at(change.base, old) if is_read else None
        if before and stated_status(before) != "record":
            if is_record:
                yield from _sent_to(pages, change, after)
            elif shifts := _shifts(_numbered(before), _numbered(after)):
                yield from _cited(pages, change, new, shifts)


def _numbered(spec: Document) -> dict[str, str]:
    """The words of each requirement by its id, and of each criterion by a number such as 2.3."""
    found: dict[str, str] = {}
    requirement, level = "", 0
    for block in (block for block in spec.blocks if not block.column):
        if block.kind == "heading" and (heading := re.match(r"Requirement (\d+)\b", block.text)):
            requirement, level = heading[1], block.depth
        elif block.kind == "heading" and block.depth <= level:
            requirement = ""
        elif declared := _DECLARES.match(block.text):
            beside = spec.blocks[block.number + 1 : block.number + 2] * (block.kind == "cell")
            found.setdefault(declared[1], declared[2] + "".join(cell.text for cell in beside))
        elif requirement and block.kind == "item" and block.depth == 1:
            start = spec.span(block, 0, 1)[0]
            lead = spec.source[spec.source.rfind("\n", 0, start) + 1 : start]
            if marker := re.match(r" *(\d+)[.)]", lead):
                number = block.row if marker[1] == "1" else marker[1]  # As in 1, 1, 1.
                found.setdefault(f"{requirement}.{number}", block.text)
    return found


def _shifts(before: dict[str, str], after: dict[str, str]) -> dict[str, str | None]:
    """The new number of each that moved; None if it left and another took its number."""
    old = {number: text for number, text in before.items() if text != after.get(number)}
    new = {number: text for number, text in after.items() if text != before.get(number)}
    times = Counter(new.values())
    numbers = {text: number for number, text in new.items() if text and times[text] == 1}
    moved = {number: numbers.pop(text) for number, text in old.items() if text in numbers}
    # One may be reworded as it moves. Where nothing else moved, that is too unsure.
    for number in [number for number in old if number not in moved] if moved else ():
        if close := get_close_matches(old[number], numbers, 1, _ALIKE):
            moved[number] = numbers.pop(close[0])
    taken = (n for n in moved.values() if n in old and old[n] not in times)
    return dict.fromkeys(n for n in taken if n not in moved) | {
        number: now for number, now in moved.items() if number != now
    }


def _cited(
    pages: Pages, change: Removals, spec: str, shifts: dict[str, str | None]
) -> Iterator[Leftover]:
    """Only in its own feature, as the next one counts from 1 again."""
    project, folder = pages.project, posixpath.dirname(spec)
    near = (p for p in pages.paths if p.startswith(f"{folder}/") or p == spec)
    for page in project.documents([p for p in near if project.status(p) != "record"]):
        if page.path != spec and "spec" in project.roles(page.path):
            continue  # It has numbers of its own.
        citations = [mention for mention in _citations(page) if mention.text in shifts]
        former = change.pages.get(page.path, page.path)
        before = project.document_at(change.base, former) if citations else None
        kept = _kept_lines(before, page) if before else set()
        for mention in (mention for mention in citations if mention.place.line in kept):
            noun = "criterion" if mention.text[0].isdigit() else "requirement"
            now = shifts[mention.text]
            verb = "renumber" if now else ""
            yield Leftover(Gone("name", mention.text, now, "", spec, noun, verb=verb), mention)


def _citations(page: Document) -> Iterator[Mention]:
    for block in (block for block in page.blocks if not _ANOTHER_SPECS.search(block.text)):
        lists = (found.span(1) for found in _CITES_CRITERIA.finditer(block.text))
        criteria = (found for span in lists for found in _CRITERION.finditer(block.text, *span))
        for found in (*criteria, *_CITES_ID.finditer(block.text)):
            span = page.span(block, *found.span())
            yield Mention(page, "prose", found[0], span, block, found.span())


def _kept_lines(before: Document, after: Document) -> set[int]:
    """By their place, since a mended citation often reads as its neighbour did. Ticks are none."""
    old, new = (re.sub(r"\[[xX]\]", "[ ]", page.source).split("\n") for page in (before, after))
    runs = SequenceMatcher(None, old, new).get_matching_blocks()
    return {start + line + 1 for _, start, size in runs for line in range(size)}


def _sent_to(pages: Pages, change: Removals, record: Document) -> Iterator[Leftover]:
    path, links = record.path, pages.project.shared(Links)
    folder, name = posixpath.split(path)
    is_feature = "spec" in pages.project.roles(path) and name in ("spec.md", "requirements.md")
    whole = folder if is_feature and folder else path
    now = _successor(pages, record)
    gone = Gone("path", path, now, "", path, verb="supersede" if now else "retire")
    for page in pages.holding([posixpath.splitext(whole)[0]]):
        own = page.document.path
        above, own_name = posixpath.split(own.lower())
        # An index rightly lists the records too.
        is_index = own_name.startswith(("readme.", "index.")) and above and above in folder.lower()
        if is_index or own == gone.now or own.startswith(f"{whole}/"):
            continue
        led = [(m, links.resolve_with_urls(own, m.text)) for m in page.links()]
        linked = [link for link, target in led if target and target.path in (path, whole)]
        named = [m for m in page.paths() if m.text.removeprefix("./").strip("/") in (path, whole)]
        for mention in (*linked, *named):
            line = page.document.source.split("\n")[mention.place.line - 1]
            if not (_SAYS_SO.search(line) or pages.is_meant(mention, change)):
                yield Leftover(gone, mention)


def _successor(pages: Pages, record: Document) -> str | None:
    """The page that it links to where it says what replaces it."""
    for link in Mentions(record).links():
        before = link.block.text[: link.within[0]] if link.block and link.within else ""
        target = resolve(record.path, link.text)
        is_named = re.search(r"(?i)(?:super[sc]eded|replaced)[- ]by\W*$", before)
        if is_named and target and pages.project.tree.exists(target.path):
            return target.path
    return None
