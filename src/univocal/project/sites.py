"""Links in a generated site, where they name addresses and not files."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from univocal.markdown.links import Target, resolve
from univocal.repo.tree import Tree

_CONFIGS = (
    *("mkdocs.yml", "mkdocs.yaml", "zensical.toml", "_config.yml", "_config.yaml", "_quarto.yml"),
    *("book.toml", "docfx.json", "mint.json", "docs.json", ".eleventy.js", "hugo.toml"),
    *("hugo.yaml", "hugo.json", "archetypes", "config/_default", ".vitepress", ".vuepress"),
    *(
        f"{name}.config.{suffix}"
        for name in ("docusaurus", "website/docusaurus", "astro", "eleventy")
        for suffix in ("js", "mjs", "ts")
    ),
)
# These are read on the forge, also in a repository that builds a site from its other folders.
_NEVER_PUBLISHED = ("kb/", "specs/")
_SUFFIXES = ("", ".md", ".mdx", ".markdown")
_PAGE_SUFFIXES = _SUFFIXES[1:]
_FILE_SUFFIX = re.compile(r"\.(?!html?$)[A-Za-z][A-Za-z\d]{0,7}$")


class Sites:
    def __init__(self, tree: Tree, prefix: str) -> None:
        """`prefix` leads from the repository's top level, where `/` starts, to the tree's root."""
        self._tree, self._prefix = tree, prefix
        self._is_site: dict[str, bool] = {}

    def publishes(self, path: str) -> bool:
        if path.endswith(".mdx"):
            return True
        is_apart = path.startswith(_NEVER_PUBLISHED)
        return any(
            self._has_config(above) for above in _folders_above(path) if above or not is_apart
        )

    def resolve(self, source: str, link: str) -> Target | None:
        """None when it leads out of the project, or only the generator knows where it leads."""
        target = resolve(source, link, self._prefix)
        if target is None:
            return None
        if path := self._tree.spelled(target.path):
            return Target(path, target.anchor)
        if self._tree.exists(target.path) or not self.publishes(source):
            return target
        address = unquote(re.split("[#?]", link)[0])
        if page := self._page_at(source, address):
            return Target(page, target.anchor)
        is_file = _FILE_SUFFIX.search(address) and not address.startswith(("/", "@", "~"))
        return target if is_file or address.endswith(_PAGE_SUFFIXES) else None

    def _page_at(self, source: str, address: str) -> str | None:
        # A page is often served as a folder, and `/` may be any folder above it.
        folders = [posixpath.dirname(source), posixpath.splitext(source)[0]]
        if not address.startswith("."):
            folders += _folders_above(source)
        name = re.sub(r"^@site|\.html?$", "", address).strip("/")
        paths = (posixpath.normpath(posixpath.join(folder, name)) for folder in folders)
        spelled = (self._tree.spelled(path + suffix) for path in paths for suffix in _SUFFIXES)
        return next(filter(None, spelled), None)

    def _has_config(self, folder: str) -> bool:
        if folder not in self._is_site:
            names = (f"{folder}/{name}" for name in _CONFIGS) if folder else _CONFIGS
            self._is_site[folder] = any(
                n in self._tree.files or n in self._tree.folders for n in names
            )
        return self._is_site[folder]


def _folders_above(path: str) -> Iterator[str]:
    while path:
        yield (path := path.rpartition("/")[0])
