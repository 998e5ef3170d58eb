"""Whether deleting a duplicate leaves Vale's alerts as they are; if not, why and what to do."""

from typing import NamedTuple

from univocal.checks.vocab.comparing.coverage import Coverage, lost_word
from univocal.checks.vocab.vale.config import ValeConfig
from univocal.checks.vocab.vocabularies.entries import Entry, Index
from univocal.checks.vocab.vocabularies.local import LocalFile
from univocal.checks.vocab.vocabularies.terms import successor
from univocal.core.wording import listed, quoted


class Obstacle(NamedTuple):
    why: str
    remedy: str


class Setup:
    """What Vale loads once `vale sync` has run."""

    def __init__(
        self,
        config: ValeConfig,
        other_configs: list[ValeConfig],
        upstream: Index,
        active_by_itself: tuple[str, ...],
        files: list[LocalFile],
    ) -> None:
        self._config = config
        self._other_configs = other_configs
        self._upstream = upstream
        self._upstream_names = {entry.vocabulary for entry in upstream.entries}
        self._files = files
        self._order = tuple(dict.fromkeys(active_by_itself + config.vocabularies))
        self._loaded = Index(entry for name in self._order for entry in self._entries_of(name))
        self._active = Index(entry for entry in self._loaded.entries if entry.is_upstream)
        self._loaded_with: dict[str, Index] = {}

    def obstacle(self, file: LocalFile, entry: Entry, coverage: Coverage) -> Obstacle | None:
        return (
            self._in_the_file(file, entry)
            or self._in_the_words(entry, coverage)
            or self._in_the_order(file, entry)
        )

    def _entries_of(self, name: str) -> list[Entry]:
        if name in self._upstream_names:
            return [entry for entry in self._upstream.entries if entry.vocabulary == name]
        files = (file for file in self._files if self._config.vocabulary_of(file.path) == name)
        return [entry for file in files for entry in file.entries]

    def _in_the_file(self, file: LocalFile, entry: Entry) -> Obstacle | None:
        if self._config.vocabulary_of(file.path) in self._upstream_names:
            return Obstacle(
                "'vale sync' overwrites this file with the upstream's",
                "Move your own entries to a vocabulary with another name, and untrack this file.",
            )
        if file.is_glued_to_mark(entry):
            return Obstacle(
                "the byte order mark before it would then disable the next entry",
                "Save the file without a byte order mark first.",
            )
        for other in self._other_configs:
            if other.vocabulary_of(file.path) in other.vocabularies and not self._is_like(other):
                return Obstacle(
                    f"{other.path} loads this file with another pin or Vocab",
                    f"Keep it, or give that config the pin and Vocab of {self._config.path}.",
                )
        return None

    def _is_like(self, other: ValeConfig) -> bool:
        mine = self._config
        return (other.tag, other.vocabularies) == (mine.tag, mine.vocabularies)

    def _in_the_words(self, entry: Entry, coverage: Coverage) -> Obstacle | None:
        if _has_all_of(entry, self._active):
            return None
        if _has_all_of(entry, self._upstream):
            idle = [name for name in coverage.vocabularies if name not in self._order]
            return Obstacle(
                f"{listed(idle)} is not active",
                f"Add {listed(idle)} to Vocab in {self._config.path} before you delete it.",
            )
        theirs = quoted(coverage.by[0].text, 60)
        if coverage.match == "case":
            return Obstacle(
                "its case differs, so deleting it changes the spelling that Vale demands",
                f"Respell your docs as {theirs} and delete it, or keep it as an override.",
            )
        lost = lost_word(entry.pattern, self._upstream)
        if lost is None and entry.pattern.bare_choice:
            return Obstacle(
                "it is wider: with a | outside ( ), Vale also accepts longer words",
                "Put it in ( ) and see what Vale then flags, before you delete it.",
            )
        extra = quoted(lost, 60) if lost else "any character for the dot"
        return Obstacle(
            f"it is wider: it also accepts {extra}",
            f"Keep it and propose it upstream, or delete it if {theirs} is enough.",
        )

    def _in_the_order(self, file: LocalFile, entry: Entry) -> Obstacle | None:
        rival = successor(entry, self._loading(file))
        if rival is None:
            return None
        place = f"upstream {rival.vocabulary}" if rival.is_upstream else f"line {rival.line}"
        if not rival.is_upstream and rival.path != entry.path:
            place = f"{rival.path}:{rival.line}"
        theirs = quoted(rival.text, 60)
        return Obstacle(
            f"without it, {theirs} ({place}) would decide the spelling",
            f"Keep it, unless {theirs} is what you want."
            if rival.is_upstream
            else f"Settle {theirs} first: delete it, or keep both.",
        )

    def _loading(self, file: LocalFile) -> Index:
        """A file that the config does not load is judged as if it were loaded last."""
        if self._config.vocabulary_of(file.path) in self._order:
            return self._loaded
        if file.path not in self._loaded_with:
            self._loaded_with[file.path] = Index(self._loaded.entries + file.entries)
        return self._loaded_with[file.path]


def _has_all_of(entry: Entry, upstream: Index) -> bool:
    if any(other.text == entry.text for other in upstream.written_like(entry.text)):
        return True
    # Vale's spelling check reads `a|b` as `^a|b$`, which accepts far more than two words.
    is_finite = entry.pattern.words is not None and not entry.pattern.bare_choice
    return is_finite and lost_word(entry.pattern, upstream) is None
