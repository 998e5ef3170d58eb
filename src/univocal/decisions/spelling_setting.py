"""Writing `drift.spelling` into the settings, with all else as it was typed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from univocal.core.errors import UnivocalError
from univocal.project.settings import OWN_FILE, load_settings, settings_file
from univocal.repo.encoding import Decoded, decode
from univocal.repo.files import write_inside
from univocal.repo.toml_data import load_toml
from univocal.repo.tree import Tree


def settings_path(tree: Tree) -> str:
    return settings_file(tree) or OWN_FILE


def write_spelling(tree: Tree, variety: str) -> None:
    load_settings(tree)  # Damaged settings are reported, and not added to.
    name = settings_path(tree)
    file = decode(tree.read(name)) if tree.holds(name) else Decoded("", "utf-8", b"")
    wanted = table = load_toml(file.text)
    route = ("tool", "univocal", "drift") if "univocal" in wanted.get("tool", {}) else ("drift",)
    for key in route:
        table = table.setdefault(key, {})
    table["spelling"] = variety
    for text in _attempts(file.text, route, f'"{variety}"'):
        with suppress(ValueError):
            if load_toml(text) == wanted:
                text = text.replace("\n", "\r\n" if "\r\n" in file.saved else "\n")
                write_inside(tree.root, name, file.mark + text.encode(file.encoding))
                return
    raise UnivocalError(f'{name}: not changed; set drift.spelling = "{variety}" there by hand')


def _attempts(text: str, route: tuple[str, ...], value: str) -> Iterator[str]:
    """TOML has several ways to write a table. The parser tells which edit suits this file."""
    for found in re.finditer(r"""\bspelling\s*=\s*("\w*"|'\w*')""", text):
        yield text[: found.start(1)] + value + text[found.end(1) :]
    text = text.removesuffix("\n") + "\n" if text else ""
    for found in re.finditer(r"(?m)^[ \t]*\[.*\bdrift\b.*\n", text):
        yield f"{text[: found.end()]}spelling = {value}\n{text[found.end() :]}"
    for found in re.finditer(r"(?m)^[\w. \t]*\bdrift\.", text):
        yield f"{text[: found.end()]}spelling = {value}\n{text[found.start() :]}"
    for found in re.finditer(r"\bdrift\s*=\s*\{", text):
        yield f"{text[: found.end()]} spelling = {value},{text[found.end() :]}"
    gap = "\n" if text else ""
    yield f"{text}{gap}[{'.'.join(route)}]\nspelling = {value}\n"
