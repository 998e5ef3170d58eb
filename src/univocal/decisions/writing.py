"""Writing decisions into the registry and the settings, with the user's comments and line ends."""

import io
import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any

from univocal.core.errors import UnivocalError, UnreadableError
from univocal.core.grouping import grouped
from univocal.decisions.model import Decisions
from univocal.decisions.registry import VERSION, Registry, RegistryError, parse_registry
from univocal.repo.encoding import Decoded, decode

_NEW_FILE = f"# What 'univocal prefer' and 'univocal distinct' have recorded.\nversion: {VERSION}\n"
_PLAIN = re.compile(r"(?!(?:y|n|yes|no|on|off|true|false|null)$)[^\W\d_][\w -]*", re.I)
_REMARKS_AND_LINE = re.compile(r"((?:[ \t]*(?:#.*)?\n)*)(.*\n|\Z)")
_COMMENT = re.compile(r"""(?<!\S)(?:"[^"\n]*"|'[^'\n]*'|(#.*))""")


def registry_with(registry: Registry, decisions: Decisions) -> bytes:
    from ruamel.yaml.error import YAMLError

    file = registry.file or Decoded(_NEW_FILE, "utf-8", b"")
    try:
        content = _encoded(_edited(file.text, registry, decisions), file)
        if parse_registry(decode(content)).decisions == decisions:
            return content
    except UnicodeEncodeError as error:
        raise RegistryError(f"{file.encoding} cannot hold that term; save it as UTF-8") from error
    except (YAMLError, UnreadableError, ValueError):
        pass
    raise RegistryError("not changed: its YAML cannot be rewritten safely, so edit it by hand")


def settings_with_spelling(name: str, content: bytes, variety: str) -> bytes:
    import tomlkit

    file = decode(content)
    try:
        document: Any = tomlkit.parse(file.text)
        table = document.get("tool", {}).get("univocal", document)
        if "drift" in table:
            table["drift"]["spelling"] = variety
        else:
            table["drift"] = {"spelling": variety}
        text = tomlkit.dumps(document)
        if tomlkit.parse(text).unwrap() == document.unwrap():
            return _encoded(text, file)
    except ValueError:
        pass
    raise UnivocalError(f'{name}: not changed; set drift.spelling = "{variety}" there by hand')


def _encoded(text: str, like: Decoded) -> bytes:
    line_end = "\r\n" if "\r\n" in like.saved else "\n"
    return like.mark + text.replace("\n", line_end).encode(like.encoding)


def _edited(text: str, registry: Registry, decisions: Decisions) -> str:
    from ruamel.yaml import YAML

    yaml, before, output = YAML(), registry.decisions, io.StringIO()
    dash = re.search(r"(?m)^( *)- +", text)
    yaml.indent(sequence=len(dash[0]) if dash else 4, offset=len(dash[1]) if dash else 2)
    yaml.preserve_quotes, yaml.width = True, 10_000
    yaml.explicit_start = bool(re.search("(?m)^---", text))
    # The library ties a line of comment to the item above it, though it speaks of the one below.
    remarks, lines = zip(*_REMARKS_AND_LINE.findall(text.removesuffix("\n") + "\n"), strict=True)
    data = yaml.load("".join(lines))

    def empty(key: str) -> None:
        """The library would write a list that is empty and has comments as invalid YAML."""
        data[key] = []
        data.ca.items.pop(key, None)

    def append(key: str, item: object) -> None:
        if not data.get(key):
            empty(key)
        data[key].append(item)

    terms_now = decisions.preferred.items()
    added = grouped((new, old) for old, new in terms_now if before.preferred.get(old) != new)
    for at, (canonical, deprecated) in reversed(list(enumerate(registry.entries))):
        terms = data["preferred"][at]["deprecated"]
        for number, term in reversed(list(enumerate(deprecated))):
            if decisions.preferred.get(term) != canonical:
                del terms[number]
        if terms:
            terms.extend(yaml.load(_flow_list(*added.pop(canonical, ()))))
        elif deprecated:
            del data["preferred"][at]
    for canonical, olds in added.items():
        [new], terms = yaml.load(_flow_list(canonical)), yaml.load(_flow_list(*olds))
        append("preferred", {"canonical": new, "deprecated": terms})
    for at, pair in reversed(list(enumerate(before.distinct))):
        if pair not in decisions.distinct:
            del data["distinct"][at]
    for pair in decisions.distinct:
        if pair not in before.distinct:
            append("distinct", yaml.load(_flow_list(*pair)))
    for key in [key for key in data if not data[key]]:
        empty(key)
    yaml.dump(data, output)
    new_lines, result = output.getvalue().splitlines(keepends=True), ""
    for _, start, end, first, last in SequenceMatcher(None, lines, [*new_lines, ""]).get_opcodes():
        pairs = zip_longest(remarks[start:end], new_lines[first:last], fillvalue="")
        result += "".join(remark + line for remark, line in pairs)
    lost = Counter(_COMMENT.findall(text)) - Counter(_COMMENT.findall(result))
    return result + "".join(f"{comment}\n" for comment in lost.elements() if comment)


def _flow_list(*terms: str) -> str:
    """Quoted wherever a reader of any YAML version could take a term for something else."""
    escaped = ((term, re.sub(r'["\\]', r"\\\g<0>", term)) for term in terms)
    return "[" + ", ".join(t if _PLAIN.fullmatch(t) else f'"{safe}"' for t, safe in escaped) + "]"
