"""The uses that a rename left behind, and how like the replaced ones they are."""

from __future__ import annotations

import re
from collections.abc import Iterable

from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.renames.edits import Edit
from univocal.english.naming import cues
from univocal.english.words import FUNCTION_WORDS, singular

MOST_SAMPLED = 400
_TELLS_OF_A_RENAME = re.compile(cues("alias", "former name", "renaming", "change"), re.I)


def is_about_the_past(use: Use) -> bool:
    """A sentence that explains the rename, or a dated post, is right to keep the old term."""
    return bool(use.file.is_journal or _TELLS_OF_A_RENAME.search(use.sentence))


def is_mapped_to(use: Use, new: str) -> bool:
    """Whether the new term follows in the next cell or after an arrow, as in a table of renames."""
    tail = use.file.prose[use.end : use.end + 80].lower()
    divider = r"\n" if use.block_kind == "cell" and not use.before else r" ?(?:→|[-=]>) ?"
    return re.match(rf"{divider}{re.escape(new)}", tail) is not None


class Surroundings:
    """The words beside the replaced uses."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        self._left: set[str] = set()
        self._right: set[str] = set()
        self._near: set[str] = set()
        for edit in edits:
            self._left.update(map(singular, edit.before[-1:]))
            self._right.update(map(singular, edit.after[:1]))
            self._near.update(map(singular, edit.before + edit.after))

    def is_other_name(self, use: Use) -> bool:
        """Whether the use opens or ends a longer name that no edit touched."""
        if not use.text[0].isupper() or use.block_kind == "heading":
            return False
        sides = ((use.previous_word, self._left), (use.next_word, self._right))
        named = ((word.lower(), seen) for word, seen in sides if word.istitle())
        return any(
            word not in FUNCTION_WORDS and singular(word) not in seen for word, seen in named
        )

    def likeness(self, use: Use) -> int:
        """A content word in the same place counts most, then one nearby, then a function word."""
        score = (
            sum(singular(word) in self._near for word in set(use.neighbours) - FUNCTION_WORDS) * 2
        )
        for word, seen in ((use.previous_word, self._left), (use.next_word, self._right)):
            if singular(word.lower()) in seen:
                score += 1 if word.lower() in FUNCTION_WORDS else 3
        return score


def still_standing(edits: list[Edit], new_uses: Iterable[Use]) -> int:
    """How many of the edits the prose still shows. Those made in example code never do."""
    wanted = {(_word(edit.before[-1:]), _word(edit.after[:1])) for edit in edits}
    beside = ((use.previous_word.lower(), use.next_word.lower()) for use in new_uses)
    return sum(
        ("a" if left == "an" else left, "a" if right == "an" else right) in wanted
        for left, right in beside
    )


def _word(pieces: tuple[str, ...]) -> str:
    return pieces[0] if pieces and pieces[0].isalnum() else ""
