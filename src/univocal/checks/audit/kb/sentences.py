"""Cutting a page into sentences, and deciding whether each binds, describes or claims nothing."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from univocal.checks.audit.kb.labels import MODAL, Lead, read_lead
from univocal.checks.audit.kb.outline import Outline
from univocal.checks.audit.kb.sections import IDENTIFIER, SectionKind, kind_of
from univocal.english.sentences import sentence_spans
from univocal.markdown.model import HIDDEN, Block

Mode = Literal["required", "expected", "descriptive", "aside"]
"""The first two bind. A sentence is required when an id, a number, must or shall marks it."""

LONGEST_SENTENCE = 2000
"""Anything longer is data, and is read in pieces of this size."""
QUOTATION = re.compile(r'"[^"]{1,300}"|\'(?<!\w\')[^\']{1,80}\'(?!\w)')

_KEYWORD = re.compile(r"\b(?:(?:MUST|SHALL)(?: NOT| NEVER)?|SHOULD(?: NOT)?)\b")
_FIRM = re.compile(r"\b(?:must|shall)", re.I)
_WISH = re.compile(r"(?i)as an? .{1,80}\b(?:I|we)\b|(?:I|we) (?:want|need|would like)\b|so that\b")
_EXAMPLE = re.compile(r"(?i)for (?:example|instance)\b|e\.g\.|imagine\b|suppose\b")
_BEFORE_EXAMPLES = r"(?i)\b(?:for (?:example|instance)|e\.g\.|examples?)\b.*:\s*$"
_OPEN_MODAL = r"(?i)(?:^|[.!?] )([^.!?]{1,200}\b(?:must|shall|should)\b[^.!?]{0,30}):$"
_STEP = re.compile(r"\W*(given|when|then|and|but)\b", re.I)
_DECISION = r"(?i)\bdecisions?\b(?! (?:drivers?|makers?|criteria))|\bchosen\b"


class Sentence(NamedTuple):
    block: int
    start: int
    end: int
    id: str
    label: str
    mode: Mode
    opening: str
    """What it shares with the rest of its list, as after `The server must:`."""
    in_scenario: bool


def with_keywords_shown(block: Block) -> Block:
    """`MUST` in a code span is still the sentence's verb."""
    for _, start, end, _, _ in block.marked("code") if block.marks else ():
        keyword, prose = _KEYWORD.fullmatch(block.text[start:end]), block.prose
        if keyword and start > 1 and re.match(r" [a-z\0]", prose[end : end + 2]):
            block = block._replace(prose=prose[:start] + keyword[0] + prose[end:])
    return block


def find_sentences(page: Outline) -> Iterator[Sentence]:
    blocks, step = page.document.blocks, ""
    # A spec that has no habit of MUST and SHALL binds with its plain sentences.
    is_plain = page.stands_alone and sum(len(_KEYWORD.findall(b.text)) for b in blocks) < 5
    headings = (block.text for block in blocks[1:] if block.kind == "heading")
    has_decision = "decision" in page.roles and any(re.search(_DECISION, h) for h in headings)
    for block in map(with_keywords_shown, blocks):
        lead = read_lead(block)
        step = _step(block, lead, step)
        if block.number in page.metadata_blocks or (
            block.kind == "heading" and _names(block, lead)
        ):
            continue
        # A title names the document; it does not rank it.
        titles = [own for own in page.titles_over(block) if own.strip() != page.document.title]
        intro = page.lead_in(block)
        # A title after an id names that one requirement.
        own_kinds = (*_kinds(page, block), "" if lead.id else kind_of(lead.label))
        kinds: list[SectionKind] = [kind for kind in (*map(kind_of, titles), *own_kinds) if kind]
        first = read_lead(page.row(block)[0]) if block.column else lead
        has_id = bool(first.id or (titles and IDENTIFIER.match(titles[-1]) and not intro))
        is_aside = (
            "notes" in page.roles
            or not {"past", "disowned"}.isdisjoint(kinds)
            or ("story" in page.roles and "requirements" not in kinds)
            or (has_decision and not re.search(_DECISION, "\n".join(titles)))
        )
        introduces = kinds[-1:] == ["introductory"] or block.quoted
        is_listed = kinds[-1:] == ["requirements"] and block.kind == "item"
        binds = page.is_normative and not introduces and (has_id or is_listed or is_plain)
        # Spec Kit opens a spec with the prompt that it was made from.
        opening, prompt_at = _opening(block, intro), block.prose.find("User description: ")
        for number, (start, end) in enumerate(_spans(block, lead.end)):
            text = QUOTATION.sub(HIDDEN, opening + block.prose[start:end])
            modal = (_FIRM if introduces and not has_id else MODAL).search(text)
            mode: Mode = "descriptive"
            if is_aside or 0 <= prompt_at < end or _is_remark(text, kinds, has_id):
                mode = "aside"
            elif not _WISH.match(text) and (modal or (binds and not step)):
                is_labelled = page.stands_alone or (lead.id and not number and ";" not in text)
                is_required = is_labelled or _is_firm(page, block, text, bool(step))
                mode = "required" if is_required else "expected"
            elif (
                step and not _WISH.match(text) and re.search("THEN|Then", f"{step.title()} {text}")
            ):
                mode = "expected"
            yield Sentence(block.number, start, end, lead.id, lead.label, mode, opening, bool(step))
            opening = ""


def _is_remark(text: str, kinds: list[SectionKind], has_id: bool) -> bool:
    insists = "MUST" in text or "SHALL" in text or (has_id and MODAL.search(text))
    return bool(("aside" in kinds and not insists) or text.endswith("?") or _EXAMPLE.match(text))


def _is_firm(page: Outline, block: Block, text: str, in_scenario: bool) -> bool:
    kinds = page.kinds_over(block)
    if _FIRM.search(text):
        return kinds[-1:] != ["introductory"] or _KEYWORD.search(text) is not None
    return "requirements" in kinds and not in_scenario and page.is_numbered(block)


def _names(heading: Block, lead: Lead) -> bool:
    """Whether a heading only names its section, and states nothing."""
    rest = heading.prose[lead.end :].strip()
    is_sentence = ((lead.id or lead.end) and lead.label.lower() != "scenario") or rest[-1:] == "."
    has_verb = is_sentence and re.search(r"(?i)\b(?:is|are)\b.* \S|\w\.$", rest)
    return not (has_verb or MODAL.search(rest))


def _step(block: Block, lead: Lead, previous: str) -> str:
    """A sentence that opens with "When" and has its own modal is a requirement, not a step."""
    found = _STEP.match(block.text, 0 if lead.label.lower() in ("given", "then") else lead.end)
    word = found[1].lower() if found and block.kind != "heading" else ""
    if word in ("and", "but"):
        return previous
    is_marked = found and (found[1].isupper() or any(m.start <= lead.end for m in block.marks[:1]))
    if word == "when" and (MODAL.search(block.prose) or not (is_marked or previous)):
        return ""
    return word or (previous if block.kind == "item" and block.depth > 1 else "")


def _kinds(page: Outline, block: Block, depth: int = 6) -> Iterator[SectionKind]:
    """Those of the text that leads into a block, outermost first, and of its column."""
    if depth and (over := page.lead_in(block)):
        yield from _kinds(page, over, depth - 1)
        yield kind_of(read_lead(over).label or (over.text if len(over.text) < 40 else ""))
        yield "disowned" if re.search(_BEFORE_EXAMPLES, over.prose[-60:]) else ""
    if block.kind in ("cell", "description"):
        yield kind_of(page.column_name(block)) if block.kind == "cell" and block.row else "disowned"


def _opening(block: Block, intro: Block | None) -> str:
    if block.kind != "item" or block.column or not intro or MODAL.search(block.prose):
        return ""
    prose = with_keywords_shown(intro).prose[read_lead(intro).end :]
    found = re.search(_OPEN_MODAL, prose.rstrip()[-300:])
    return f"{found[1].replace(HIDDEN, '')} " if found else ""


def _spans(block: Block, offset: int) -> Iterator[tuple[int, int]]:
    for start, end in sentence_spans(block.prose[offset:]):
        for piece in range(offset + start, offset + end, LONGEST_SENTENCE):
            yield piece, min(piece + LONGEST_SENTENCE, offset + end)
