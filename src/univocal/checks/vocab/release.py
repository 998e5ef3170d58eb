"""What the upstream holds at the pinned tag, as GitHub or a local copy has it."""

import os
import posixpath
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from univocal.checks.vocab.vale import ini
from univocal.checks.vocab.vale.versions import is_behind, newest
from univocal.core.errors import CheckError, UnreadableError, explaining
from univocal.project.project import Project
from univocal.project.settings import VocabSettings
from univocal.repo.git import find_repository
from univocal.repo.tree import WorkTree

_GITHUB = "https://api.github.com"
HOOK_SECONDS = 2.4
"""For all requests together. With the hook's own start, that costs a commit under 3 s."""
COMMAND_SECONDS = 60
LATEST_SECONDS = 24 * 60 * 60


class Release(NamedTuple):
    vocabularies: dict[str, str]
    """The text of each `accept.txt` by name, with any byte order mark, as Vale reads it."""
    package_config: str | None
    """The package's own `.vale.ini`, which `vale sync` merges into the project's."""
    latest: str
    """Nothing when it is unknown."""


def _upstream_paths(settings: VocabSettings) -> tuple[str, str]:
    """The folder of vocabularies, and the config that a Vale package keeps beside `styles`."""
    folder = posixpath.normpath(settings.upstream_path.strip("/"))
    if folder.partition("/")[0] in (".", "..") or "\0" in folder:
        raise CheckError("the setting vocab.upstream-path must name a folder inside the upstream")
    package = folder.removesuffix("styles/config/vocabularies")
    return folder, f"{package}.vale.ini" if package != folder else ""


def always_active(release: Release, repository: str, tag: str) -> tuple[str, ...]:
    """The vocabularies that are active even when the project's `Vocab` omits them."""
    if release.package_config is None:
        # Every release of the default upstream up to this one switches `technical` on.
        is_known = repository.lower() == VocabSettings().upstream and not is_behind("v0.1.17", tag)
        return ("technical",) if is_known else ()
    with explaining(ini.IniError, f"the .vale.ini in {repository}@{tag} is not valid", CheckError):
        return ini.vocabulary_names(ini.read_settings(release.package_config.lstrip("\ufeff")))


@cache
def _hook_deadline(run: object) -> float:
    """One for each run, which may read two releases: before and after a change of the pin."""
    return time.monotonic() + HOOK_SECONDS


def read_from_github(project: Project, tag: str) -> Release:
    upstream, is_hook = project.settings.vocab.upstream, project.options.hook
    # `GITHUB_API_URL` is not read: on Enterprise Server it names another host than the pin.
    url = os.environ.get("UNIVOCAL_GITHUB_API_URL", "").strip().rstrip("/") or _GITHUB
    folder, config = _upstream_paths(project.settings.vocab)
    source = f"upstream {url} {upstream.lower()}"
    key, latest_key = f"{source} {folder} {tag}", f"{source} latest"
    stored, (asked, latest) = project.cache.get(key), project.cache.get(latest_key) or (0, "")
    is_due = not 0 <= time.time() - asked < LATEST_SECONDS
    # A hook that has the vocabularies makes no request at all.
    if stored and (is_hook or not is_due):
        return Release._make((*stored, latest))
    from univocal.checks.vocab.api import Api  # `requests` is slow to import.

    until = _hook_deadline(project.cache) if is_hook else time.monotonic() + COMMAND_SECONDS
    api = cache(lambda: Api(url, upstream, until))
    if not stored:
        project.cache.put(key, stored := api().in_time(lambda: api().release(tag, folder, config)))
    if is_due:
        try:
            latest = api().in_time(api().latest_tag)
        except CheckError:
            latest = ""
        # The hook's time may just have run out. A command has more, so let it ask.
        if latest or not is_hook:
            project.cache.put(latest_key, (time.time(), latest))
    return Release._make((*stored, latest))


def copy_in_repository(project: Project) -> str:
    """The local copy's path and a slash, if it is below the root."""
    folder = _copy_folder(project)
    is_inside = project.root in folder.parents
    return f"{folder.relative_to(project.root).as_posix()}/" if is_inside else ""


def read_local_copy(project: Project, tag: str) -> Release:
    """From a clone with tags, one folder a release, or a plain copy."""
    copy, root = project.settings.vocab.local_copy, _copy_folder(project)
    git = find_repository(str(root)) if os.path.exists(root / ".git") else None
    tags = (git.ask("tag", "--list") or "").split() if git else []
    clone, tree, prefix = git if tags else None, project.tree, copy_in_repository(project)
    if not (prefix and any(path.startswith(prefix) for path in tree.paths)):
        if not os.path.isdir(root):
            raise CheckError(f"the setting vocab.local-copy names {copy}, which is not a folder")
        tree, prefix = WorkTree(root, None), ""
    if clone is None:
        tags = [p.removeprefix(prefix).split("/")[0] for p in tree.paths if p.startswith(prefix)]
    if tag not in tags and (clone or newest(tags)):
        raise CheckError(f"the local copy {copy} has no release {tag}; update it or the pin")
    ref = f"refs/tags/{tag}"
    if clone:
        paths = clone.fields("ls-tree", "-rz", "--name-only", ref)
    else:
        prefix += f"{tag}/" if tag in tags else ""
        paths = [path.removeprefix(prefix) for path in tree.paths if path.startswith(prefix)]

    def read(path: str) -> str:
        with explaining(UnreadableError, f"{path} in the local copy cannot be read", CheckError):
            data = clone.blobs([f"{ref}:{path}"])[0] if clone else tree.read(prefix + path)
        if data is None:
            raise CheckError(f"the clone {copy} does not hold the content of {path}")
        return data.decode(errors="replace")

    folder, config = _upstream_paths(project.settings.vocab)
    lists = [path for path in sorted(paths) if path.rsplit("/", 2)[::2] == [folder, "accept.txt"]]
    if not lists:
        raise CheckError(f"{copy} has no {folder}/NAME/accept.txt; check vocab.upstream-path")
    vocabularies = {path.split("/")[-2]: read(path) for path in lists}
    package_config = read(config) if config in paths else None
    return Release(vocabularies, package_config, newest(tags))


def _copy_folder(project: Project) -> Path:
    if "\0" in project.settings.vocab.local_copy:
        raise CheckError("the setting vocab.local-copy holds a NUL character")
    return Path(os.path.realpath(project.root / project.settings.vocab.local_copy))
