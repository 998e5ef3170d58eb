"""Every Vale config of the project, and the vocabularies that each loads."""

import os
import posixpath
from typing import NamedTuple

from univocal.checks.vocab.vale.config import ValeConfig, candidates, read_config
from univocal.core.errors import CheckError
from univocal.core.findings import Notice
from univocal.core.patterns import lazy
from univocal.project.names import own_paths, shallowest_first
from univocal.project.project import Project
from univocal.repo.globs import matches

# Vale's own names, and those like `vale-docs.ini` that people pass with `--config`.
_CONFIG = lazy(r"(?:^|/)(?:[._]vale|(?:[^/]*[-._])?vale(?:[-._][^/]*)?\.ini)$")
# Where Vale 3 and Vale 2 keep vocabularies, below `StylesPath`.
_HOMES = ("config/vocabularies", "Vocab")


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
    for path in dict.fromkeys(
        [*searched, *shallowest_first(p for p in likely if _CONFIG.search(p))]
    ):
        is_wanted = path in searched or not (is_chosen or matches(path, project.settings.exclude))
        try:
            config = read_config(project, path)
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
