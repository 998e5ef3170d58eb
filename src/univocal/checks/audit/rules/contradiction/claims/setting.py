"""What surrounds a claim, and whether that keeps two claims apart.

A heading, label or lead-in separates two claims only when it supplies their subject or condition.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from univocal.checks.audit.kb.page import Statement
from univocal.checks.audit.kb.sections import IDENTIFIER, normal_words, section_words
from univocal.checks.audit.rules.contradiction.claims.model import Claim
from univocal.english.lists import word_set
from univocal.english.tagging import FINITE
from univocal.english.words import FUNCTION_WORDS, lemma

_ABSTRACT = ("ing", "ion", "ity", "ance", "ence", "ncy", "ment", "ness", "ery")
_SETS_A_SCENE = re.compile(
    r"(?:if|when|while|unless|in|on|for|during|after|before|with|without|given|once|under)\b", re.I
)
_TRAILING_LABEL = re.compile(r" [(\[]([A-Za-z][A-Za-z -]{1,30})[)\]]\.?$")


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
        return None if here.conditions and there.conditions else "one-condition"
    is_field = all(map(_is_field, (one.statement, other.statement)))
    if is_field and (here.phrases - there.phrases) and (there.phrases - here.phrases):
        return None  # One form, filled in for each of several things.
    if (
        is_field
        and one.statement.page is other.statement.page
        and one.statement.label == other.statement.label != ""
        and one.statement.block.group != other.statement.block.group
    ):
        return "two-cases"
    if "bare" in reaches and here.topics != there.topics:
        return None
    ours, theirs = here.phrases - there.phrases, there.phrases - here.phrases
    parallel = not {words[-1] for words in ours}.isdisjoint(words[-1] for words in theirs)
    apart = here.things - there.things and there.things - here.things
    unnamed = reaches != {"named"}
    if apart and (parallel or unnamed):
        return None if parallel and unnamed else "other-headings"
    return _same_page_doubt(one, other, here.topics != there.topics)


def _is_field(statement: Statement) -> bool:
    has_verb = any(token.tag in FINITE for token in statement.tokens)
    return bool(statement.name) and not has_verb


def _same_page_doubt(one: Claim, other: Claim, other_topic: bool) -> str | None:
    first, second = one.statement.block, other.statement.block
    if one.statement.page is not other.statement.page:
        return ""
    if first.kind == second.kind == "cell" and first.group == second.group:
        return None
    if first.kind == second.kind == "cell" and first.section != second.section:
        return "two-cases"
    if one.statement.page.looks_ahead and not (
        one.statement.has_modal or other.statement.has_modal
    ):
        is_work = "tasks" in one.statement.page.roles or first.group == second.group != 0
        if is_work:
            return "two-cases"  # Steps of the work, or its test cases.
    if other_topic and one.kind in ("quantity", "name") and _frame(one) == _frame(other):
        return "other-headings"  # One sentence, repeated down a page with other values.
    if one.force == other.force == "must":
        return ""
    together = first is second or first.group == second.group != 0
    if together and (one.kind != "quantity" or _are_steps_apart(one, other)):
        return "two-cases"
    return "other-headings" if other_topic and one.reach != "named" else ""


def _are_steps_apart(one: Claim, other: Claim) -> bool:
    """Whether both describe a state in a numbered list, with a step between that may change it."""
    first, second = one.statement.block, other.statement.block
    is_numbered = one.statement.page.is_numbered(first)
    return is_numbered and one.force == other.force == "is" and abs(first.row - second.row) > 1


def _frame(claim: Claim) -> str:
    return claim.statement.text.replace(claim.said, "")


def _surroundings(statement: Statement) -> Iterator[tuple[str, bool]]:
    """Each heading, label and lead-in over a statement, and whether it must be a condition."""
    page, block = statement.page, statement.block
    headings = page.document.headings(block)
    if "title" in page.metadata and not any(heading.depth == 1 for heading in headings):
        yield page.metadata["title"].value, False
    yield from ((heading.text, False) for heading in headings)
    yield page.captions.get(block.number, ""), False
    yield page.labels.get(block.number, ""), False
    yield block.title, False
    if trailing := _TRAILING_LABEL.search(block.text, max(len(block.text) - 40, statement.start)):
        yield trailing[1], True
    lead = page.lead_in(block)
    while lead and not statement.opening:
        yield lead.text[-120:], lead.kind == "item" and not IDENTIFIER.match(lead.text)
        lead = page.lead_in(lead)
    # With no verb it is a value, and its label, row and column are its subject.
    if any(token.tag in FINITE for token in statement.tokens):
        yield "" if statement.id else statement.label, False
        if block.kind == "cell" and block.column and len(statement.tokens) > 3:
            first = page.row(block)[0].text
            yield first[:120], not IDENTIFIER.match(first)
            yield page.column_name(block), False
    yield from ((scene, True) for scene in _scenes(statement))


def _scenes(statement: Statement) -> Iterator[str]:
    """The conditions that open the last few sentences before it in its block."""
    number = statement.number
    for earlier in statement.page.statements[max(0, number - 3) : number]:
        if earlier.block is statement.block and _SETS_A_SCENE.match(earlier.text):
            yield earlier.text[:120].partition(",")[0]


@lru_cache(maxsize=4096)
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
