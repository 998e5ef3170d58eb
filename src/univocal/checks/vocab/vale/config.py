"""Finding the Vale config, and what it says about the upstream."""

import os
import posixpath
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from univocal.checks.vocab.vale import ini
from univocal.checks.vocab.vale.versions import version
from univocal.core.errors import CheckError, UnreadableError
from univocal.core.findings import Location
from univocal.core.wording import quoted
from univocal.project.project import Project
from univocal.repo.encoding import Decoded, decode

# In the order in which Vale tries them.
_NAMES = (".vale", "_vale", "vale.ini", ".vale.ini", "_vale.ini")
_FOLDERS = ("", "docs/", "doc/", ".github/")
_RELEASE = r"releases/download/(.+)/[^/]+\Z"
_REPOSITORY = r"(?a)[\w-]+/(?!\.+$)[\w.-]+"


class ValeConfig(NamedTuple):
    path: str
    styles: str
    """`StylesPath`, relative to the root."""
    vocabularies: tuple[str, ...]
    """The names in `Vocab`, in load order."""
    tag: str
    """The pinned release; nothing when the config does not load the upstream."""
    pin: Location
    pin_error: str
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


def find_pinning(project: Project) -> ValeConfig | None:
    """The first of the candidates that loads the upstream."""
    upstream = project.settings.vocab.upstream
    for path in candidates(project):
        if not re.fullmatch(_REPOSITORY, upstream):
            raise CheckError(
                f"the setting vocab.upstream must be OWNER/NAME, not {quoted(upstream)}"
            )
        # A broken config that has nothing to do with the upstream is not our error.
        if upstream.lower() in read_file(project, path).text.lower():
            config = read_config(project, path)
            if config.pin_error:
                raise CheckError(config.pin_error)
            if config.tag:
                return config
    return None


def _first_in(project: Project, folder: str) -> str | None:
    return next((folder + name for name in _NAMES if folder + name in project.tree.files), None)


def read_file(project: Project, path: str) -> Decoded:
    try:
        return decode(project.tree.read(path))
    except UnreadableError as error:
        raise CheckError(f"{path} cannot be read: {error}") from error


def read_config(project: Project, path: str) -> ValeConfig:
    text, upstream = read_file(project, path).text, project.settings.vocab.upstream
    try:
        settings = ini.read_settings(text)
    except ini.IniError as error:
        raise CheckError(f"{path}:{error.line} is not valid for Vale: {error}") from error
    core, unset = ini.core(settings), ini.Setting("", "", 1)
    packages, styles = core.get("Packages", unset), core.get("StylesPath", unset).value
    tags, fault = _pinned_tags(packages.items, upstream), ""
    if "" in tags:
        url = f"https://github.com/{upstream}/releases/download/vX.Y.Z/PACKAGE.zip"
        fault = f"{path}:{packages.line} pins {upstream} at no version; pin a release: {url}"
    elif len(tags) > 1:
        fault = f"{path}:{packages.line} pins {upstream} at {' and '.join(tags)}; keep one of them"
    tag = "" if fault else "".join(tags)
    if tag and not styles:
        fault = f"{path} pins {upstream} but has no StylesPath above its first [section]"
    for key, value, line, _ in core.values():
        if key != "Packages" and key.lower() == "packages" and upstream.lower() in value.lower():
            fault = f"{path}:{line} Vale ignores the key {key}; write it as Packages"
    pin = Location(path, packages.line, 1, text.split("\n")[packages.line - 1].rstrip())
    styles = styles and _relative(project, posixpath.dirname(path), styles)
    names, suffixes = ini.vocabulary_names(settings), ini.checked_suffixes(settings)
    return ValeConfig(path, styles, names, tag, pin, fault, packages.items, suffixes)


def _pinned_tags(packages: list[str], upstream: str) -> list[str]:
    """An empty one for a package that names the upstream, but no version of it."""
    site = rf"(?i:https?://(?:www\.)?github\.com/{re.escape(upstream)})(?:/|$)(?:{_RELEASE})?"
    tags = (unquote(named[1] or "") for url in packages if (named := re.match(site, url)))
    return sorted({tag if version(tag) else "" for tag in tags})


def _relative(project: Project, folder: str, value: str) -> str:
    if os.name == "nt":
        value = value.replace("\\", "/")
    if os.path.isabs(value) and "\0" not in value:
        real = Path(os.path.realpath(value))
        if real.is_relative_to(project.root):
            return real.relative_to(project.root).as_posix()
    return posixpath.normpath(posixpath.join(folder, value))
