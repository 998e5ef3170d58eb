"""Writing the registry, with the user's comments, layout and line ends."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from univocal.core.errors import UnreadableError
from univocal.project.decisions.comments import Commented
from univocal.project.decisions.model import Decisions
from univocal.project.decisions.registry import (
    PATH,
    VERSION,
    Registry,
    RegistryError,
    parse_registry,
)
from univocal.repo.encoding import Decoded, decode
from univocal.repo.files import write_inside

_NEW_FILE = Decoded(
    f"# What 'univocal prefer' and 'univocal distinct' have recorded.\nversion: {VERSION}\n",
    "utf-8",
    b"",
)
_PLAIN = re.compile(r"[^\W\d_][\w -]*")
_READ_AS_NO_STRING = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}


def write_registry(root: Path, registry: Registry, decisions: Decisions) -> None:
    file = registry.file or _NEW_FILE
    line_end = "\r\n" if "\r\n" in file.saved else "\n"
    try:
        text = _edited(file.text, registry, decisions)
        content = file.mark + text.replace("\n", line_end).encode(file.encoding)
        is_faithful = parse_registry(decode(content)).decisions == decisions
    except UnicodeEncodeError as error:
        raise RegistryError(f"{file.encoding} cannot hold that term; save it as UTF-8") from error
    except (YAMLError, yaml.YAMLError, UnreadableError, ValueError):
        is_faithful = False
    if not is_faithful:
        raise RegistryError("not changed: its YAML cannot be rewritten safely, so edit it by hand")
    write_inside(root, PATH, content)


def _edited(text: str, registry: Registry, decisions: Decisions) -> str:
    commented = Commented(text)
    editor = _editor_for(commented.bare)
    data = editor.load(commented.bare)
    if decisions.preferred != registry.decisions.preferred:
        _update_preferred(_block_list(data, "preferred"), registry, decisions)
    if decisions.distinct != registry.decisions.distinct:
        _update_distinct(_block_list(data, "distinct"), registry.decisions, decisions)
    result = io.StringIO()
    editor.dump(data, result)
    return commented.restored(result.getvalue())


def _editor_for(text: str) -> YAML:
    editor = YAML()
    editor.preserve_quotes = True
    editor.width = 1 << 20
    editor.explicit_start = text.startswith("---")
    item = re.search(r"(?m)^( *)- +", text)
    offset, indent = (len(item[1]), len(item[0])) if item else (2, 4)
    editor.indent(mapping=2, sequence=indent, offset=offset)
    return editor


def _update_preferred(items: list[Any], registry: Registry, decisions: Decisions) -> None:
    lists: dict[str, list[Any]] = {}
    for at, (canonical, deprecated) in reversed(list(enumerate(registry.entries))):
        stays = [decisions.preferred.get(term) == canonical for term in deprecated]
        if any(stays):
            lists[canonical] = items[at]["deprecated"]
            _keep(lists[canonical], stays)
        elif deprecated:
            del items[at]
    for term, canonical in decisions.preferred.items():
        if registry.decisions.preferred.get(term) != canonical:
            if canonical not in lists:
                lists[canonical] = _flow_list(())
                items.append(
                    CommentedMap(canonical=_scalar(canonical), deprecated=lists[canonical])
                )
            lists[canonical].append(_scalar(term))


def _update_distinct(items: list[Any], before: Decisions, after: Decisions) -> None:
    _keep(items, [pair in after.distinct for pair in before.distinct])
    items.extend(_flow_list(pair) for pair in after.distinct if pair not in before.distinct)


def _keep(items: list[Any], stays: list[bool]) -> None:
    for at in reversed(range(len(stays))):
        if not stays[at]:
            del items[at]


def _block_list(data: dict[str, Any], key: str) -> list[Any]:
    if not data.get(key):
        data[key] = CommentedSeq()
    items: list[Any] = data[key]
    return items


def _flow_list(terms: Iterable[str]) -> list[Any]:
    items = CommentedSeq(map(_scalar, terms))
    items.fa.set_flow_style()
    return items


def _scalar(term: str) -> str:
    """Quoted wherever a reader of any YAML version could take it for something else."""
    is_plain = _PLAIN.fullmatch(term) and term.lower() not in _READ_AS_NO_STRING
    return term if is_plain else DoubleQuotedScalarString(term)
