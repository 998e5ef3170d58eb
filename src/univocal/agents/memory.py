"""What the hook keeps from one event of a session to the next. It may be lost at any time."""

from __future__ import annotations

from pathlib import Path

from univocal.agents.events import Event
from univocal.core.findings import Finding
from univocal.repo.cache import Cache


class Memory:
    def __init__(self, store: Cache, event: Event) -> None:
        self._store, self._event = store, event
        self._key = f"agent {event.session}"

    def excuse(self, root: Path, findings: list[Finding]) -> None:
        """These hold nobody from now on."""
        if self._event.session:
            self._store.put(f"{self._key} excused {root}", set(map(_identity, findings)))

    def unexcused(self, root: Path, findings: list[Finding]) -> list[Finding]:
        excused = self._store.get(f"{self._key} excused {root}") or ()
        return [finding for finding in findings if _identity(finding) not in excused]

    @property
    def edited_roots(self) -> list[str]:
        return self._store.get(f"{self._key} roots") or []

    def note_edit(self, root: Path) -> None:
        if self._event.session and str(root) not in (roots := self.edited_roots):
            self._store.put(f"{self._key} roots", [*roots, str(root)])

    def is_first_hold(self) -> bool:
        """For an agent that does not say whether it was held. False if that cannot be noted."""
        if self._store.get(key := f"{self._key} held {self._event.homes or self._event.folder}"):
            return False
        self._store.put(key, True)
        return bool(self._store.get(key))

    def is_repeat(self, reply: dict[str, object]) -> bool:
        """Cursor runs Claude Code's hooks as well as its own."""
        if not self._event.occasion:
            return False
        told = (self._event.occasion, reply)
        if self._store.get(key := f"{self._key} told") == told:
            return True
        self._store.put(key, told)
        return False


def _identity(finding: Finding) -> tuple[str, ...]:
    """It outlasts a move of the lines, but not a new side or value."""
    return finding.rule.id, *sorted(f"{at.path} {at.text}" for at in finding.locations)
