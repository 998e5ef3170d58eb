"""Writing the registry, with the user's comments, layout and line ends."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path

import yaml

from univocal.core.errors import UnreadableError
from univocal.decisions.model import Decisions
from univocal.decisions.registry import (
    PATH,
    VERSION,
    Registry,
    RegistryError,
    parse_registry,
)
from univocal.decisions.splicing import YamlText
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
    except (yaml.YAMLError, UnreadableError, ValueError, LookupError):
        is_faithful = False
    if not is_faithful:
        raise RegistryError("not changed: its YAML cannot be rewritten safely, so edit it by hand")
    write_inside(root, PATH, content)


def _edited(text: str, registry: Registry, decisions: Decisions) -> str:
    """Adds before it removes, so that a list which is emptied meanwhile keeps its layout."""
    file, before = YamlText(text), registry.decisions
    added: dict[str, list[str]] = {}
    for term, canonical in decisions.preferred.items():
        if before.preferred.get(term) != canonical:
            added.setdefault(canonical, []).append(term)
    for pair in decisions.distinct:
        if pair not in before.distinct:
            file.append(("distinct",), _flow_list(pair))
    for at, pair in reversed(list(enumerate(before.distinct))):
        if pair not in decisions.distinct:
            file.remove(("distinct",), at)
    emptied = []
    for at, (canonical, deprecated) in enumerate(registry.entries):
        gone = [
            n for n, term in enumerate(deprecated) if decisions.preferred.get(term) != canonical
        ]
        if len(gone) < len(deprecated):
            for term in added.pop(canonical, ()):
                file.append(("preferred", at, "deprecated"), _scalar(term))
            for number in reversed(gone):
                file.remove(("preferred", at, "deprecated"), number)
        elif gone:
            emptied.append(at)
    for canonical, terms in added.items():
        pairs = f"canonical: {_scalar(canonical)}", f"deprecated: {_flow_list(terms)}"
        file.append(("preferred",), *pairs)
    for at in reversed(emptied):
        file.remove(("preferred",), at)
    return file.text


def _flow_list(terms: Iterable[str]) -> str:
    return f"[{', '.join(map(_scalar, terms))}]"


def _scalar(term: str) -> str:
    """Quoted wherever a reader of any YAML version could take it for something else."""
    is_plain = _PLAIN.fullmatch(term) and term.lower() not in _READ_AS_NO_STRING
    return term if is_plain else json.dumps(term, ensure_ascii=False)
