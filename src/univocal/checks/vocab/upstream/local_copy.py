"""Reading the upstream from a folder, for closed networks."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from univocal.checks.vocab.upstream.release import (
    Latest,
    Release,
    as_vale_reads,
    package_config_path,
    vocabulary_folder,
)
from univocal.checks.vocab.vale.versions import newest
from univocal.core.errors import CheckError, UnreadableError
from univocal.project.project import Project
from univocal.repo.git import Git, find_repository
from univocal.repo.tree import WorkTree


class _Files(NamedTuple):
    paths: list[str]
    read: Callable[[str], bytes]

    def below(self, folder: str) -> "_Files":
        inside = [p.removeprefix(f"{folder}/") for p in self.paths if p.startswith(f"{folder}/")]
        return _Files(inside, lambda path: self.read(f"{folder}/{path}"))


def folder_in_repository(project: Project) -> str | None:
    """Where the local copy lies, if it is below the root."""
    if not project.settings.vocab.local_copy:
        return None
    folder = _folder(project)
    inside = folder.is_relative_to(project.root)
    return folder.relative_to(project.root).as_posix() if inside else None


def read_local_copy(project: Project, tag: str) -> tuple[Release, Latest]:
    files, tags = _open(project, tag)
    settings = project.settings.vocab
    folder, config = vocabulary_folder(settings), package_config_path(settings)
    lists = files.below(folder)
    names = sorted(p.partition("/")[0] for p in lists.paths if p.partition("/")[2] == "accept.txt")
    if not names:
        raise CheckError(
            f"the local copy {settings.local_copy} has no {folder}/NAME/accept.txt;"
            " check the settings vocab.local-copy and vocab.upstream-path"
        )
    release = Release(
        {name: _text(files, f"{folder}/{name}/accept.txt") for name in names},
        _text(files, config) if config and config in files.paths else None,
    )
    latest = newest(tags)
    return release, Latest(latest, "" if latest else "the local copy names no release")


def _folder(project: Project) -> Path:
    setting = project.settings.vocab.local_copy
    if "\0" in setting:
        raise CheckError("the setting vocab.local-copy holds a NUL character")
    return Path(os.path.realpath(project.root / setting))


def _open(project: Project, tag: str) -> tuple[_Files, list[str]]:
    """The copy's files at `tag`, and the releases that it has."""
    folder = _folder(project)
    git = find_repository(str(folder)) if os.path.exists(folder / ".git") else None
    if git and (tags := (git.ask("tag", "--list") or "").split()):
        _require(project, tag, tags)
        return _at_tag(git, tag), tags
    files = _as_they_are(project, folder)
    tags = sorted({path.partition("/")[0] for path in files.paths if "/" in path})
    if tag in tags or newest(tags):
        _require(project, tag, tags)
        return files.below(tag), tags
    return files, []


def _require(project: Project, tag: str, tags: list[str]) -> None:
    if tag not in tags:
        copy = project.settings.vocab.local_copy
        raise CheckError(f"the local copy {copy} has no release {tag}; update it or the pin")


def _at_tag(git: Git, tag: str) -> _Files:
    def read(path: str) -> bytes:
        content = git.blobs([f"refs/tags/{tag}:{path}"])[0]
        if content is None:
            raise UnreadableError("the clone does not hold its content")
        return content

    return _Files(git.fields("ls-tree", "-rz", "--name-only", f"refs/tags/{tag}"), read)


def _as_they_are(project: Project, folder: Path) -> _Files:
    inside = folder_in_repository(project)
    if inside and (files := _Files(project.tree.paths, project.tree.read).below(inside)).paths:
        return files
    if not os.path.isdir(folder):
        copy = project.settings.vocab.local_copy
        raise CheckError(f"the setting vocab.local-copy names {copy}, which is not a folder")
    tree = WorkTree(folder, None)
    return _Files(tree.paths, tree.read)


def _text(files: _Files, path: str) -> str:
    try:
        return as_vale_reads(files.read(path))
    except UnreadableError as error:
        raise CheckError(f"{path} in the local copy cannot be read: {error}") from error
