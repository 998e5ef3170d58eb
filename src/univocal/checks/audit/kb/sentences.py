"""Cutting a page into sentences, and deciding whether each binds, describes or claims nothing."""

import re
from collections.abc import Iterator
from typing import Literal

from univocal.checks.audit.kb.labels import KEYWORD, MODAL, Lead
from univocal.checks.audit.kb.outline import Outline
from univocal.checks.audit.kb.sections import IDENTIFIER, SectionKind, kind_of, kinds_of
from univocal.english.sentences import sentence_spans
from univocal.markdown.model import HIDDEN, Block

Mode = Literal["required", "expected", "descriptive", "aside"]
"""The first two bind. A sentence is required when an id, a number, must or shall marks it."""
Sentence = tuple[int, int, int, tuple[str, str], Mode, str, bool]
"""A `Statement` as plain data, which the cache can hold."""

LONGEST_SENTENCE = 2000
"""Anything longer is data, and is read in pieces of this size."""
QUOTATION = re.compile(r'"[^"]{1,300}"|\'(?<!\w\')[^\']{1,80}\'(?!\w)')

_FIRM = re.compile(r"\b(?:must|shall)(?:n't)?\b", re.I)
_WISH = re.compile(r"(?i)as an? .{1,80}\b(?:I|we)\b|(?:I|we) (?:want|need|would like)\b|so that\b")
_EXAMPLE = re.compile(r"(?i)for (?:example|instance)\b|e\.g\.|imagine\b|suppose\b")
_BEFORE_EXAMPLES = r"(?i)\b(?:for (?:example|instance)|e\.g\.|examples?)\b.*:\s*$"
_OPEN_MODAL = r"(?i)(?:^|[.!?] )([^.!?]{1,200}\b(?:must|shall|should)\b[^.!?]{0,30}):$"
_STEP = re.compile(r"\W*(given|when|then|and|but)\b", re.I)
_DECISION = r"(?i)\bdecisions?\b(?! (?:drivers?|makers?|criteria))|\bchosen\b"


def find_sentences(page: Outline) -> Iterator[Sentence]:
    blocks, leads, step = page.shown_blocks, page.leads, ""
    # A spec that has no habit of MUST and SHALL binds with its plain sentences.
    is_plain = page.stands_alone and sum(len(KEYWORD.findall(b.text)) for b in blocks) < 5
    headings = (block.text for block in blocks[1:] if block.kind == "heading")
    has_decision = "decision" in page.roles and any(re.search(_DECISION, h) for h in headings)
    handed_down: dict[int, list[SectionKind]] = {}
    for block, lead in zip(blocks, leads, strict=True):
        step, intro = _step(block, lead, step), page.lead_in(block)
        if block.number in page.metadata_blocks or _only_names(block, lead):
            continue
        # A title names the document; it does not rank it.
        titles = tuple([t for t in page.titles_over(block) if t.strip() != page.document.title])
        if intro and intro.number not in handed_down:
            handed_down[intro.number] = list(filter(None, _kinds_of_lead_in(page, intro)))
        kinds = kinds_of(titles) + (handed_down[intro.number] if intro else [])
        if block.kind in ("cell", "description"):
            kinds += kinds_of((page.column_name(block),)) if block.row else ["disowned"]
        # A title after an id names that one requirement.
        kinds += kinds_of((lead.label,)) if lead.label and not lead.id else ()
        first = leads[page.row(block)[0].number]
        has_id = bool(first.id or (titles and not intro and IDENTIFIER.match(titles[-1])))
        is_aside = (
            page.is_record
            or "notes" in page.roles
            or not {"past", "disowned"}.isdisjoint(kinds)
            or ("story" in page.roles and "requirements" not in kinds)
            or (has_decision and not re.search(_DECISION, "\n".join(titles)))
        )
        introduces = kinds[-1:] == ["introductory"] or block.quoted
        is_listed = kinds[-1:] == ["requirements"] and block.kind == "item"
        binds = page.is_normative and not introduces and (has_id or is_listed or is_plain)
        # Spec Kit opens a spec with the prompt that it was made from.
        opening, prompt_at = _opening(page, block, intro), block.prose.find("User description: ")
        for number, (start, end) in enumerate(_spans(block, lead.end)):
            text = QUOTATION.sub(HIDDEN, opening + block.prose[start:end])
            mode: Mode = "descriptive"
            if is_aside or 0 <= prompt_at < end or _is_remark(text, kinds, has_id):
                mode = "aside"
            elif _WISH.match(text):
                pass
            elif (binds and not step) or _has_modal(text, introduces and not has_id):
                is_labelled = page.stands_alone or (lead.id and not number and ";" not in text)
                is_required = is_labelled or _is_firm(page, block, text, bool(step))
                mode = "required" if is_required else "expected"
            elif step and (step == "then" or "THEN" in text or "Then" in text):
                mode = "expected"
            yield block.number, start, end, (lead.id, lead.label), mode, opening, bool(step)
            opening = ""


def _has_modal(text: str, only_firm: bool) -> bool:
    may_have = "must" in (lowered := text.lower()) or "shall" in lowered or "should" in lowered
    return may_have and bool((_FIRM if only_firm else MODAL).search(text))


def _is_remark(text: str, kinds: list[SectionKind], has_id: bool) -> bool:
    insists = "MUST" in text or "SHALL" in text or (has_id and _has_modal(text, only_firm=False))
    return bool(("aside" in kinds and not insists) or text.endswith("?") or _EXAMPLE.match(text))


def _is_firm(page: Outline, block: Block, text: str, in_scenario: bool) -> bool:
    kinds = page.kinds_over(block)
    if _has_modal(text, only_firm=True):
        return kinds[-1:] != ["introductory"] or KEYWORD.search(text) is not None
    return "requirements" in kinds and not in_scenario and page.is_numbered(block)


def _only_names(block: Block, lead: Lead) -> bool:
    """Whether it is a heading that names its section, and states nothing."""
    if block.kind != "heading":
        return False
    rest = block.prose[lead.end :].strip()
    is_sentence = ((lead.id or lead.end) and lead.label.lower() != "scenario") or rest[-1:] == "."
    has_verb = is_sentence and re.search(r"(?i)\b(?:is|are)\b.* \S|\w\.$", rest)
    return not (has_verb or MODAL.search(rest))


def _step(block: Block, lead: Lead, previous: str) -> str:
    """A sentence that opens with "When" and has its own modal is a requirement, not a step."""
    found = _STEP.match(block.text, 0 if lead.label.lower() in ("given", "then") else lead.end)
    if not found or block.kind == "heading":
        return previous if block.kind == "item" and block.depth > 1 else ""
    word = found[1].lower()
    is_marked = found[1].isupper() or any(mark.start <= lead.end for mark in block.marks[:1])
    if word == "when" and (MODAL.search(block.prose) or not (is_marked or previous)):
        return ""
    return previous if word in ("and", "but") else word


def _kinds_of_lead_in(page: Outline, intro: Block, depth: int = 5) -> Iterator[SectionKind]:
    """Those of the text that leads into a list, outermost first."""
    if depth and (over := page.lead_in(intro)):
        yield from _kinds_of_lead_in(page, over, depth - 1)
    yield kind_of(page.leads[intro.number].label or (intro.text if len(intro.text) < 40 else ""))
    yield "disowned" if re.search(_BEFORE_EXAMPLES, intro.prose[-60:]) else ""


def _opening(page: Outline, block: Block, intro: Block | None) -> str:
    if block.kind != "item" or block.column or not intro or not intro.text.rstrip().endswith(":"):
        return ""
    prose = page.shown_blocks[intro.number].prose[page.leads[intro.number].end :]
    found = re.search(_OPEN_MODAL, prose.rstrip()[-300:])
    return f"{found[1].replace(HIDDEN, '')} " if found and not MODAL.search(block.prose) else ""


def _spans(block: Block, offset: int) -> Iterator[tuple[int, int]]:
    for start, end in sentence_spans(block.prose[offset:]):
        for piece in range(offset + start, offset + end, LONGEST_SENTENCE):
            yield piece, min(piece + LONGEST_SENTENCE, offset + end)
