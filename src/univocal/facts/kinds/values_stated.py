"""The defaults that a page gives, the code that it copies, and the local ports that it calls."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

from univocal.core.patterns import lazy
from univocal.facts.files import without_comments
from univocal.facts.kinds.values_declared import SETTING, fact_of, in_code
from univocal.facts.kinds.values_literals import is_comparable
from univocal.facts.mentions import Mentions
from univocal.facts.model import Fact
from univocal.markdown.model import Block, Document

_DEFAULT = (
    r"(?:[Dd]efaults?|DEFAULT|默认值?|預設值?|デフォルト値?|기본값|[Pp]or defecto|[Pp]adrão"
    r"|[Pp]ar défaut|Standardwert|[Пп]о умолчанию)"
)
_STEMS = ("efault", "EFAULT", "defecto", "Standardwert", *"认預デ값ãéю")
_SAYS_DEFAULT = lazy(_DEFAULT)
_GIVES_DEFAULT = lazy(rf"{_DEFAULT}(?: value)?(?: (?:is|to|of)\b| ?[:：=为]|)\s*")
_SHOWS_DEFAULTS = lazy(
    rf"^(?:The |These are the |Here are the )?{_DEFAULT}(?: ?\.env\S*)?"
    r"(?: (?:values|settings|config\w*|contents?|file|are|is)\b|配置)*"
    r"(?: \(.*\)| for [\w ]+)?[:：]?$"
)
_FIGURE = (
    r"-?\d[\d_]*(?:,\d{3})*(?:\.\d+)?"
    r"(?: ?(?:[mn]?s|[mhdwk]|[KMG]i?B?|(?:milli)?sec\w*|min\w*|hours?|days?|weeks?)\b)?"
)
_VALUE = lazy(rf"""({_FIGURE}|(?i:true|false))(?=$|[ ,.;]\D|[.)）。，])(?!\.\d)|"([^" ]+)\"""")
_KEY = lazy(r"(?:--|\$)?([A-Za-z][\w.-]*\w)(?:[ =][<\[A-Z].*)?")
_CONDITION = lazy(r"(?i)^\W*(?:if|when|unless|for|on|in|or|with|otherwise)\b")
_AN_EXAMPLE = lazy(
    r"(?i)(?<!\.)\b(?:examples?|e\.g|before|bad|wrong|instead|overrid\w+|chang\w+|custom\w*"
    r"|production|increase|adjust|your)\b"
)
_CODE = lazy(r"py|python|[jt]sx?|javascript|typescript|go|golang|rust|rs|java|kotlin|dart")
_SECTION = lazy(r"(?m)^\[+([\w.-]+)\]")
_LOCAL_URL = lazy(r"https?://(?:localhost|127\.0\.0\.1):(\d{4})\b")


def stated(page: Mentions) -> Iterator[Fact]:
    document = page.document
    stems = [stem for stem in _STEMS if stem in document.source]  # Far quicker than the pattern.
    said = {block.number for stem in stems for block in document.blocks if stem in block.text}
    blocks = [document.blocks[number] for number in sorted(said)]
    yield from _in_tables(document, {block.group for block in blocks if block.kind == "cell"})
    yield from (fact for block in blocks if block.marks for fact in _in_prose(document, block))
    for language, (start, end) in document.code_blocks:
        text = document.source[start:end]
        may_state = said or language in ("toml", "ini") or _CODE.fullmatch(language)
        if may_state and ("=" in text or ": " in text):
            lead_in = document.block_at(start)
            for fact in _in_fence(document.path, language, text, lead_in.text if lead_in else ""):
                if fact.value:
                    yield fact._replace(start=fact.start + start, end=fact.end + start)
    yield from _called(document)


def _called(document: Document) -> Iterator[Fact]:
    """A page that names the port in any other way may be telling the reader to choose it."""
    source = document.source
    urls = list(_LOCAL_URL.finditer(source))
    for port in {url[1] for url in urls}:
        if not re.search(rf"""(?:[=:] ?["']?|-p |-port ){port}\b""", _LOCAL_URL.sub("", source)):
            for url in (url for url in urls if url[1] == port):
                line = source[source.rfind("\n", 0, url.start()) + 1 : url.start()]
                how = "call" if re.search(r"\b(?:curl|wget|GET|POST)\b", line) else ""
                yield Fact("port", "the port", port, document.path, *url.span(1), how)


def _in_fence(path: str, language: str, text: str, lead_in: str) -> Iterator[Fact]:
    if _AN_EXAMPLE.search(lead_in):
        return
    if _CODE.fullmatch(language):
        for fact in in_code(path, without_comments(text)) if "=" in text else ():
            # A constant inside a class or function is the example's own.
            is_inner = text[text.rfind("\n", 0, fact.start) + 1] == " "
            if fact.context != "other" and not (is_inner and fact.context == "constant"):
                yield fact
        return
    are_defaults = _SHOWS_DEFAULTS.search(lead_in)
    if are_defaults or language in ("toml", "ini"):
        settings = list(SETTING.finditer(without_comments(text)))
        sections = {found.start(): found[1] for found in _SECTION.finditer(text)}
        starts = list(sections)
        # One or two lines show how to depart from the default.
        for found in settings if len(settings) > 2 else ():
            fact = fact_of(path, found, "default" if are_defaults else f"copy {len(text)}")
            above = bisect_left(starts, found.start())
            yield fact._replace(key=f"{sections[starts[above - 1]]}.{fact.key}") if above else fact


def _in_tables(document: Document, tables: set[int]) -> Iterator[Fact]:
    cells = [b for b in document.blocks if b.group in tables and b.kind == "cell"] if tables else []
    columns: list[int] = []
    for (_, number), own in groupby(cells, lambda cell: (cell.group, cell.row)):
        row = list(own)
        if number == 0:
            columns = [c.column for c in row if _SAYS_DEFAULT.match(c.text) and len(c.text) < 16]
            continue
        keys = [key for cell in row[:2] if cell.column not in columns and (key := _key_of(cell))]
        for cell in row if keys else ():
            if [cell.column] == columns:
                yield from _given(document, cell, keys[0], 0)
            elif cell.column and len(list(cell.marked("code"))) < 2:
                for found in _GIVES_DEFAULT.finditer(cell.prose) if not columns else ():
                    yield from _given(document, cell, keys[0], found.end())


def _key_of(cell: Block) -> str | None:
    found = _KEY.fullmatch(re.sub(r"^-\w,? ", "", cell.text))
    is_code = found and (any(cell.marked("code")) or "_" in found[1])
    return _name(found) if found and is_code else None


def _name(key: re.Match[str]) -> str:
    return f"--{key[1]}" if key[0].startswith("--") else key[1]


def _in_prose(document: Document, block: Block) -> Iterator[Fact]:
    """The key opens the list item, or is the only code before the default in its sentence."""
    for found in _GIVES_DEFAULT.finditer(block.prose):
        before = [mark for mark in block.marked("code") if mark.end <= found.start()]
        if len(before) != 1 or not (key := _KEY.fullmatch(block.text[before[0][1] : before[0][2]])):
            continue
        between = block.prose[before[0].end : found.start()]
        if before[0].start == 0 or (len(between) < 60 and ". " not in between):
            yield from _given(document, block, _name(key), found.end())


def _given(document: Document, block: Block, key: str, start: int) -> Iterator[Fact]:
    if code := next((mark for mark in block.marked("code") if mark.start == start), None):
        end = code.end
    elif found := _VALUE.match(block.text, start):
        end = found.end()
    else:
        return
    value = block.text[start:end].strip("\"'")
    is_alone = not _CONDITION.match(block.text[end:].partition(". ")[0])
    if is_alone and is_comparable(key, value):
        yield Fact("value", key, value, document.path, *document.span(block, start, end), "default")
