"""The Vale config and the release that it pins."""

import posixpath
import re
from typing import NamedTuple
from urllib.parse import unquote

from univocal.checks.vocab.vale import ini
from univocal.checks.vocab.vale.config import candidates, read_pinning
from univocal.checks.vocab.vale.discovery import config_paths, discover
from univocal.checks.vocab.vale.versions import is_version
from univocal.cli.detect.notes import Fact, Notes, Proposal
from univocal.core.errors import CheckError, UnreadableError
from univocal.core.wording import listed
from univocal.project.names import own_paths
from univocal.project.project import Project
from univocal.project.settings import VocabSettings
from univocal.repo.encoding import decode

_RELEASE = re.compile(
    r"https?://(?:www\.)?github\.com/([\w-]+/[\w.-]+)/releases/download/(.+)/[^/]+", re.ASCII
)


class _Pin(NamedTuple):
    config: str
    repository: str
    tag: str
    borrowed: tuple[str, ...]
    """The config's vocabularies that the project does not hold, so a package must bring them."""

    def __str__(self) -> str:
        return f"{self.config} pins {self.repository} at {self.tag}"


def look(project: Project) -> Notes:
    upstream = project.settings.vocab.upstream
    try:
        searched = candidates(project)
        for path in searched:
            if config := read_pinning(project, path):
                yield Fact("Vale", str(_Pin(path, upstream, config.tag, ())))
                return
    except CheckError as error:
        yield Fact("Vale", f"vocab cannot run: {error}")
        return
    elsewhere = [] if project.settings.vocab.config else config_paths(project)
    configs = list(dict.fromkeys([*searched, *own_paths(elsewhere)]))
    if pins := _best_pins(project, configs):
        yield Fact("Vale", listed(map(str, pins), 3))
        yield from _proposals(project, pins, searched)
    elif loading := [loader.config.path for loader in discover(project).own]:
        yield Fact("Vale", f"vocab checks the vocabularies of {listed(loading, 3)}")
    else:
        found = f"no vocabulary of this repository is loaded by {listed(configs, 3)}"
        yield Fact("Vale", f"{found if configs else 'no config'}, so vocab is skipped")


def _best_pins(project: Project, configs: list[str]) -> list[_Pin]:
    upstream = project.settings.vocab.upstream
    pins = [pin for path in configs for pin in _pins(project, path)]
    of_upstream = [pin for pin in pins if pin.repository.lower() == upstream.lower()]
    if of_upstream or upstream != VocabSettings().upstream:
        return of_upstream
    return [pin for pin in pins if pin.borrowed] or pins


def _proposals(project: Project, pins: list[_Pin], searched: list[str]) -> Notes:
    pin, settings = pins[0], project.settings.vocab
    is_upstream = pin.repository.lower() == settings.upstream.lower()
    # Most Vale packages hold only rules, and leave vocab nothing to compare with.
    sure = len(pins) == 1 and (is_upstream or bool(pin.borrowed))
    if pin.config not in searched:
        yield Proposal("vocab.config", pin.config, "vocab does not look for a pin there.", sure)
    if not is_upstream:
        why = "If this package has vocabularies, vocab can compare yours with them."
        if sure:
            why = f"The only pinned release, and Vocab names {listed(pin.borrowed)} from a package."
        why += f" Set upstream-path too, unless it keeps them in {settings.upstream_path}."
        yield Proposal("vocab.upstream", pin.repository, why, sure)


def _pins(project: Project, path: str) -> list[_Pin]:
    try:
        settings = ini.core_settings(decode(project.tree.read(path)).text)
    except (UnreadableError, ini.IniError):
        return []  # Vale cannot use it either.
    styles, packages = ini.last(settings, "StylesPath"), ini.last(settings, "Packages")
    if styles is None or packages is None:
        return []
    folder = posixpath.join(posixpath.dirname(path), styles.value, "config/vocabularies")
    borrowed = tuple(
        name
        for name in ini.vocabulary_names(settings)
        if posixpath.normpath(f"{folder}/{name}") not in project.tree.folders
    )
    releases = filter(None, map(_RELEASE.fullmatch, packages.items))
    pins = (_Pin(path, release[1], unquote(release[2]), borrowed) for release in releases)
    return list(dict.fromkeys(pin for pin in pins if is_version(pin.tag)))
