"""Fetching a release's vocabularies: all of them, or an error."""

import base64
import posixpath
from urllib.parse import quote

from univocal.checks.vocab.upstream.api import Api, NotFoundError
from univocal.checks.vocab.upstream.release import (
    Release,
    as_vale_reads,
    package_config_path,
    vocabulary_folder,
)
from univocal.checks.vocab.vale.versions import is_version
from univocal.core.errors import CheckError
from univocal.project.settings import VocabSettings

# GitHub cuts a folder's listing here without saying so.
_MAX_LISTING = 1000
_MAX_LINKS = 8


def fetch_release(api: Api, settings: VocabSettings, tag: str) -> Release:
    contents = _Contents(api, settings.upstream, tag)
    folder = vocabulary_folder(settings)
    try:
        real, kinds = contents.folder(folder)
    except NotFoundError as error:
        raise CheckError(_why_missing(settings.upstream, tag, folder, str(error))) from error
    lists = {name: contents.vocabulary(f"{real}/{name}", kinds[name]) for name in sorted(kinds)}
    vocabularies = {name: text for name, text in lists.items() if text is not None}
    if not vocabularies:
        raise CheckError(
            f"{settings.upstream}@{tag} has no {folder}/NAME/accept.txt;"
            " check the setting vocab.upstream-path"
        )
    config = package_config_path(settings)
    return Release(vocabularies, contents.optional_file(config) if config else None, api.moved)


def fetch_latest_tag(api: Api) -> str:
    try:
        release = api.get("releases/latest")
    except NotFoundError as error:
        raise CheckError("the upstream has published no release") from error
    tag = release.get("tag_name") if isinstance(release, dict) else None
    if not isinstance(tag, str) or not is_version(tag):
        raise CheckError("its tag is not a version")
    return tag


def _why_missing(upstream: str, tag: str, folder: str, answer: str) -> str:
    if "No commit found" in answer:
        return f"{upstream} has no tag {tag}; pin one from https://github.com/{upstream}/releases"
    return (
        f"{upstream}@{tag} has no {folder} ({answer}); check the tag and the setting"
        " vocab.upstream-path, and set GH_TOKEN if the repository is private"
    )


class _Contents:
    def __init__(self, api: Api, upstream: str, tag: str) -> None:
        self._api = api
        self._upstream = upstream
        self._tag = tag

    def folder(self, path: str) -> tuple[str, dict[str, str]]:
        """Where it really is, and the kind of each thing in it, by name."""
        real, listing = self._follow(path)
        if not isinstance(listing, list) or not all(map(_is_named, listing)):
            raise self._error(path, "is not a folder")
        if len(listing) >= _MAX_LISTING:
            raise self._error(path, "holds more than GitHub can list")
        return real, {item["name"]: _kind(item) for item in listing}

    def vocabulary(self, path: str, kind: str) -> str | None:
        """The text of its `accept.txt`; None when it is no vocabulary, or has no such file."""
        if kind == "dir":
            return self._accept_list(path)
        if kind == "submodule":
            raise self._error(path, "is a submodule, which is not read; set vocab.local-copy")
        if kind != "symlink":
            return None
        if (text := self.optional_file(f"{path}/accept.txt")) is not None:
            return text
        try:
            real, target = self._follow(path)
        except NotFoundError as error:
            raise self._error(path, "could not be fetched (HTTP 404); try again") from error
        return self._accept_list(real) if isinstance(target, list) else None

    def _accept_list(self, folder: str) -> str | None:
        """None only when the folder's listing confirms that it has none."""
        path = f"{folder}/accept.txt"
        text = self.optional_file(path)
        try:
            if text is not None or "accept.txt" not in self.folder(folder)[1]:
                return text
        except NotFoundError:
            pass
        raise self._error(path, "could not be fetched (HTTP 404); try again")

    def optional_file(self, path: str) -> str | None:
        """As JSON, not raw: only then does a reply that was cut off always show."""
        try:
            _, file = self._follow(path)
        except NotFoundError:
            return None
        if not isinstance(file, dict) or file.get("encoding") != "base64":
            raise self._error(path, "is not a file of at most 1 MB")
        try:
            content = base64.b64decode("".join(file["content"].split()), validate=True)
        except (KeyError, AttributeError, ValueError) as error:
            raise self._error(path, "arrived damaged; try again") from error
        if file.get("size", len(content)) != len(content):
            raise self._error(path, "arrived incomplete; try again")
        return as_vale_reads(content)

    def _follow(self, path: str) -> tuple[str, object]:
        """GitHub follows a symlink by itself only when it leads straight to a file."""
        real = path
        for _ in range(_MAX_LINKS):
            try:
                found = self._get(real)
            except NotFoundError:
                if real == path:
                    raise
                break
            if not isinstance(found, dict) or found.get("type") != "symlink":
                return real, found
            target = str(found.get("target", ""))
            real = posixpath.normpath(posixpath.join(posixpath.dirname(real), target))
            if not (target and real.isprintable()) or real.partition("/")[0] in ("", ".", ".."):
                break
        raise self._error(path, "is a symlink that leads to nothing in that repository")

    def _get(self, path: str) -> object:
        return self._api.get(f"contents/{quote(path)}?ref={quote(self._tag, safe='')}")

    def _error(self, path: str, problem: str) -> CheckError:
        return CheckError(f"{path} in {self._upstream}@{self._tag} {problem}")


def _kind(item: dict[str, object]) -> str:
    """A listing calls a submodule a file, but offers no download for it."""
    is_submodule = item.get("type") == "file" and item.get("download_url", "") is None
    return "submodule" if is_submodule else str(item.get("type"))


def _is_named(item: object) -> bool:
    name = item.get("name") if isinstance(item, dict) else None
    return isinstance(name, str) and name.isprintable()
