"""Where a relative link leads, as GitHub resolves it."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections import Counter
from typing import NamedTuple
from urllib.parse import unquote

from univocal.documents.model import Block, Document

_NOT_RELATIVE = re.compile(r"[a-z][a-z0-9+.-]*:|//|www\.|\$\w+/|.*[{}<>]", re.I)


class Target(NamedTuple):
    path: str
    anchor: str


def resolve(source: str, link: str, prefix: str = "") -> Target | None:
    """None for a URL, a template, or a path that leaves the project.

    `prefix` leads from the repository's top level, where `/` starts, to the project's root.
    """
    if not link or _NOT_RELATIVE.match(link):
        return None
    address, _, anchor = link.partition("#")
    name = unquote(address.partition("?")[0])
    if name.startswith("/"):
        if not name.startswith(f"/{prefix}"):
            return None
        path = posixpath.normpath(name[len(prefix) :].lstrip("/"))
    else:
        path = (
            posixpath.normpath(posixpath.join(posixpath.dirname(source), name)) if name else source
        )
    if path == ".." or path.startswith("../"):
        return None
    return Target("" if path == "." else path, unicodedata.normalize("NFC", unquote(anchor)))


def slug(heading: str) -> str:
    kept = (c for c in heading.lower() if c in "-_ " or unicodedata.category(c)[0] in "LNM")
    return "".join(kept).replace(" ", "-")


def anchors(document: Document) -> set[str]:
    """In lower case."""
    found = {"top", *(unicodedata.normalize("NFC", name.lower()) for name in document.html_ids)}
    seen: Counter[str] = Counter()
    for block in document.blocks:
        if block.kind == "heading":
            name = slug(_without_images(block))
            found.add(f"{name}-{seen[name]}" if seen[name] else name)
            seen[name] += 1
    return found


def loosely(anchor: str) -> str:
    """The same however a site generator treats accents and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", anchor.lower()))


def _without_images(heading: Block) -> str:
    parts, position = [], 0
    for image in heading.marked("image"):
        parts.append(heading.text[position : image.start])
        position = max(position, image.end)
    return "".join(parts) + heading.text[position:]
