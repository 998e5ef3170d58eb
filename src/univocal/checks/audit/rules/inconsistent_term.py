from collections.abc import Iterator
from typing import cast

from univocal.checks.audit.kb.definitions import defined_in_sentences
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Finding, Location, Member, Rule
from univocal.core.patterns import lazy
from univocal.core.wording import clipped, counted, quoted
from univocal.english.terms import term_key
from univocal.english.words import content_words
from univocal.markdown.model import Span


def _retell(finding: Finding) -> Finding:
    usual, rare = cast("Location", finding.detail), finding.locations
    message = f"{rare[0].label} ({counted(len(rare), 'use')}) is also spelled {usual.label}"
    return finding._replace(message=message, locations=(*rare, usual))


RULE = Rule(
    __name__,
    "warning",
    "one term has two meanings, or one name two spellings",
    """A sentence defines a glossary term in words that its entry does not have. Or a knowledge base
writes one identifier both as `snake_case` and as `camelCase`, and no passage relates the two.""",
    example={
        "kb/glossary.md": "**Berth**: A ship's spot.\n",
        "kb/a.md": "A berth is a log row.\n",
    },
    mended={"kb/a.md": "Each berth has a log.\n"},
    retell=_retell,
)

_IDENTIFIER = lazy(
    r"(?<![\w./$-])[a-z][a-z\d]*+(?:(?:_[a-z\d]+)+|(?:[A-Z][a-z\d]+)+)(?![\w/-]|\.[a-z]{1,4}\b)"
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    for page in kb.current_pages if kb.glossary.entries else ():
        yield from _redefinitions(kb, page) if page not in kb.glossary.files else ()
    if kb.scope.is_kb or kb.settings.pedantic:
        yield from _rival_spellings(kb.current_pages)


def _redefinitions(kb: KnowledgeBase, page: Page) -> Iterator[Finding]:
    in_glossary = {block.number for block in page.glossary_blocks}
    for own in defined_in_sentences(page):
        term, entry = own.names[0], kb.glossary.by_key.get(term_key(own.names[0]))
        if not entry or len(term) <= 3 or own.block.number in in_glossary:
            continue
        ours, theirs = (
            {word[:5] for word in content_words(text) if word not in content_words(term)}
            for text in (own.meaning, " ".join((*entry.names, entry.remark, entry.meaning[:2000])))
        )
        if min(len(ours), len(theirs)) > 1 and ours.isdisjoint(theirs):
            here, there = quoted(own.meaning, 70), quoted(entry.meaning, 70)
            message = f"{quoted(term)} is {here} here, but {there} in the glossary"
            advice = "Use the glossary's meaning, or give this concept another name."
            places = own.locate("defined here"), entry.locate("and in the glossary")
            subject = f"{term}: {clipped(own.meaning, 200)}"
            yield RULE.finding(message, advice, places, subject, data={"term": term})


def _rival_spellings(pages: list[Page]) -> Iterator[Finding]:
    uses: dict[str, dict[str, list[tuple[Page, object, Span]]]] = {}
    for page in pages:
        for name, passage, source in page.cached("identifiers", _identifiers):
            spellings = uses.setdefault(name.replace("_", "").lower(), {})
            spellings.setdefault(name, []).append((page, passage, source))
    for key, spellings in ((key, own) for key, own in uses.items() if len(own) > 1):
        rare, *_, usual = sorted(spellings, key=lambda name: (len(spellings[name]), name))
        if {use[:2] for use in spellings[rare]}.isdisjoint(use[:2] for use in spellings[usual]):
            ours, theirs = (
                [page.document.locate_bytes(source, name) for page, _, source in spellings[name]]
                for name in (rare, usual)
            )
            advice = "Use one spelling, or say in one place how the two relate."
            members = (Member(rare, at) for at in ours)
            causes = frozenset(at.path for at in theirs)
            finding = RULE.group(members, advice, key, detail=theirs[0])
            yield finding._replace(is_one_fault=True, data={"term": rare}, caused_by=causes)


def _identifiers(page: Page) -> list[tuple[str, object, Span]]:
    """Each with its paragraph or row, and its bytes. An aside may quote a former spelling."""
    return [
        (name, (block.group, block.row) if block.group else block.number, mark.source)
        for block in page.document.blocks
        for mark in block.marked("code")
        for name in _IDENTIFIER.findall(block.text[mark.start : mark.end])
        if {"disowned", "past", "aside"}.isdisjoint(page.kinds_over(block))
    ]
