"""Whether deleting a duplicate leaves Vale's alerts as they are. In doubt, it is kept."""

from collections.abc import Iterator

from univocal.checks.vocab.comparison import Comparison
from univocal.checks.vocab.entries import Entry, Index, LocalFile, first_word
from univocal.checks.vocab.pattern import Pattern
from univocal.checks.vocab.vale.discovery import discover
from univocal.core.wording import listed, quoted


class Safety:
    def __init__(self, comparison: Comparison) -> None:
        config, upstream, files = comparison.config, comparison.upstream, comparison.files
        self._config, self._upstream = config, upstream
        self._synced = {entry.vocabulary for entry in upstream.entries}
        self._order = tuple(dict.fromkeys(comparison.general + config.vocabularies))
        setup = config.tag, config.vocabularies
        configs = (loader.config for loader in discover(comparison.project).loaders)
        self._unlike = [c for c in configs if (c.tag, c.vocabularies) != setup]
        own = [f for f in files if config.vocabulary_of(f.path) not in {None, *self._synced}]
        known = upstream.entries + [entry for file in own for entry in file.entries]
        loaded = [entry for name in self._order for entry in known if entry.vocabulary == name]
        self._active = Index(entry for entry in loaded if entry.is_upstream)
        # A file that the config does not load is judged as if it were loaded last.
        self._loaded = {f.path: Index(dict.fromkeys(loaded + f.entries)) for f in files}

    def obstacles(
        self, file: LocalFile, entry: Entry, match: str, by: list[Entry]
    ) -> Iterator[tuple[str, str]]:
        """Why the entry must stay, and what to do. `by` are the upstream's entries for it."""
        if self._config.vocabulary_of(file.path) in self._synced:
            yield "'vale sync' overwrites this file", "Move your entries to another vocabulary."
        if entry in file.glued:
            yield "the byte order mark would then disable the next entry", "Remove the mark first."
        for other in self._unlike:
            if other.vocabulary_of(file.path) in other.vocabularies:
                yield f"{other.path} loads this file with another pin or Vocab", "Keep it."
        theirs = quoted(by[0].text, 60)
        if not has_all_of(entry, self._upstream):
            why = "it is wider: Vale accepts more spellings or words with it"
            if match == "case":
                why = "its case differs, so deleting it changes the spelling that Vale demands"
            yield why, f"Keep it, or delete it if {theirs} is what you want."
        elif not has_all_of(entry, self._active):
            idle = listed(sorted({e.vocabulary for e in by}.difference(self._order)))
            remedy = f"Add {idle} to Vocab in {self._config.path} before you delete it."
            yield f"{idle} is not active", remedy
        for rival in _rivals(entry, self._loaded[file.path]):
            name = f"{quoted(rival.text, 60)} ({rival.place_from(entry)})"
            yield f"without it, {name} may decide the spelling", "Keep it, or settle that first."


def has_all_of(entry: Entry, index: Index) -> bool:
    """Whether the index has the same text, or accepts each of its words in the same case."""
    pattern = entry.pattern
    if any(other.text == entry.text for other in index.by_text[entry.text.lower()]):
        return True
    if not pattern.words or pattern.has_bare_choice:
        return False
    return all(index.accepting(word, pattern) for word in pattern.words)


def _rivals(entry: Entry, loaded: Index) -> Iterator[Entry]:
    """Entries that may decide differently once `entry` is gone.

    Only upstream entries are counted on to stay, so the answer holds for any set of deletions.
    """
    alike = loaded.by_text[entry.text.lower()]
    position = alike.index(entry)
    if any(later.is_upstream for later in alike[position + 1 :]):
        return
    for earlier in reversed(alike[:position]):
        if earlier.text != entry.text:
            yield earlier
        elif earlier.is_upstream:
            return
    for word in entry.pattern.spellings:
        floor = max((e.rank for e in loaded.matching(word) if e.is_upstream), default=0)
        for other in loaded.starting_like(word):
            is_next = floor <= other.rank <= entry.rank and other not in alike
            if is_next and not _agree(word, entry.pattern, other.pattern):
                yield other


def _agree(word: str, one: Pattern, other: Pattern) -> bool:
    """Whether both take just `word` from the text, and accept the same spellings of it."""
    ours, theirs = (
        {w for w in pattern.words or () if first_word(w) == first_word(word)}
        for pattern in (one, other)
    )
    is_plain = one.any_case == other.any_case and not other.has_bare_choice
    return is_plain and ours == theirs == one.spellings[word]
