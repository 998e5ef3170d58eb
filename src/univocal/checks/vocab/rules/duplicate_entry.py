from collections.abc import Iterator

from univocal.checks.vocab.comparison import Comparison
from univocal.checks.vocab.entries import Entry, Index, LocalFile, first_word
from univocal.checks.vocab.pattern import Pattern
from univocal.checks.vocab.rules.examples import ACCEPT, SETTINGS, config, release
from univocal.checks.vocab.vale.config import discover
from univocal.core.findings import Finding, Rule
from univocal.core.wording import listed, quoted

RULE = Rule(
    __name__,
    severity="warning",
    summary="a local Vale entry is already in the pinned upstream release",
    explanation=(
        "A local copy of an upstream entry hides later changes to it. Not every duplicate can go:"
        " its case may differ, it may accept more, or the upstream vocabulary may not be active."
        " The finding says which. `univocal fix` deletes those that are safe to remove."
    ),
    example=SETTINGS | config("v1.0.0") | release("v1.0.0", "[Hh]ook\n") | {ACCEPT: "hook\n"},
    mended={ACCEPT: ""},
)


def check(comparison: Comparison) -> Iterator[Finding]:
    safety = _Safety(comparison)
    for file, entry in ((f, entry) for f in comparison.files for entry in f.entries):
        if not (covers := comparison.covers[entry]):
            continue
        match, names = _match(entry, comparison), sorted({other.vocabulary for other in covers})
        safe = "", "Safe to remove: delete this line."
        obstacle, remedy = next(safety.obstacles(file, entry, match, covers), safe)
        message = f"{quoted(entry.text, 60)} is already in upstream {listed(names)}"
        if match != "exact":
            written_as = dict.fromkeys(other.text for other in covers)
            message += f" as {listed((quoted(text, 60) for text in written_as), 2)}"
        message += f", but {obstacle}" if obstacle else ""
        data = {"entry": entry.text, "upstream_vocabularies": names, "match": match}
        finding = RULE.finding(message, remedy, [entry.location], entry.text)
        with_safety = data | {"safe_to_remove": not obstacle}
        yield finding._replace(data=with_safety, obstacle_to_deleting=obstacle)


def _match(entry: Entry, comparison: Comparison) -> str:
    closest, pattern = comparison.covers[entry][0].text, entry.pattern
    if closest == entry.text:
        return "exact"
    words = [word for spellings in pattern.spellings.values() for word in spellings]
    if len(words) == 1 and not pattern.any_case:
        return "pattern" if comparison.upstream.accepting(words[0], pattern) else "case"
    is_alike = closest.lower() == entry.text.lower()
    return "case" if is_alike and not _has_all_of(entry, comparison.upstream) else "pattern"


class _Safety:
    """Whether deleting a duplicate leaves Vale's alerts as they are. In doubt, it is kept."""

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
        if not _has_all_of(entry, self._upstream):
            why = "it is wider: Vale accepts more spellings or words with it"
            if match == "case":
                why = "its case differs, so deleting it changes the spelling that Vale demands"
            yield why, f"Keep it, or delete it if {theirs} is what you want."
        elif not _has_all_of(entry, self._active):
            idle = listed(sorted({e.vocabulary for e in by}.difference(self._order)))
            remedy = f"Add {idle} to Vocab in {self._config.path} before you delete it."
            yield f"{idle} is not active", remedy
        for rival in _rivals(entry, self._loaded[file.path]):
            name = f"{quoted(rival.text, 60)} ({rival.place_from(entry)})"
            yield f"without it, {name} may decide the spelling", "Keep it, or settle that first."


def _has_all_of(entry: Entry, index: Index) -> bool:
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
    first, forms = first_word(word), (one.words or (), other.words or ())
    ours, theirs = ({own for own in words if first_word(own) == first} for words in forms)
    is_plain = one.any_case == other.any_case and not other.has_bare_choice
    return is_plain and ours == theirs == set(one.spellings[word])
