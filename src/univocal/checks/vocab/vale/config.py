"""Finding the Vale config, and what it says about the upstream."""

import os
import posixpath
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from univocal.checks.vocab.vale import ini
from univocal.checks.vocab.vale.versions import is_version
from univocal.core.errors import CheckError, UnreadableError
from univocal.core.findings import Location
from univocal.core.wording import quoted
from univocal.project.project import Project
from univocal.repo.encoding import Decoded, decode

# In the order in which Vale tries them.
_NAMES = (".vale", "_vale", "vale.ini", ".vale.ini", "_vale.ini")
_FOLDERS = ("", "docs/", "doc/", ".github/")
_RELEASE = re.compile(r"releases/download/(.+)/[^/]+")
_REPOSITORY = re.compile(r"[\w-]+/(?!\.+$)[\w.-]+", re.ASCII)


class ValeConfig(NamedTuple):
    path: str
    styles: str
    """`StylesPath`, relative to the root."""
    vocabularies: tuple[str, ...]
    """The names in `Vocab`, in load order."""
    tag: str
    """The pinned release; nothing when the config does not load the upstream."""
    pin: Location
    packages: list[str]
    suffixes: tuple[str, ...]
    """How the names of the files that it checks may end."""

    def vocabulary_of(self, path: str) -> str | None:
        """The name under which this config could load the `accept.txt` at `path`."""
        prefix = posixpath.normpath(f"{self.styles}/config/vocabularies") + "/"
        name, slash, _ = path.removeprefix(prefix).partition("/")
        return name if slash and path.startswith(prefix) else None

    def holds(self, path: str) -> bool:
        return self.styles == "." or path.startswith(f"{self.styles}/")


def candidates(project: Project) -> list[str]:
    """The config that the user chose, or else the one that Vale would find in each folder."""
    chosen = (
        ("the setting vocab.config", project.settings.vocab.config),
        ("VALE_CONFIG_PATH", os.environ.get("VALE_CONFIG_PATH", "")),
    )
    for source, value in chosen:
        if value:
            path = _relative(project, "", value)
            if path.startswith("../"):
                raise CheckError(f"{source} names {value}, which is outside the project's root")
            if path not in project.tree.files:
                raise CheckError(f"{source} names {value}, which is not a file of this repository")
            return [path]
    found = (_first_in(project, folder) for folder in _FOLDERS)
    return [path for path in found if path]


def above_root(project: Project) -> str | None:
    """The config that Vale would climb to from the root, within the repository."""
    if project.git is None or _first_in(project, ""):
        return None
    folders = ("../" * steps for steps in range(1, project.git.prefix.count("/") + 1))
    paths = (folder + name for folder in folders for name in _NAMES)
    return next((path for path in paths if os.path.isfile(project.root / path)), None)


def read_pinning(project: Project, path: str) -> ValeConfig | None:
    """The config at `path`, if it loads the upstream."""
    upstream = project.settings.vocab.upstream
    if not _REPOSITORY.fullmatch(upstream):
        raise CheckError(f"the setting vocab.upstream must be OWNER/NAME, not {quoted(upstream)}")
    text = read_file(project, path).text
    # A broken config that has nothing to do with the upstream is not our error.
    if upstream.lower() not in text.lower():
        return None
    config = _parse(project, path, text)
    if config.tag and not config.styles:
        raise CheckError(f"{path} pins {upstream} but has no StylesPath above its first [section]")
    return config if config.tag else None


def read_any(project: Project, path: str) -> ValeConfig:
    """The config at `path`, whatever it pins."""
    return _parse(project, path, read_file(project, path).text, need_pin=False)


def _first_in(project: Project, folder: str) -> str | None:
    return next((folder + name for name in _NAMES if folder + name in project.tree.files), None)


def read_file(project: Project, path: str) -> Decoded:
    try:
        return decode(project.tree.read(path))
    except UnreadableError as error:
        raise CheckError(f"{path} cannot be read: {error}") from error


def _parse(project: Project, path: str, text: str, *, need_pin: bool = True) -> ValeConfig:
    try:
        everything = ini.all_settings(text)
    except ini.IniError as error:
        raise CheckError(f"{path}:{error.line} is not valid for Vale: {error}") from error
    settings = [setting for setting in everything if not setting.section]
    upstream = project.settings.vocab.upstream.lower()
    for key, value, line, _ in settings if need_pin else ():
        if key != "Packages" and key.lower() == "packages" and upstream in value.lower():
            raise CheckError(f"{path}:{line} Vale ignores the key {key}; write it as Packages")
    styles, packages = ini.last(settings, "StylesPath"), ini.last(settings, "Packages")
    tag, pin = "", Location(path)
    try:
        if packages and (tag := _pinned_tag(packages.items, project.settings.vocab.upstream)):
            pin = Location(path, packages.line, 1, text.split("\n")[packages.line - 1].rstrip())
    except ValueError as error:
        if need_pin and packages:
            raise CheckError(f"{path}:{packages.line} {error}") from error
    folder = posixpath.dirname(path)
    styles_path = _relative(project, folder, styles.value) if styles and styles.value else ""
    return ValeConfig(
        path,
        styles_path,
        ini.vocabulary_names(settings),
        tag,
        pin,
        packages=packages.items if packages else [],
        suffixes=ini.checked_suffixes(everything),
    )


def _pinned_tag(packages: list[str], upstream: str) -> str:
    site = re.compile(rf"https?://(?:www\.)?github\.com/{re.escape(upstream)}(?:/|$)", re.I)
    tags = set()
    for package in packages:
        if named := site.match(package):
            release = _RELEASE.fullmatch(package, named.end())
            tag = unquote(release[1]) if release else ""
            if not is_version(tag):
                url = f"https://github.com/{upstream}/releases/download/vX.Y.Z/PACKAGE.zip"
                raise ValueError(f"pins {upstream} at no version; pin a release: {url}")
            tags.add(tag)
    if len(tags) > 1:
        raise ValueError(f"pins {upstream} at {' and '.join(sorted(tags))}; keep one of them")
    return tags.pop() if tags else ""


def _relative(project: Project, folder: str, value: str) -> str:
    if os.name == "nt":
        value = value.replace("\\", "/")
    if os.path.isabs(value) and "\0" not in value:
        real = Path(os.path.realpath(value))
        if real.is_relative_to(project.root):
            return real.relative_to(project.root).as_posix()
    return posixpath.normpath(posixpath.join(folder, value))
