"""What keeps two claims apart: their files, and the headings, labels and lead-ins over them."""

import re
from collections.abc import Iterator
from functools import cache

from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.kb.sections import IDENTIFIER, normal_words, section_words
from univocal.checks.audit.rules.contradiction.claims import Claim
from univocal.checks.audit.rules.contradiction.words import ATTRIBUTES
from univocal.english.tagging import FINITE
from univocal.english.words import FUNCTION_WORDS, lemma, singular
from univocal.markdown.metadata import OPENING_BLOCKS

PROPOSED = "one side is only proposed"

_ABSTRACT = ("ing", "ion", "ity", "ance", "ence", "ncy", "ment", "ness", "ery")
_SCENE = (
    r"(?i)(?:if|when|while|unless|in|on|for|during|after|before|with|without|given|once|under)\b"
)


class Side:
    """A claim in its place. A heading counts only where it supplies a subject or a condition."""

    def __init__(self, statement: Statement, claim: Claim) -> None:
        self.statement, self.claim = statement, claim
        self.page, self.block = statement.page, statement.block
        self.said = self.block.text[slice(*claim.span)]
        self.has_verb = not claim.is_loose and any(t.tag in FINITE for t in statement.tokens)
        self.is_field = bool(statement.name) and not self.has_verb
        self.conditions = {self.block.variant} - {""}
        self.topics: set[str] = set()  # Words that could supply a missing subject.
        self.things: set[str] = set()  # Those that name a thing: `Search API`, not `Logging`.
        self.titles: set[tuple[str, ...]] = set()
        for text, is_condition in self._surroundings():
            self._add(text, is_condition)
        # An earlier sentence may supply the subject, above all in a bullet that opens with a name.
        if statement.previous and claim.naming == "bare":
            self.topics.add(f"{self.page.path} {self.block.number}")
        for mark in self.block.marks[:1] if statement.previous and claim.naming != "named" else ():
            if mark.kind == "code" and mark.start == 0:
                self.conditions |= {self.block.text[: mark.end]} - claim.words

    def _surroundings(self) -> Iterator[tuple[str, bool]]:
        """Each text over the sentence, and whether it must be a condition."""
        statement, page, block = self.statement, self.page, self.block
        if "title" in page.metadata and all(h.depth != 1 for h in page.document.headings(block)):
            yield page.metadata["title"].value, False
        for title in (*page.titles_over(block), page.labels.get(block.number, "")):
            yield title, False
        if tag := re.search(r" [(\[]([A-Za-z][A-Za-z -]{1,30})[)\]]\.?$", block.text[-40:]):
            yield tag[1], True
        over = page.lead_in(block)
        while over and not statement.opening:
            yield over.text[-120:], over.kind == "item" and not IDENTIFIER.match(over.text)
            over = page.lead_in(over)
        # With no verb it is a value, and its label, row and column are its subject.
        yield statement.label if self.has_verb and not statement.id else "", False
        if self.has_verb and block.column and len(statement.tokens) > 3:
            yield page.row(block)[0].text[:120], not IDENTIFIER.match(page.row(block)[0].text)
            yield page.column_name(block), False
        for earlier in page.statements[max(0, statement.number - 3) : statement.number]:
            if earlier.block is block and re.match(_SCENE, earlier.text):
                yield earlier.text[:120].partition(",")[0], True

    def _add(self, text: str, is_condition: bool) -> None:
        words, cases = tuple(normal_words(text[:200])), _cases()
        content = [word for word in words if word not in FUNCTION_WORDS]
        is_named = IDENTIFIER.match(text)
        # `P1: Bounded waiting` names a requirement, not its subject; `AC-1` names a case.
        if not content or (is_named and not re.match(r"(?:AC|US|UC|TC|EC|SC)\W?\d", text)):
            return
        is_numbered = len(words) > 1 and len(words[1]) <= 2 and words[0] in cases
        is_case = is_numbered or content[-1] in cases - section_words("generic")
        is_limited = re.match(_SCENE, words[0]) or re.search(r"\b(?:only|v\d+)\b", " ".join(words))
        own = {word for word in words if lemma(word) not in self.claim.words}
        if is_condition or is_named or is_case or is_limited:
            self.conditions |= own
        if own := own - section_words("generic") - FUNCTION_WORDS:
            self.topics |= own
            self.titles.add(words)
            if len(content) > 1 or not (content[0].endswith(_ABSTRACT) or content[0] in ATTRIBUTES):
                self.things |= own

    def is_apart_from(self, other: "Side") -> bool:
        """Whether what stands over the two may make them claims about different things."""
        if self.conditions != other.conditions:
            return True
        namings, differ = {self.claim.naming, other.claim.naming}, self.topics != other.topics
        ours, theirs = self.titles - other.titles, other.titles - self.titles
        is_form = self.is_field and other.is_field  # Filled in for each of several things.
        if ("bare" in namings and differ) or (is_form and ours and theirs):
            return True
        are_parallel = {title[-1] for title in ours} & {title[-1] for title in theirs}
        are_two = self.things - other.things and other.things - self.things
        if are_two and (are_parallel or namings != {"named"}):
            return True
        return self.page is other.page and self._is_another_case(other, is_form, differ)

    def _is_another_case(self, other: "Side", is_form: bool, topics_differ: bool) -> bool:
        a, b, one, two = self.block, other.block, self.statement, other.statement
        in_one_list, forces = a.group == b.group != 0, {self.claim.force, other.claim.force}
        is_plan = self.page.looks_ahead and not (one.has_modal or two.has_modal)
        is_template = one.text.replace(self.said, "") == two.text.replace(other.said, "")
        if (
            (is_form and one.label == two.label != "" and a.group != b.group)
            or (a.kind == b.kind == "cell" and (in_one_list or a.section != b.section))
            or (is_plan and (in_one_list or "tasks" in self.page.roles))
            or (topics_differ and is_template and not isinstance(self.claim.value, bool))
        ):
            return True
        # In a numbered list, a step between the two may change the amount.
        are_steps = forces == {"is"} and abs(a.row - b.row) > 1 and self.page.is_numbered(a)
        may_change = are_steps or not isinstance(self.claim.value, tuple)
        is_unnamed = topics_differ and self.claim.naming != "named"
        return forces != {"must"} and (((a is b or in_one_list) and may_change) or is_unnamed)


@cache
def _cases() -> frozenset[str]:
    return frozenset(map(singular, section_words("conditions")))


def doubt_between(one: Page, other: Page, is_inherited: bool) -> str | None:
    """None when two files need not agree; else why they might not, or ""."""
    if one is other:
        return ""
    if "decision" in one.roles & other.roles and (_revises(one, other) or _revises(other, one)):
        return None
    if one.standing != other.standing or (one.standing == "proposed" and "decision" in one.roles):
        return PROPOSED
    loaded = {_loaded_for(one), _loaded_for(other)}
    if len(loaded) == 2 and "" not in loaded:
        return None
    is_narrower = is_inherited or _applies_to(one) != _applies_to(other)
    may_except = len(loaded) == 2 or (is_narrower and "instructions" in one.roles & other.roles)
    return "the narrower instruction may be an exception" if may_except else ""


def _applies_to(page: Page) -> list[str]:
    fields = page.metadata.items()
    return [field.value for key, field in fields if re.search("pattern|globs|paths|apply", key)]


def _revises(newer: Page, older: Page) -> bool:
    texts = [block.text for block in newer.document.blocks[:OPENING_BLOCKS]]
    texts += (f"{key} {field.value}" for key, field in newer.metadata.items())
    named = re.findall(r"(?i)\b(?:super[sc]edes|amends|replaces)\b(.{1,80})", "\n".join(texts))
    number = re.search(r"0*(\d+)", older.path.rpartition("/")[2])
    return bool(number and number[1] in re.findall(r"0*(\d+)", " ".join(named)))


def _loaded_for(page: Page) -> str:
    """When Kiro loads a steering file: for some files, or on request. Empty for always."""
    mode, pattern = map(page.metadata.get, ("inclusion", "filematchpattern"))
    if "instructions" not in page.roles or not mode or mode.value.lower() == "always":
        return ""
    return pattern.value if pattern and mode.value.lower() == "filematch" else page.path
