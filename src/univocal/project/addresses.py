"""Links that name an address and not a file: in a generated site, or of this repository."""

import posixpath
import re
from functools import cached_property
from urllib.parse import unquote

from univocal.core.patterns import lazy
from univocal.markdown.links import Target, resolve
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


class Addresses:
    def __init__(self, project: Project) -> None:
        self._tree, self._git = project.tree, project.git
        self._prefix = project.git.prefix if project.git else ""

    def is_published(self, path: str) -> bool:
        folders = folders_above(path) + [""] * (not path.startswith(_NEVER_PUBLISHED))
        return path.endswith(".mdx") or not self._sites.isdisjoint(folders)

    def resolve(self, source: str, link: str) -> Target | None:
        """None when it leads out of the project, or only the generator knows where it leads."""
        target = resolve(source, link, self._prefix)
        if target is None:
            return None
        # Editors follow `file:12` to a line.
        spelled = self._tree.spelled
        if path := spelled(target.path) or spelled(_LINE.sub("", target.path)):
            return Target(path, target.anchor)
        if self._tree.exists(target.path) or not self.is_published(source):
            return target
        address = unquote(re.split("[#?]", link)[0])
        if page := self._page_at(source, address):
            return Target(page, target.anchor)
        is_file = _FILE_SUFFIX.search(address) and not address.startswith(("/", "@", "~"))
        return target if is_file or address.endswith(_SUFFIXES[1:]) else None

    def _page_at(self, source: str, address: str) -> str | None:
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

    def resolve_url(self, url: str) -> Target | None:
        """Where it leads, if that is into this repository's default branch."""
        found = _INTO_A_BRANCH.match(url)
        if found is None or found["branch"] not in self._branches:
            return None
        repository = (found["repository"] or f"github.com/{found['raw']}").lower()
        return resolve("", found["path"], self._prefix) if repository in self._own else None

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
