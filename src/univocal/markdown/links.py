"""Where a relative link leads, as GitHub resolves it."""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from univocal.core.patterns import lazy
from univocal.markdown.anchors import numbered, slug
from univocal.markdown.model import Document

_NOT_RELATIVE = lazy(r"[a-z][a-z0-9+.-]*:|//|www\.|\$\w+/|.*[{}<>]", re.I)
_TEMPLATE = lazy(r"\{[{%].*[}%]\}|\$?\{[\w.]+\}")
_LONGEST_HEADING = 1000


class Target(NamedTuple):
    path: str
    anchor: str

    @property
    def element(self) -> str:
        """The anchor without a text fragment, which the browser finds by itself."""
        return self.anchor.partition(":~:")[0]


def resolve(source: str, link: str, prefix: str = "") -> Target | None:
    """None for a URL, a template, or a path that leaves the project.

    `prefix` leads from the repository's top level, where `/` starts, to the project's root.
    """
    if not link or _NOT_RELATIVE.match(link):
        return None
    address, _, anchor = link.partition("#")
    name, path = unquote(address.partition("?")[0]), source
    if name.startswith("/"):
        if not name.startswith(f"/{prefix}"):
            return None
        path = posixpath.normpath(name[len(prefix) :].lstrip("/"))
    elif name:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source), name))
    if path == ".." or path.startswith("../"):
        return None
    return Target("" if path == "." else path, unicodedata.normalize("NFC", unquote(anchor)))


def anchor_key(name: str) -> str:
    """The same for all the spellings that reach one anchor."""
    lower = name.lower().replace("\u03c2", "\u03c3")  # Not every `lower` knows the final sigma.
    return unicodedata.normalize("NFC", lower).removeprefix("user-content-")


def anchors(document: Document) -> set[str]:
    """The keys of GitHub's anchors, and of the ids and headings that only a dialect has."""
    found = set(map(anchor_key, ("top", *document.github_anchors, *document.html_ids)))
    on_github = set(map(loosely, document.github_anchors))
    as_read = numbered(map(slug, _headings(document)))
    return found | {anchor_key(name) for name in as_read if loosely(name) not in on_github}


def loose_anchors(document: Document) -> tuple[set[str], set[tuple[str, str]]]:
    """Those that a generator may make, and how each heading with a template starts and ends."""
    texts = list(_headings(document))
    parts = (_TEMPLATE.split(text[:_LONGEST_HEADING]) for text in texts)
    endings = {(loosely(part[0]), loosely(part[-1])) for part in parts if len(part) > 1}
    return set(map(loosely, (*anchors(document), *texts))), endings


def loosely(anchor: str) -> str:
    """The same however a site generator treats accents and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", anchor.lower()))


def _headings(document: Document) -> Iterator[str]:
    """Without their images."""
    for heading in (block for block in document.blocks if block.kind == "heading"):
        parts, position = [], 0
        for image in heading.marked("image"):
            parts.append(heading.text[position : image.start])
            position = max(position, image.end)
        yield "".join(parts) + heading.text[position:]
