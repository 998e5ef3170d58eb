"""The project's Vale configs: the vocabularies that each loads, and the release that it pins."""

import os
import posixpath
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from univocal.checks.vocab.vale import ini
from univocal.checks.vocab.vale.versions import version
from univocal.core.errors import CheckError, UnreadableError, explaining
from univocal.core.findings import Location, Notice
from univocal.core.patterns import lazy
from univocal.core.wording import quoted
from univocal.project.names import own_paths
from univocal.project.project import Project
from univocal.repo.encoding import Decoded, decode
from univocal.repo.globs import matches

# In the order in which Vale tries them.
_NAMES = (".vale", "_vale", "vale.ini", ".vale.ini", "_vale.ini")
_FOLDERS = ("", "docs/", "doc/", ".github/")
# Vale's own names, and those like `vale-docs.ini` that people pass with `--config`.
_CONFIG = lazy(r"(?:^|/)(?:[._]vale|(?:[^/]*[-._])?vale(?:[-._][^/]*)?\.ini)$")
# Where Vale 3 and Vale 2 keep vocabularies, below `StylesPath`.
_HOMES = ("config/vocabularies", "Vocab")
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


class Loader(NamedTuple):
    config: ValeConfig
    vocabularies: dict[str, list[str]]
    """The `accept.txt` files of each name in `Vocab`; none when a package brings them."""
    is_own: bool
    """Whether its vocabularies are reported. The others still have a say in what is needed."""

    @property
    def files(self) -> list[str]:
        return list(dict.fromkeys(path for paths in self.vocabularies.values() for path in paths))


class Discovery(NamedTuple):
    loaders: list[Loader]
    broken: list[Notice]

    @property
    def own(self) -> list[Loader]:
        """Those that load a vocabulary of the project's."""
        return [loader for loader in self.loaders if loader.is_own and loader.files]


def discover(project: Project) -> Discovery:
    searched = candidates(project)
    is_chosen = project.settings.vocab.config or os.environ.get("VALE_CONFIG_PATH")
    found = Discovery([], [])
    likely = (path for path in project.tree.paths if path.endswith((".ini", "vale")))
    by_depth = sorted(filter(_CONFIG.search, likely), key=lambda path: path.count("/"))
    for path in dict.fromkeys([*searched, *by_depth]):
        is_wanted = path in searched or not (is_chosen or matches(path, project.settings.exclude))
        try:
            config = _read_config(project, path)
        except CheckError as error:
            # A file that is only named `_vale` may be anything, such as a shell completion.
            if is_wanted and (path in searched or (path.endswith(".ini") and own_paths([path]))):
                found.broken.append(Notice(path, 1, f"not checked: {error}"))
            continue
        is_sample = path not in searched and not own_paths([path, f"{config.styles}/"])
        files = {name: _files_of(project, config, name) for name in config.vocabularies}
        found.loaders.append(Loader(config, files, is_wanted and not is_sample))
    return found


def _files_of(project: Project, config: ValeConfig, name: str) -> list[str]:
    tree = project.tree
    # Where there are packages, the untracked files are those of `vale sync`.
    known = tree.tracked if config.packages and not project.options.hook else tree.files
    for home in _HOMES if config.styles else ():
        folder = tree.real(posixpath.normpath(f"{config.styles}/{home}/{name}"))
        below = (p for p in known if p.endswith("/accept.txt") and p.startswith(f"{folder}/"))
        if folder and (paths := sorted(below)):
            return [tree.target_of(path) or path for path in paths]
    return []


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
            given = quoted(upstream)
            raise CheckError(f"the setting vocab.upstream must be OWNER/NAME, not {given}")
        # A broken config that has nothing to do with the upstream is not our error.
        if upstream.lower() in read_file(project, path).text.lower():
            config = _read_config(project, path)
            if config.pin_error:
                raise CheckError(config.pin_error)
            if config.tag:
                return config
    return None


def _first_in(project: Project, folder: str) -> str | None:
    return next((folder + name for name in _NAMES if folder + name in project.tree.files), None)


def read_file(project: Project, path: str) -> Decoded:
    with explaining(UnreadableError, f"{path} cannot be read", CheckError):
        return decode(project.tree.read(path))


def _read_config(project: Project, path: str) -> ValeConfig:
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
