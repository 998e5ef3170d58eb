import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.labels import read_lead
from univocal.checks.audit.kb.outline import WIDEST_ROW
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.kb.sections import kind_of
from univocal.checks.audit.kb.sentences import QUOTATION
from univocal.core.findings import Finding, Member, Rule
from univocal.core.wording import clipped, counted, listed, quoted
from univocal.markdown.model import Block


def _retell(finding: Finding) -> Finding:
    names = dict.fromkeys(quoted(member.name, 50) for member in finding.members)
    return finding._replace(
        message=f"{counted(len(finding.members), 'marker')} left open: {listed(names, 3)}",
        locations=tuple(member.place for member in finding.members),
    )


RULE = Rule(
    __name__,
    "warning",
    "a question or placeholder was left in the text",
    """An open `[NEEDS CLARIFICATION: …]`, a TBD, a `TODO:` or a template's placeholder, such as
`[FEATURE NAME]`, stands in a spec, plan, decision or constitution, or a sentence of a spec has a
blank such as `___`. A marker that is only quoted or spoken of does not count, nor does one in a
checklist, a log or a list of open questions. There is one finding for each file.""",
    example={"kb/spec.md": "# Spec\n\nThe mooring fee is TBD.\n"},
    mended={"kb/spec.md": "# Spec\n\nThe mooring fee is 40 euros.\n"},
    retell=_retell,
)

_CLARIFICATION = r"\[NEEDS CLARIFICATION(?:\]|\W[^\]]{0,300}\]?)|\bNEEDS CLARIFICATION\b"
_OPEN = (
    r"\b(?:TBD|TBC)\b(?![-/]\w)|\?\?\?"
    r"|(?<!and )(?<!or )(?<!, )\b(?:TODO|FIXME)(?:\([\w -]+\))?(?=:| - |\]|\W*$)"
)
_IN_WORDS = r"\b[Tt]o be (?:decided|confirmed|determined|agreed)(?=[.,;)]|$| (?:later|with)\b)"
_PLACEHOLDER = (
    r"\[(?!REDACTED)(?:[A-Z]+(?:_[A-Z\d]+)+|(?:[A-Z]+ )*(?:NAME|DATE|TITLE|FEATURE|PLACEHOLDER)"
    r"|#+-[\w-]+"
    r"|(?i:describe|insert|brief|explain|add more|your|specify|specific|e\.g\.|to be|placeholder)"
    r"[ ,:][^\]]{0,160}|[Tt]o be [a-z]+)\](?![(\[])"
)
_MARKER = re.compile(f"{_CLARIFICATION}|{_OPEN}|{_IN_WORDS}|{_PLACEHOLDER}")
_TEMPLATE_VALUE = re.compile(r'(?:^|: )"?(\{\{\w+\}\}|\$ARGUMENTS)"?$')
_BLANK = re.compile(r"\b(?:to|of|within|after|every|least|most) (\{\{\w+\}\}|\[[XN]\])(?= |\.|$)")
_UNDERSCORES = re.compile(r"(?<=[\w,] )_{3,}(?!\w)|^_{3,}(?= \w)")
_PUT_OFF = re.compile(r"\((?:future|deferred|later|post-\w+|after \w+)\)", re.I)
_SPOKEN_OF = re.compile(
    r"\b(?:no|all|any|each|without|mark(?:ed)?(?: \w+){0,2}|resolved?|was) \W?$", re.I
)
_AS_A_NOUN = re.compile(
    r"\W{0,4}(?:markers?|items?|comments?|tags?|(?:is |are |now )?resolved)\b", re.I
)


class _Marker(NamedTuple):
    block: int
    start: int
    end: int


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    for page in kb.current_pages:
        is_read = page.roles.isdisjoint(("notes", "instructions"))
        members = tuple(_member(page, own) for own in page.records(_Marker, _read) if is_read)
        if members:
            advice = "Settle each, or move it to a section of open questions."
            yield _retell(Finding(RULE, RULE.severity, "", advice, (), "", members))


def _member(page: Page, marker: _Marker) -> Member:
    block = page.document.blocks[marker.block]
    place = page.document.locate(block, marker.start, marker.end)
    return Member(clipped(block.text, 200), place, block.text[marker.start : marker.end])


def _read(page: Page) -> Iterator[_Marker]:
    for block in page.document.blocks:
        spans = [found.span() for found in _MARKER.finditer(block.prose)]
        if (value := _TEMPLATE_VALUE.search(block.text)) and not any(block.marked("code")):
            spans.append(value.span(1))
        if page.is_normative:
            spans += (found.span(1) for found in _BLANK.finditer(block.prose))
            spans += (found.span() for found in _UNDERSCORES.finditer(block.prose))
        names_a_list = block.kind == "heading" and block.text.endswith("TODO")
        if spans and not names_a_list and not _is_set_aside(page, block):
            quotations = [found.span() for found in QUOTATION.finditer(block.prose)]
            for start, end in sorted(set(spans)):
                is_quoted = any(first < start < last for first, last in quotations)
                if not is_quoted and not _is_spoken_of(block.prose, start, end):
                    yield _Marker(block.number, start, end)


def _is_set_aside(page: Page, block: Block) -> bool:
    titles = [title for title in page.titles_over(block) if title != page.document.title]
    kinds = set(map(kind_of, (*titles, read_lead(block).label)))
    asks = "NEEDS CLARIFICATION" in block.prose
    if any(_PUT_OFF.search(cell.text) for cell in page.row(block)[:WIDEST_ROW]):
        kinds.add("disowned")
    return "past" in kinds or ("disowned" in kinds and not asks)


def _is_spoken_of(prose: str, start: int, end: int) -> bool:
    if ":" in prose[start:end]:
        return False
    return bool(
        _SPOKEN_OF.search(prose[max(start - 30, 0) : start]) or _AS_A_NOUN.match(prose, end)
    )
