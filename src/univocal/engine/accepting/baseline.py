"""The baseline's file: one entry a line, sorted by path, so that branches merge."""

import json
import re
from collections.abc import Iterable
from typing import Any

from univocal.core.errors import UnivocalError, UnreadableError, explaining
from univocal.core.findings import SEVERITIES
from univocal.engine.accepting.matching import Entry, Key
from univocal.repo.encoding import decode
from univocal.repo.files import write_inside
from univocal.repo.tree import Tree

PATH = ".univocal/baseline.json"
VERSION = 1

_REMEDY = "restore it from git, or delete it and run 'univocal baseline'"


def read_baseline(tree: Tree) -> list[Entry] | None:
    """None when there is no baseline."""
    if not tree.holds(PATH):
        return None
    with explaining(UnreadableError, f"{PATH}: cannot be read"):
        content = tree.read(PATH)
    try:
        return _entries(decode(content).text)
    except (UnreadableError, ValueError, RecursionError) as error:
        raise UnivocalError(f"{PATH} is damaged: {error}; {_REMEDY}") from error


def write_baseline(tree: Tree, entries: Iterable[Entry]) -> None:
    rows = (e.key._asdict() | {"severity": e.severity, "near": e.near} for e in sorted(entries))
    lines = ",\n".join(f"    {json.dumps(row, ensure_ascii=False)}" for row in rows)
    listing = f"[\n{lines}\n  ]" if lines else "[]"
    text = f'{{\n  "version": {VERSION},\n  "findings": {listing}\n}}\n'
    real = tree.real(PATH)
    # Where git has no symlinks, only the tree knows where one leads.
    name = real if real and real in tree.files else PATH
    write_inside(tree.root, name, text.encode(errors="backslashreplace"))


def _entries(text: str) -> list[Entry]:
    if "\n<<<<<<< " in text:
        raise UnivocalError(
            f"{PATH} holds a merge conflict; keep both sides, then run 'univocal baseline --prune'"
        )
    stored = json.loads(_with_commas_mended(text))
    version = stored.get("version") if isinstance(stored, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError("it has no version")
    if version > VERSION:
        raise UnivocalError(
            f"{PATH} has version {version}, and this univocal reads up to {VERSION}; upgrade it"
        )
    if not isinstance(stored.get("findings"), list):
        raise ValueError("it has no list of findings")
    entries = [_entry(fields, number) for number, fields in enumerate(stored["findings"], 1)]
    # A merge that kept both sides repeats an entry, which must not make room for new copies.
    by_size = sorted(entries, key=lambda entry: len(entry.near))
    return sorted({(entry.key, entry.severity): entry for entry in by_size}.values())


def _with_commas_mended(text: str) -> str:
    """The last entry has no comma, and a merge that keeps both sides can move it up or down."""
    text = re.sub(r'\]\}(?=\n *\{"paths")', "]},", text)
    return re.sub(r"\]\},(?=\n *\])", "]}", text)


def _entry(fields: Any, number: int) -> Entry:
    match fields:
        case {
            "paths": list(paths),
            "rule": str(rule),
            "about": str(about),
            "severity": severity,
            "near": list(near),
        } if severity in SEVERITIES and all(isinstance(item, str) for item in paths + near):
            return Entry(Key(tuple(paths), rule, about), severity, tuple(near))
    raise ValueError(f"entry {number} needs paths, rule, about, severity and near")
