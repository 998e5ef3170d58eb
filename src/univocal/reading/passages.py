"""The text that a reader may be shown, in pieces of a few lines."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from univocal.core.errors import UnreadableError
from univocal.core.patterns import lazy
from univocal.facts.files import is_aside, is_searched, is_source, runner_of
from univocal.project.project import Project
from univocal.project.today import is_retired
from univocal.reading.secrets import is_private, without_secrets
from univocal.repo.encoding import decode
from univocal.repo.globs import matches
from univocal.repo.history import content_at

_MOST_LINES, _MOST_CHARACTERS, _LARGEST_FILE = 12, 700, 300_000
_SETTINGS = lazy(r"(?:\.(?:ya?ml|toml|json|mod|gradle|prisma|graphql)|(?:^|/)Dockerfile)$")


class Passage(NamedTuple):
    path: str
    line: int
    text: str
    """Whole lines of the file."""

    @property
    def lines(self) -> Iterator[tuple[int, str]]:
        return enumerate(self.text.removesuffix("\n").split("\n"), self.line)


def page_passages(project: Project, paths: Iterable[str]) -> list[Passage]:
    """A copy of a file counts once, under its named path if it has one."""
    ignored = project.shared(_ignored)
    current = [path for path in paths if not (path in ignored or is_retired(project, path))]
    documents = sorted(project.documents(current), key=lambda d: not project.is_wanted([d.path]))
    originals = {document.digest: document for document in reversed(documents)}
    return sorted(p for page in originals.values() for p in passages_of(page.path, page.source))


def _ignored(project: Project) -> set[str]:
    """Git may track a file that it is told to ignore."""
    flags, git = ("-z", "--cached", "--ignored", "--exclude-standard"), project.git
    listed, prefix = git.fields("ls-files", *flags) if git else (), project.prefix
    return {path.removeprefix(prefix) for path in listed if path.startswith(prefix)}


def shareable_code(project: Project) -> frozenset[str]:
    """Tracked programs and manifests. A symlink could lead to any file."""
    if not project.git:
        return frozenset()
    tree, exclude = project.tree, project.settings.exclude
    return frozenset(
        path
        for path in tree.files.intersection(tree.tracked).difference(project.shared(_ignored))
        if (is_source(path) or runner_of(path) or _SETTINGS.search(path)) and is_searched(path)
        if not (is_private(path) or is_aside(path) or matches(path, exclude))
        if tree.real(path) == path
    )


def code_text(project: Project, path: str) -> str:
    """Each passage and each quote of a file asks for it."""
    return project.shared(_read_code, path)


def _read_code(project: Project, path: str) -> str:
    """Nothing of a file that is huge, is no text or holds a private key."""
    try:
        content = project.tree.read(path)
        is_left_out = len(content) > _LARGEST_FILE or b"PRIVATE KEY" in content
        return "" if is_left_out else decode(content).text
    except UnreadableError:
        return ""


def code_passages(project: Project) -> list[Passage]:
    """Pass each through `shown` before anyone sees it."""
    paths = sorted(project.shared(shareable_code))
    return [passage for path in paths for passage in passages_of(path, code_text(project, path))]


def shown(project: Project, passage: Passage) -> Passage:
    if project.is_markdown(passage.path):
        return passage
    # A value may stand on the line after its name.
    above = code_text(project, passage.path).split("\n")[: passage.line - 1][-1:]
    lines = without_secrets(passage.path, "".join(above), [text for _, text in passage.lines])
    return passage._replace(text="\n".join(lines) + "\n")


def passages_of(path: str, source: str) -> Iterator[Passage]:
    """A heading starts one, so that an edit moves no boundary in another section."""
    first, text = 1, ""
    for number, line in enumerate(re.findall(r".*\n|.+", source), 1):
        is_full = number - first >= _MOST_LINES or len(text) > _MOST_CHARACTERS
        opens_section = line.startswith("#") and text.endswith("\n\n")
        if (is_full or opens_section) and line.strip() and text.strip():
            yield Passage(path, first, text)
            first, text = number, ""
        text += line
    if text.strip():
        yield Passage(path, first, text)


def new_lines(project: Project, passages: Iterable[Passage]) -> dict[Passage, list[str]]:
    """The lines of each that the pending change wrote."""
    known = cache(lambda path: former_lines(project, path) | {""})
    changed = (passage for passage in passages if passage.path in project.changed_on_disk)
    new = {own: [t for _, t in own.lines if t.strip() not in known(own.path)] for own in changed}
    return {passage: lines for passage, lines in new.items() if lines}


def former_lines(project: Project, path: str) -> set[str]:
    git, change = project.git, project.options.change
    content = content_at(git, change.base, path) if git and change else None
    try:
        return set(map(str.strip, decode(content or b"").text.split("\n")))
    except UnreadableError:
        return set()
