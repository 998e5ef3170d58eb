"""Where a link leads in a project, and whether its anchor is there."""

from functools import cache, cached_property

from univocal.core.patterns import lazy
from univocal.markdown.links import Target, anchor_key, anchors, loose_anchors, loosely
from univocal.markdown.model import Document
from univocal.project.addresses import Addresses
from univocal.project.project import Project

_LONGEST_LINK = 4096
"""No file system has a longer path."""
# Lines of a file; or a route or a parameter, which only a script can follow.
_NO_HEADING = lazy(r"l\d+(?:c\d+)?(?:-l\d+(?:c\d+)?)?$|[/!?]|[\w-]+=")
_OF_A_FOLDER = lazy(r"readme|.*-ov-file")
# A build step adds sections to the page.
_FILLED = lazy(r"(?m)^::: (?:\w+\.\w|[\w-]+\r?\n +:?\w+:)|<!--[^>]{0,80}\binjected\b")
# Each renderer has its own ids for these, and GitHub's end in a hash.
_FOOTNOTE = lazy(r"footnote|fn(?:ref)?[-:\d]")
FRONT_PAGES = ("readme", "index", "_index")


class Links:
    def __init__(self, project: Project) -> None:
        self._project, self._addresses = project, Addresses(project)
        self._resolve = cache(self._addresses.resolve)
        self.is_published = self._addresses.is_published
        self.anchors, self._loose_anchors = cache(self._anchors), cache(loose_anchors)

    def resolve(self, source: str, link: str) -> Target | None:
        """None when it leads out of the project, or we cannot tell where. It may not exist."""
        target = self._resolve(source, link) if len(link) <= _LONGEST_LINK else None
        real = target and self._project.aliases.get(target.path)
        return target._replace(path=real) if target and real else target

    def resolve_with_urls(self, source: str, link: str) -> Target | None:
        """The same, and also for a URL of this repository's default branch."""
        own = self._addresses.resolve_url(link) if len(link) <= _LONGEST_LINK else None
        return own or self.resolve(source, link)

    def page_at(self, path: str) -> str:
        """The file that is shown at `path`. For a folder that is its README, if it has one."""
        if path not in self._project.tree.folders:
            return path
        folders = (path,) if path else (".github", "", "docs")
        pages = (self._front_pages.get((f, name)) for name in FRONT_PAGES for f in folders)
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
        return not (self._addresses.is_published(page) and self._may_have(document, name))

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
        project = self._project
        is_page = path in project.tree.files and project.is_markdown(path)
        return project.document(path) if is_page else None

    @cached_property
    def _front_pages(self) -> dict[tuple[str, str], str]:
        """By folder and lower-case stem. Markdown wins, but another format is shown too."""
        pages = {}
        for path in self._project.tree.paths:
            folder, _, name = path.rpartition("/")
            stem = (name.rpartition(".")[0] or name).lower()
            if stem in FRONT_PAGES and (name[-3:].lower() == ".md" or (folder, stem) not in pages):
                pages[folder, stem] = path
        return pages
