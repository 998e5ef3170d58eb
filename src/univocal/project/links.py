"""Where a link leads in a project, and whether its anchor is there."""

import posixpath
import re
from functools import cache, cached_property
from urllib.parse import unquote

from univocal.core.patterns import lazy
from univocal.markdown.links import Target, anchor_key, anchors, loose_anchors, loosely, resolve
from univocal.markdown.model import Document
from univocal.project.names import folders_above
from univocal.project.project import Project

_CONFIG = lazy(
    r"/(?:(?:mkdocs|_config|_quarto)\.ya?ml|(?:zensical|book)\.toml|(?:docfx|mint|docs)\.json"
    r"|hugo\.(?:toml|yaml|json)|\.eleventy\.js|(?:archetypes|config/_default|\.v(?:ite|ue)press)/.*"
    r"|_sidebar\.md|(?:(?:website/)?docusaurus|astro|eleventy)\.config\.(?:m?js|ts))$"
)
# These are read on the forge, also in a repository that builds a site from its other folders.
_NEVER_PUBLISHED = ("kb/", "specs/")
_SUFFIXES = ("", ".md", ".mdx", ".markdown")
_FILE_SUFFIX = lazy(r"\.(?!html?$)[A-Za-z][A-Za-z\d]{0,7}$")
_LINE = lazy(r"(?::\d+(?:-\d+)?){1,2}$")
_INTO_A_BRANCH = lazy(
    r"https?://(?:www\.)?(?:raw\.githubusercontent\.com/(?P<raw>[^/]+/[^/]+)"
    r"|(?P<repository>[^/]+(?:/[^/]+){2,}?)(?:/-)?/(?:blob|tree|raw|edit))"
    r"/(?:refs/heads/)?(?P<branch>[^/]+)(?P<path>/.*)"
)
_ADDRESS = r"(?:\w[\w+]*://)?(?:[^@/\s\"']+@)?([\w.-]+\.\w+)(?::\d+)?[:/]([\w./-]+)"
_DECLARED = lazy(
    rf"""^\s*["']?(?:module|repo_url|repository|source)\b["']?\s*[:=]?\s*"""
    rf"""(?:\{{[^}}]*?"url":\s*)?["']?{_ADDRESS}""",
    re.I | re.M,
)
_MANIFESTS = ("Cargo.toml", "go.mod", "mkdocs.yml", "package.json", "pyproject.toml")
_LONGEST_LINK = 4096
"""No file system has a longer path."""
# Lines of a file; or a route or a parameter, which only a script can follow.
_NO_HEADING = lazy(r"l\d+(?:c\d+)?(?:-l\d+(?:c\d+)?)?$|[/!?]|[\w-]+=")
_OF_A_FOLDER = lazy(r"readme|.*-ov-file")
# A build step adds sections to the page.
_FILLED = lazy(r"(?m)^::: (?:\w+\.\w|[\w-]+\r?\n +:?\w+:)|<!--[^>]{0,80}\binjected\b")
# Each renderer has its own ids for these, and GitHub's end in a hash.
_FOOTNOTE = lazy(r"footnote|fn(?:ref)?[-:\d]")
_FRONT_PAGES = ("readme", "index", "_index")


class Links:
    def __init__(self, project: Project) -> None:
        self._project, self._tree, self._git = project, project.tree, project.git
        self._prefix = project.prefix
        self.resolve = cache(self._resolve)
        self.anchors, self._loose_anchors = cache(self._anchors), cache(loose_anchors)

    def is_published(self, path: str) -> bool:
        folders = folders_above(path) + [""] * (not path.startswith(_NEVER_PUBLISHED))
        return path.endswith(".mdx") or not self._sites.isdisjoint(folders)

    def _resolve(self, source: str, link: str) -> Target | None:
        """None when it leads out of the project, or we cannot tell where. It may not exist."""
        target = resolve(source, link, self._prefix) if len(link) <= _LONGEST_LINK else None
        if target is None:
            return None
        # Editors follow `file:12` to a line.
        path = self._tree.spelled(target.path) or self._tree.spelled(_LINE.sub("", target.path))
        if not (path or self._tree.exists(target.path)) and self.is_published(source):
            address = unquote(re.split("[#?]", link)[0])
            path = self._served_at(source, address)
            is_file = _FILE_SUFFIX.search(address) and not address.startswith(("/", "@", "~"))
            if not (path or is_file or address.endswith(_SUFFIXES[1:])):
                return None  # Only the site's generator knows.
        path = path or target.path
        return target._replace(path=self._project.aliases.get(path, path))

    def resolve_with_urls(self, source: str, link: str) -> Target | None:
        """The same, and also for a URL of this repository's default branch."""
        found = _INTO_A_BRANCH.match(link) if len(link) <= _LONGEST_LINK else None
        if found and found["branch"] in self._branches:
            repository = (found["repository"] or f"github.com/{found['raw']}").lower()
            return resolve("", found["path"], self._prefix) if repository in self._own else None
        return self.resolve(source, link)

    def page_at(self, path: str) -> str:
        """The file that is shown at `path`. For a folder that is its README, if it has one."""
        if path not in self._tree.folders:
            return path
        folders = (path,) if path else (".github", "", "docs")
        pages = (self._front_pages.get((f, name)) for name in _FRONT_PAGES for f in folders)
        page = next(filter(None, pages), path)
        return self._project.aliases.get(page, page)

    def lacks_anchor(self, target: Target) -> bool:
        """Whether its page was read, and does not have the anchor."""
        name, page = anchor_key(target.element), self.page_at(target.path)
        is_of_folder = page != target.path and _OF_A_FOLDER.fullmatch(name)
        if not name or _NO_HEADING.match(name) or is_of_folder:
            return False
        document = self._document(page)
        if document is None or name in self.anchors(page):
            return False
        if (_FOOTNOTE.match(name) and "[^" in document.source) or _FILLED.search(document.source):
            return False
        return not (self.is_published(page) and self._may_have(document, name))

    def surely_lacks_anchor(self, target: Target) -> bool:
        """The same, whatever renders the page. Only this is ground to block."""
        document = self.lacks_anchor(target) and self._document(self.page_at(target.path))
        return bool(document and not self._may_have(document, anchor_key(target.element)))

    def _may_have(self, document: Document, name: str) -> bool:
        """Whether a site generator could give the page this anchor."""
        if document.includes_text:
            return True
        exact, endings = self._loose_anchors(document)
        loose = loosely(name)
        return loose in exact or any(loose.startswith(a) and loose.endswith(z) for a, z in endings)

    def _anchors(self, page: str) -> set[str]:
        document = self._document(page)
        return anchors(document) if document else set()

    def _document(self, path: str) -> Document | None:
        return self._project.page(path) if path in self._tree.files else None

    def _served_at(self, source: str, address: str) -> str | None:
        # A page is often served as a folder, and `/` may be any folder above it.
        folders = [posixpath.dirname(source), posixpath.splitext(source)[0]]
        if not address.startswith("."):
            folders += [*folders_above(source)[::-1], ""]
        name = re.sub(r"^@site|\.html?$", "", address).strip("/")
        paths = (posixpath.normpath(posixpath.join(folder, name)) for folder in folders)
        spelled = (self._tree.spelled(path + suffix) for path in paths for suffix in _SUFFIXES)
        return next(filter(None, spelled), None)

    @cached_property
    def _sites(self) -> set[str]:
        """The folders that hold a generator's settings."""
        configs = filter(None, (_CONFIG.search(f"/{path}") for path in self._tree.paths))
        return {found.string[1 : found.start()] for found in configs}

    @cached_property
    def _branches(self) -> set[str]:
        git = self._git
        default = git and git.ask("symbolic-ref", "--short", "refs/remotes/origin/HEAD")
        name = default.partition("/")[2] if default else "main"
        # GitHub redirects a renamed default branch.
        return {"HEAD", name, *(("main", "master") if name in ("main", "master") else ())}

    @cached_property
    def _own(self) -> set[str]:
        """As its remote names it, and as it names itself, so that a fork gives the same result."""
        git, tree = self._git, self._tree
        addresses = re.findall(_ADDRESS, (git and git.ask("config", "remote.origin.url")) or "")
        for _, content in tree.read_many(tree.files.intersection(_MANIFESTS)):
            addresses += _DECLARED.findall(content.decode(errors="replace"))[:1]
        return {
            re.sub(r"(?:\.git|/v\d+)?/?$", "", f"{host}/{path}").lower() for host, path in addresses
        }

    @cached_property
    def _front_pages(self) -> dict[tuple[str, str], str]:
        """By folder and lower-case stem. Markdown wins, but another format is shown too."""
        pages = {}
        for path in self._tree.paths:
            folder, _, name = path.rpartition("/")
            stem = (name.rpartition(".")[0] or name).lower()
            if stem in _FRONT_PAGES and (name[-3:].lower() == ".md" or (folder, stem) not in pages):
                pages[folder, stem] = path
        return pages
