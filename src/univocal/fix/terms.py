"""Planning the replacement of deprecated terms, a file at a time."""

import re
from contextlib import suppress
from functools import cached_property
from urllib.parse import unquote

from univocal.core.catalogue import DEPRECATED_TERM
from univocal.core.errors import UnreadableError
from univocal.decisions import safety
from univocal.decisions.forms import Forms
from univocal.decisions.model import Decisions
from univocal.decisions.spelling import with_spellings
from univocal.decisions.uses import Use, find_uses
from univocal.engine.accepting.waivers import Waivers
from univocal.english.inflection import article, ending
from univocal.fix.files import Change, FilePlan, Skip, Splice, with_splices
from univocal.markdown.anchors import slug
from univocal.markdown.model import Document
from univocal.markdown.parse import parse_file
from univocal.project.project import Project
from univocal.repo.encoding import decode

_MOST_ROUNDS = 8
_ARTICLE = re.compile(r"""(?<![^\s("'*_\[])(an?)[*_]*\s[\s>]*[*_("'\[]*\Z""", re.I)
_FRAGMENT = re.compile(r"#([^\[\]|#\n]{1,200}(?=\]\]|\|)|[\w%-]+)|[?&]id=([\w-]+)")


class TermFixer:
    def __init__(self, project: Project, decisions: Decisions, *, unsafe: bool = False) -> None:
        self._project, self._decisions, self._unsafe = project, decisions, unsafe
        self._waivers, self._recorded = Waivers(project), Forms(decisions)

    def plan(self, path: str, content: bytes) -> FilePlan:
        """Raises UnreadableError. An edit can complete another deprecated phrase, so it repeats."""
        document = parse_file(path, content)
        variety = self._project.settings.drift.spelling
        decisions = with_spellings(self._decisions, variety, [document])
        forms = Forms(decisions) if decisions.implied else self._recorded
        changes: list[Change] = []
        edits, skips = self._round(document, forms)
        for _ in range(_MOST_ROUNDS):
            if not edits:
                return FilePlan(path, content, document.content, changes, skips)
            changes += (Change(document.locate_span(edit[:2]), edit.text) for edit in edits)
            edited = parse_file(path, with_splices(document.content, edits))
            if _markup(edited) != _markup(document):
                raise UnreadableError("the new terms would change its markup")
            document, edits = edited, self._round(edited, forms)[0]
        raise UnreadableError("the decisions keep rewriting it")

    def _round(self, document: Document, forms: Forms) -> tuple[list[Splice], list[Skip]]:
        edits: list[Splice] = []
        skips = []
        uses = list(find_uses(document, forms))
        stays = safety.why_file_stays(self._project, document.path) if uses else None
        for use in uses:
            if self._waivers.accepts(DEPRECATED_TERM, use.location):
                continue
            if why := stays or safety.why_it_stays(use) or safety.obstacle(use) or self._link(use):
                skips.append(Skip(use.location, why))
            elif not self._unsafe and (why := safety.doubt(use)):
                skips.append(Skip(use.location, why, is_unsafe=True))
            elif (edit := _edit(use)).start >= (edits[-1].end if edits else 0):
                edits.append(edit)
        return edits, skips

    def _link(self, use: Use) -> str | None:
        """Any link with the heading's anchor counts, as a site may name the page in its own way."""
        text = use.block.text
        if use.block.kind != "heading":
            return None
        new = text[: use.start] + (use.replacement or "") + text[use.end :]
        anchors = {_loose(text), _loose(new)} if slug(new) != slug(text) else set()
        source = next((self._anchors[key] for key in sorted(anchors) if key in self._anchors), None)
        return source and f"{source} links to a heading of this name"

    @cached_property
    def _anchors(self) -> dict[str, str]:
        """For each anchor that any text file links to, one such file."""
        tree, anchors = self._project.tree, {}
        for path, content in tree.read_many(tree.paths):
            with suppress(UnreadableError):
                for found in _FRAGMENT.finditer(decode(content).text):
                    anchors[_loose(unquote(found[1] or found[2]))] = path
        return anchors


def _loose(anchor: str) -> str:
    """Its letters. Sites differ in the rest, and number a repeated heading."""
    return "".join(filter(str.isalpha, anchor.lower()))


def _edit(use: Use) -> Splice:
    """The new term, with the article before it, its possessive, and any line break inside it."""
    source, new = use.document.source, use.replacement or use.written
    start, end = use.document.span(use.block, use.start, use.end)
    text, plain = new, use.form.new or new
    if wrap := re.search(r"[ \t]?\n[ \t>]*", source[start:end]):
        text = new.replace(" ", wrap[0], 1)
    if re.match(r"'[sS]\b", use.after) and new[-1] in "sS" and ending(plain) == "s":
        text, end = text + source[end], end + 2
    elif re.match(r"'(?!\w)", use.after) and use.written[-1] in "sS" and new[-1] not in "sS":
        text, end = f"{text}{source[end]}s", end + 1
    if wrap and " " not in new and re.match(r" \w", source[end : end + 2]):
        text, end = text + wrap[0], end + 1
    found = _ARTICLE.search(source, max(start - 40, 0), start)
    # Where the opening stays, the writer knows best how it sounds: "a SQL", "an SQL".
    if found and new[:3].lower() != use.written[:3].lower() and found[1].lower() != article(plain):
        is_letter = found[1] == "A" and re.search(r"[a-z] A \Z", use.before)  # As in "plan A".
        if not is_letter:
            is_loud = new.isupper() and not plain.isupper()
            recase = str.lower if found[1].islower() else str.upper if is_loud else str.capitalize
            text = recase(article(plain)) + source[found.end(1) : start] + text
            start = found.start()
    return Splice(start, end, text)


def _markup(document: Document) -> object:
    """All of a document but its words."""
    blocks = [(b.kind, b.depth, [(m.kind, m.target) for m in b.marks]) for b in document.blocks]
    return blocks, list(document.metadata), document.html_ids
