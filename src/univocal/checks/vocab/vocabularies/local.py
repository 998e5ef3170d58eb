"""The repository's own vocabularies."""

import codecs
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.vocab.patterns.budget import Budget
from univocal.checks.vocab.vale.config import ValeConfig
from univocal.checks.vocab.vocabularies.entries import Entry, read_lines
from univocal.core.errors import CheckError, UnreadableError
from univocal.core.findings import Notice
from univocal.core.wording import quoted
from univocal.project.project import Project
from univocal.repo.encoding import decode
from univocal.repo.globs import matches


class LocalFile(NamedTuple):
    path: str
    vocabulary: str
    entries: list[Entry]
    comments: list[Entry]
    encoding: str
    has_utf8_mark: bool

    def is_glued_to_mark(self, entry: Entry) -> bool:
        """Vale takes a byte order mark for the start of the first line's entry."""
        return self.has_utf8_mark and entry.line == 1

    def is_read_by_vale(self, entry: Entry) -> bool:
        return self.encoding == "utf-8" and not self.is_glued_to_mark(entry)

    def comments_read_as_patterns(self) -> Iterator[tuple[Entry, str]]:
        """Each with its remedy."""
        for comment in self.comments:
            if self.is_glued_to_mark(comment):
                yield comment, "Save the file without a byte order mark."
            elif not comment.text.startswith("# "):
                yield comment, "Start a comment with one # and a space."

    def notices(self) -> Iterator[Notice]:
        if self.encoding != "utf-8":
            message = f"Vale cannot read {self.encoding.upper()}; save the file as UTF-8"
            yield Notice(self.path, 1, message)
        for entry in filter(self.is_glued_to_mark, self.entries[:1]):
            problem = "is disabled by the byte order mark; save the file without one"
            yield _notice(entry, problem)

    def notices_of_comparison(self) -> Iterator[Notice]:
        """The comparison also reads files that no config loads, where `invalid-entry` is silent."""
        yield from self.notices()
        for entry in self.entries:
            if self.is_glued_to_mark(entry):
                continue
            if cause := entry.pattern.invalid:
                problem = f"is not a valid pattern and stops Vale ({cause}); escape it with \\"
                yield _notice(entry, problem)
            elif cause := entry.pattern.unsupported:
                yield _notice(entry, f"was compared as text only, because {cause}")
        for comment, remedy in self.comments_read_as_patterns():
            if cause := comment.pattern.invalid:
                yield _notice(comment, f"is read as a pattern and stops Vale ({cause}). {remedy}")


def _notice(entry: Entry, problem: str) -> Notice:
    return Notice(entry.path, entry.line, f"{quoted(entry.text, 60)} {problem}")


def read_local_files(
    project: Project, config: ValeConfig, upstream_folder: str | None, budget: Budget
) -> list[LocalFile]:
    """What git tracks: the untracked files under `StylesPath` are those of `vale sync`."""
    tracked = project.tree.files if project.options.hook else project.tree.tracked
    return [
        read_file(project, path, config.vocabulary_of(path), budget)
        for path in sorted(path for path in tracked if path.rpartition("/")[2] == "accept.txt")
        if _is_vocabulary(project, config, path)
        and not (upstream_folder and path.startswith(f"{upstream_folder}/"))
    ]


def _is_vocabulary(project: Project, config: ValeConfig, path: str) -> bool:
    return config.holds(path) or (
        "vocabularies" in path.split("/") and not matches(path, project.settings.exclude)
    )


def read_file(project: Project, path: str, name: str | None, budget: Budget) -> LocalFile:
    try:
        decoded = decode(project.tree.read(path))
    except UnreadableError as error:
        raise CheckError(f"{path} cannot be read: {error}") from error
    name = name or path.rpartition("/")[0].rpartition("/")[2]
    lines = list(read_lines(decoded.text, name, path, budget))
    entries = [line for line in lines if not line.is_comment]
    comments = [line for line in lines if line.is_comment]
    has_mark = decoded.mark == codecs.BOM_UTF8
    return LocalFile(path, name, entries, comments, decoded.encoding, has_mark)
