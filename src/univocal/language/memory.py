"""Answers about single words, kept from run to run: a project's words hardly change."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")
Answers = dict[str, dict[str, Any]]

_MOST_ANSWERS = 500_000


class _Table(dict[str, Any]):
    work_out: Callable[[str], Any]
    learned = 0

    def __missing__(self, word: str) -> Any:
        self[word] = answer = self.work_out(word)
        self.learned += 1
        return answer


_tables: dict[str, _Table] = {}


def remembered(function: Callable[[str], T]) -> Callable[[str], T]:
    """Like `functools.cache`. The answer must be plain data, and depend on the word alone."""
    table = _tables.setdefault(f"{function.__module__}.{function.__name__}", _Table())
    table.work_out = function
    return table.__getitem__


def recall(answers: Answers) -> None:
    for name, known in answers.items():
        _tables.setdefault(name, _Table()).update(known)


def to_keep() -> Answers | None:
    """All the answers, if this run added any."""
    if not any(table.learned for table in _tables.values()):
        return None
    for table in _tables.values():
        table.learned = 0
    if sum(map(len, _tables.values())) > _MOST_ANSWERS:
        return {}
    return {name: dict(table) for name, table in _tables.items()}
