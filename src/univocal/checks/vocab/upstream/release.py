"""What the upstream holds at the pinned tag, wherever it was read from."""

import posixpath
from typing import NamedTuple

from univocal.checks.vocab.vale import ini
from univocal.checks.vocab.vale.versions import is_behind
from univocal.core.errors import CheckError
from univocal.core.wording import quoted
from univocal.project.settings import VocabSettings

# Every release of the default upstream up to this one switches `technical` on by itself.
_LAST_KNOWN_RELEASE = "v0.1.17"
_KNOWN_ACTIVE = ("technical",)


class Release(NamedTuple):
    vocabularies: dict[str, str]
    """The text of each `accept.txt`, by the vocabulary's name."""
    package_config: str | None
    """The package's own `.vale.ini`, which `vale sync` merges into the project's."""
    moved: bool = False


class Latest(NamedTuple):
    tag: str
    unknown_because: str = ""


def vocabulary_folder(settings: VocabSettings) -> str:
    folder = settings.upstream_path.strip("/")
    if ".." in folder.split("/") or posixpath.normpath(folder) == "." or "\0" in folder:
        raise CheckError(
            "the setting vocab.upstream-path must name a folder inside the upstream,"
            f" not {quoted(settings.upstream_path)}"
        )
    return posixpath.normpath(folder)


def package_config_path(settings: VocabSettings) -> str | None:
    """A Vale package keeps its config beside its `styles` folder."""
    package, found, rest = f"/{vocabulary_folder(settings)}".rpartition(
        "/styles/config/vocabularies"
    )
    return f"{package}/.vale.ini".removeprefix("/") if found and not rest else None


def active_by_itself(release: Release, repository: str, tag: str) -> tuple[str, ...]:
    """The vocabularies that are active even when the project's `Vocab` omits them."""
    if release.package_config is None:
        known = repository.lower() == VocabSettings().upstream
        return _KNOWN_ACTIVE if known and not is_behind(_LAST_KNOWN_RELEASE, tag) else ()
    try:
        settings = ini.core_settings(release.package_config.removeprefix("\ufeff"))
    except ini.IniError as error:
        place = f"line {error.line} of the .vale.ini in {repository}@{tag}"
        raise CheckError(f"{place} is not valid for Vale: {error}") from error
    return ini.vocabulary_names(settings)


def as_vale_reads(content: bytes) -> str:
    """A byte order mark stays, since in Vale it disables the first entry."""
    return content.decode(errors="replace")
