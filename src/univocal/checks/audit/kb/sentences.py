"""Cutting a page into sentences, and gathering what decides the mode of each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.labels import MODAL, Lead, read_lead
from univocal.checks.audit.kb.modes import Ground, Surroundings, ground_of
from univocal.checks.audit.kb.outline import Outline
from univocal.checks.audit.kb.sections import IDENTIFIER, SectionKind, kind_of
from univocal.english.sentences import sentence_spans
from univocal.markdown.model import HIDDEN, Block
from univocal.project.roles import Role

LONGEST_SENTENCE = 2000
"""Anything longer is data, and is read in pieces of this size."""
QUOTATION = re.compile(r'"[^"]{1,300}"|\'(?<!\w\')[^\']{1,80}\'(?!\w)')

_KEYWORDS = re.compile(r"(?:MUST|SHALL|SHOULD)(?: NOT| NEVER)?|MAY")
_BEFORE_EXAMPLES = re.compile(r"\b(?:for (?:example|instance)|e\.g\.|examples?)\b", re.I)
_OPEN_MODAL = re.compile(
    r"(?:^|[.!?] )([^.!?]{1,200}\b(?:must|shall|should)\b[^.!?]{0,30}):$", re.I
)
_STEP = re.compile(r"\W*(given|when|then|and|but)\b", re.I)
_DECISION = re.compile(r"\bdecisions?\b(?! (?:drivers?|makers?|criteria))|\bchosen\b", re.I)
_STATES_SOMETHING = re.compile(r"\b(?:must|shall|is|are)\b.* \S|\w\.$", re.I)
_DEEPEST_LEAD = 6


class Sentence(NamedTuple):
    block: int
    start: int
    end: int
    id: str
    label: str
    ground: Ground
    opening: str
    """What it shares with the rest of its list, as after `The server must:`."""
    in_scenario: bool


def with_keywords_shown(block: Block) -> Block:
    """`MUST` in a code span is still the sentence's verb."""
    prose = block.prose
    for _, start, end, _, _ in block.marked("code"):
        stands_between_words = start > 1 and re.match(r" [a-z\0]", prose[end : end + 2])
        if stands_between_words and _KEYWORDS.fullmatch(block.text, start, end):
            prose = prose[:start] + block.text[start:end] + prose[end:]
    return block if prose is block.prose else block._replace(prose=prose)


def find_sentences(
    outline: Outline, roles: frozenset[Role], *, is_plain_spec: bool, skipped: set[int]
) -> Iterator[Sentence]:
    blocks, title = outline.document.blocks, outline.document.title
    is_sectioned = any(b.kind == "heading" and _DECISION.search(b.text) for b in blocks[1:])
    step = ""
    for block in map(with_keywords_shown, blocks):
        lead = read_lead(block)
        step = _step(block, lead, step)
        if block.number in skipped or (
            block.kind == "heading" and not _is_a_statement(block, lead)
        ):
            continue
        # A title names the document; it does not rank it.
        titles = [own for own in outline.titles_over(block) if own.strip() != title]
        leads = list(_lead_ins(outline, block))
        first = read_lead(outline.row(block)[0]) if block.column else lead
        around = Surroundings(
            roles,
            is_plain_spec,
            tuple(filter(None, _kinds(outline, block, lead, titles, leads))),
            has_id=bool(first.id or (titles and IDENTIFIER.match(titles[-1]) and not leads)),
            is_item=block.kind == "item",
            is_quoted=block.quoted,
            step=step,
            under_decision=not is_sectioned or any(map(_DECISION.search, titles)),
        )
        # Spec Kit opens a spec with the prompt that it was made from.
        opening, prompt_at = _opening(block, leads), block.prose.find("User description: ")
        for start, end in _spans(block, lead.end):
            unquoted = QUOTATION.sub(HIDDEN, opening + block.prose[start:end])
            is_prompt = 0 <= prompt_at < end
            ground = "section" if is_prompt else ground_of(unquoted, around)
            yield Sentence(
                block.number, start, end, lead.id, lead.label, ground, opening, bool(step)
            )
            opening = ""


def _is_a_statement(heading: Block, lead: Lead) -> bool:
    rest = heading.prose[lead.end :].strip()
    is_numbered = bool(lead.id or lead.end) and lead.label.lower() != "scenario"
    is_sentence = is_numbered or rest.endswith(".")
    return bool(MODAL.search(rest) or (is_sentence and _STATES_SOMETHING.search(rest)))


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


def _lead_ins(outline: Outline, block: Block) -> Iterator[Block]:
    """Innermost first."""
    for _ in range(_DEEPEST_LEAD):
        if (lead := outline.lead_in(block)) is None:
            return
        yield (block := lead)


def _kinds(
    outline: Outline, block: Block, lead: Lead, titles: list[str], leads: list[Block]
) -> Iterator[SectionKind]:
    if block.kind == "description" or (block.kind == "cell" and block.row == 0):
        yield "disowned"
    yield from map(kind_of, titles)
    for over in reversed(leads):
        yield kind_of(read_lead(over).label or (over.text if len(over.text) < 40 else ""))
        if _BEFORE_EXAMPLES.search(over.prose[-60:]) and over.text.rstrip().endswith(":"):
            yield "disowned"
    if block.kind == "cell":
        yield kind_of(outline.column_name(block))
    # A title after an id names that one requirement.
    yield "" if lead.id else kind_of(lead.label)


def _opening(block: Block, leads: list[Block]) -> str:
    if block.kind != "item" or block.column or not leads or MODAL.search(block.prose):
        return ""
    lead = with_keywords_shown(leads[0])
    found = _OPEN_MODAL.search(lead.prose[read_lead(lead).end :].rstrip()[-300:])
    return f"{found[1].replace(HIDDEN, '')} " if found else ""


def _spans(block: Block, offset: int) -> Iterator[tuple[int, int]]:
    for start, end in sentence_spans(block.prose[offset:]):
        for piece in range(offset + start, offset + end, LONGEST_SENTENCE):
            yield piece, min(piece + LONGEST_SENTENCE, offset + end)
