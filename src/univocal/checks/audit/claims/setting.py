"""What surrounds a claim, and whether that keeps two claims apart.

A heading, label or lead-in separates two claims only when it supplies their subject or condition.
"""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from univocal.checks.audit.claims.model import Claim
from univocal.checks.audit.sections import IDENTIFIER, normal_words, section_words
from univocal.checks.audit.statements import Statement
from univocal.language.lists import word_set
from univocal.language.words import FUNCTION_WORDS, lemma

_ABSTRACT = ("ing", "ion", "ity", "ance", "ence", "ncy", "ment", "ness", "ery")
_SETS_A_SCENE = re.compile(
    r"(?:if|when|while|unless|in|on|for|during|after|before|with|without|given|once|under)\b", re.I
)


class Setting(NamedTuple):
    topics: frozenset[str]
    """Every word that could supply a missing subject."""
    things: frozenset[str]
    """Those that name a thing, as `Search API` does and `Logging` does not."""
    conditions: frozenset[str]
    phrases: frozenset[tuple[str, ...]]


def setting_of(claim: Claim) -> Setting:
    topics, things, conditions, phrases = set(), set(), set(), set()
    for text, is_condition in _surroundings(claim.statement):
        words, sets_condition, abstract = _read_heading(text)
        own = {word for word in words if lemma(word) not in claim.words}
        if is_condition or sets_condition:
            conditions |= own
        own -= section_words("generic") | FUNCTION_WORDS
        topics |= own
        things |= set() if abstract else own
        if own:
            phrases.add(words)
    statement = claim.statement
    conditions.update(filter(None, [statement.block.variant]))
    # An earlier sentence may supply the subject, above all in a bullet that opens with a name.
    if statement.previous and claim.reach != "named":
        if claim.reach == "bare":
            topics.add(f"{statement.page.path} {statement.block.number}")
        opening = statement.block.marks[0] if statement.block.marks else None
        if opening and opening.kind == "code" and opening.start == 0:
            conditions.update({statement.block.text[: opening.end]} - claim.words)
    return Setting(frozenset(topics), frozenset(things), frozenset(conditions), frozenset(phrases))


def separation(one: Claim, other: Claim, here: Setting, there: Setting) -> str | None:
    """None when the claims are about different things; else a doubt, or "" for none."""
    reaches = {one.reach, other.reach}
    if here.conditions != there.conditions:
        return None if here.conditions and there.conditions else "one holds under a condition"
    if "bare" in reaches and here.topics != there.topics:
        return None
    parallel = any(
        a != b and a[-1] == b[-1]
        for a in here.phrases - there.phrases
        for b in there.phrases - here.phrases
    )
    apart = here.things - there.things and there.things - here.things
    if apart and (parallel or reaches != {"named"}):
        return (
            None
            if parallel and reaches != {"named"}
            else "their headings may name different things"
        )
    return _same_page_doubt(one, other, here.topics != there.topics)


def _same_page_doubt(one: Claim, other: Claim, other_topic: bool) -> str | None:
    first, second = one.statement.block, other.statement.block
    if one.statement.page is not other.statement.page:
        return ""
    if first.kind == second.kind == "cell" and (
        first.group == second.group or first.section != second.section
    ):
        return None if first.group == second.group else "they stand in different tables"
    # One sentence, repeated down a page with another value each time, is a template.
    frames = {claim.statement.text.replace(claim.said, "") for claim in (one, other)}
    if other_topic and len(frames) == 1 and one.kind in ("quantity", "name"):
        return "their headings may name different things"
    required = one.force == other.force == "must"
    if (
        (first is second or first.group == second.group != 0)
        and one.kind != "quantity"
        and not required
    ):
        return "they may be steps or cases of one procedure"
    return (
        "their headings may name different things"
        if other_topic and one.reach != "named" and not required
        else ""
    )


def _surroundings(statement: Statement) -> list[tuple[str, bool]]:
    """Each heading, label and lead-in over a statement, and whether it must be a condition."""
    page, block = statement.page, statement.block
    texts = [(heading.text, False) for heading in page.document.headings(block)]
    texts.append((page.captions.get(block.number, ""), False))
    is_field = statement.label and not any(
        t.tag in ("verb", "aux", "modal") for t in statement.tokens
    )
    if statement.label and not is_field:
        texts.append((statement.label, False))
    lead = page.lead_in(block)
    while lead:
        texts.append((lead.text[-120:], lead.kind == "item" and not IDENTIFIER.match(lead.text)))
        lead = page.lead_in(lead)
    if (
        block.kind == "cell"
        and block.column
        and len(statement.tokens) > 3
        and any(t.tag in ("verb", "aux", "modal") for t in statement.tokens)
    ):
        first = page.row(block)[0].text
        texts += [(first[:120], not IDENTIFIER.match(first)), (page.column_name(block), False)]
    earlier = statement.previous
    for _ in range(3):
        if earlier and _SETS_A_SCENE.match(earlier.text):
            texts.append((earlier.text[:120].partition(",")[0], True))
        earlier = earlier and earlier.previous
    return texts


@cache
def _read_heading(text: str) -> tuple[tuple[str, ...], bool, bool]:
    """Its words, whether it sets a condition, and whether it names an activity or quality."""
    words = tuple(normal_words(text[:200]))
    conditions = section_words("conditions")
    versioned = any(re.fullmatch(r"v\d+", word) for word in words)
    content = [word for word in words if word not in FUNCTION_WORDS]
    if identifier := IDENTIFIER.match(text):
        # `P1: Bounded waiting` names a requirement, not its subject.
        is_case = re.match(r"(?:AC|US|UC|TC|EC|SC)\W?\d", identifier[0])
        return (words, True, False) if is_case else ((), False, False)
    if not content:
        return (), False, False
    numbered = len(words) > 1 and len(words[1]) <= 2 and words[0] in conditions
    sets_condition = (
        versioned
        or numbered
        or bool(_SETS_A_SCENE.match(words[0]))
        or (content[-1] in conditions - section_words("generic") or "only" in words)
    )
    abstract = content[-1].endswith(_ABSTRACT) or content[-1] in word_set("claims", "attributes")
    return words, sets_condition, abstract and len(content) == 1
