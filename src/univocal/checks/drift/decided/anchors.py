"""Which headings are linked to, from Markdown, code, settings or by a full URL."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import cache, cached_property
from urllib.parse import unquote

from univocal.checks.drift.corpus.inventory import file_stem
from univocal.core.errors import UnreadableError
from univocal.markdown.anchors import slug
from univocal.markdown.links import anchor_key, loosely
from univocal.project.links import FRONT_PAGES, Links
from univocal.project.project import Project
from univocal.repo.encoding import decode

_FRAGMENT = re.compile(r"#(?:([^\[\]|#\n]{1,200})(?=\]\]|\|[^\]\n]{0,200}\]\])|([\w%.-]+))")
_ADDRESS_BACKWARDS = re.compile(r"""[^\s("'<=\[`]*""")


class Anchors:
    def __init__(self, project: Project) -> None:
        self._project = project
        self._resolver = project.shared(Links)
        self.linked_from = cache(self._linked_from)

    def _linked_from(self, path: str, heading: str) -> str | None:
        """A file that links to this heading of `path`."""
        spellings = (loosely(anchor_key(name)) for name in (heading, slug(heading)))
        links = (link for key in spellings for link in self._links.get(key, ()))
        return next((source for source, to in links if self._may_lead(source, to, path)), None)

    @cached_property
    def _links(self) -> dict[str, dict[tuple[str, str], None]]:
        """By anchor: each link's file, and its address before the `#`."""
        links: dict[str, dict[tuple[str, str], None]] = {}
        for path, text in self.texts:
            for found in _FRAGMENT.finditer(text):
                address = _ADDRESS_BACKWARDS.match(
                    text[max(found.start() - 200, 0) : found.start()][::-1]
                )
                anchor = anchor_key(unquote(found[1] or found[2]))
                # The second of two equal headings is `name-1`, and depends on the first.
                for key in {loosely(anchor), loosely(re.sub(r"[-_]\d+$", "", anchor))}:
                    links.setdefault(key, {})[path, address[0][::-1] if address else ""] = None
        return links

    @cached_property
    def texts(self) -> list[tuple[str, str]]:
        """Every text file of the tree, with its path."""
        return list(self._read())

    def _read(self) -> Iterator[tuple[str, str]]:
        tree = self._project.tree
        for path, content in tree.read_many(tree.paths):
            try:
                yield path, decode(content).text
            except UnreadableError:
                continue

    def _may_lead(self, source: str, address: str, path: str) -> bool:
        if not address:
            return source == path
        target = self._resolver.resolve(source, address)
        tree = self._project.tree
        file = self._resolver.page_at(target.path) if target else ""
        if file == path or (target and target.path in tree.files):
            return file == path or tree.is_alias(file)
        # A published site or a wiki names the page in its own way.
        page = file_stem(unquote(address).partition("?")[0].rstrip("/"))
        if file_stem(path) not in FRONT_PAGES:
            return bool(page) and loosely(file_stem(path)).endswith(loosely(page))
        folder = posixpath.basename(posixpath.dirname(path)).lower()
        return not folder or page in ("", folder, *FRONT_PAGES)
