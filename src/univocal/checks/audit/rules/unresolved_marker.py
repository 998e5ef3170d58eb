import re
from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.kb.sections import kind_of
from univocal.checks.audit.kb.sentences import QUOTATION
from univocal.core.findings import Finding, Member, Rule
from univocal.core.wording import clipped, counted, listed, quoted


def _retell(finding: Finding) -> Finding:
    names = dict.fromkeys(quoted(member.name, 50) for member in finding.members)
    message = f"{counted(len(finding.members), 'marker')} left open: {listed(names, 3)}"
    return finding._replace(message=message)


RULE = Rule(
    __name__,
    "warning",
    "a question or placeholder was left in the text",
    """An open `[NEEDS CLARIFICATION]`, a TBD, a `TODO:` or a template's placeholder, such as
`[FEATURE NAME]`, stands in a spec, plan or decision, or a spec has a blank such as `___`. One that
is only quoted, or stands in a list of open questions, does not count.""",
    example={"kb/spec.md": "# Spec\n\nThe mooring fee is TBD.\n"},
    mended={"kb/spec.md": "# Spec\n\nThe mooring fee is 40 euros.\n"},
    retell=_retell,
)

_MARKER = (
    r"\[NEEDS CLARIFICATION(?:\]|\W[^\]]{0,300}\]?)|\bNEEDS CLARIFICATION\b|\bTB[DC]\b(?![-/]\w)"
    r"|\?\?\?|(?<!and )(?<!or )(?<!, )\b(?:TODO|FIXME)(?:\([\w -]+\))?(?=:| - |\]|\W*$)"
    r"|\b[Tt]o be (?:decided|confirmed|determined|agreed)(?=[.,;)]|$| (?:later|with)\b)"
    r"|\[(?!REDACTED)(?:[A-Z]+(?:_[A-Z\d]+)+|(?:[A-Z]+ )*(?:NAME|DATE|TITLE|FEATURE|PLACEHOLDER)"
    r"|#+-[\w-]+|(?i:describe|insert|brief|explain|add more|your|specify|specific|e\.g\.|to be"
    r"|placeholder)[ ,:][^\]]{0,160})\](?![(\[])"
)
_BLANK = r"(?<=[\w,] )_{3,}(?!\w)|^_{3,}(?= \w)|(?<=\w )\[[XN]\](?= \w)"
_SPOKEN_OF = r"(?i)\b(?:no|all|any|each|without|mark(?:ed)?(?: \w+){0,2}|resolved?|was) \W?$"
_AS_A_NOUN = r"(?i)\W{0,4}(?:markers?|items?|comments?|tags?|(?:is |are |now )?resolved)\b"


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    for page in (p for p in kb.current_pages if p.roles.isdisjoint(("notes", "instructions"))):
        members = []
        for number, start, end in page.cached("markers", lambda page: list(_markers(page))):
            block = page.document.blocks[number]
            place = page.document.locate(block, start, end)
            members.append(Member(clipped(block.text, 200), place, block.text[start:end]))
        if members:
            advice = "Settle each, or move it to a section of open questions."
            yield RULE.group(members, advice, subject="")


def _markers(page: Page) -> Iterator[tuple[int, int, int]]:
    choices = f"{_MARKER}|{_BLANK}" if page.is_normative else _MARKER
    pattern = re.compile(rf"(?=[\[?_NTF]|to be)(?:{choices})")  # Their starts, to skip the rest.
    for block, found in ((b, m) for b in page.document.blocks for m in pattern.finditer(b.prose)):
        start, end = found.span()
        kinds = {*page.kinds_over(block), kind_of(page.leads[block.number].label)}
        before, after = block.prose[max(start - 30, 0) : start], block.prose[end : end + 30]
        is_spoken_of = re.search(_SPOKEN_OF, before) or re.match(_AS_A_NOUN, after)
        if not (
            "past" in kinds
            or ("disowned" in kinds and "CLARIFICATION" not in found[0])
            or (block.kind == "heading" and block.text.endswith("TODO"))
            or (is_spoken_of and ":" not in found[0])
            or any(own.start() < start < own.end() for own in QUOTATION.finditer(block.prose))
        ):
            yield block.number, start, end
