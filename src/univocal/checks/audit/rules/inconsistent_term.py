from collections.abc import Iterator

from univocal.checks.audit.kb.definitions import defined_in_sentences
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Finding, Rule
from univocal.core.wording import clipped, quoted
from univocal.english.phrases import content_words
from univocal.english.terms import term_key

RULE = Rule(
    __name__,
    "warning",
    "one term has two meanings",
    "A sentence defines a glossary term in words that its entry does not have.",
    example={
        "kb/glossary.md": "**Berth**: A ship's spot.\n",
        "kb/a.md": "A berth is a log row.\n",
    },
    mended={"kb/a.md": "Each berth has a log.\n"},
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    for page in kb.current_pages if kb.glossary.entries else ():
        yield from _redefinitions(kb, page) if page not in kb.glossary.files else ()


def _redefinitions(kb: KnowledgeBase, page: Page) -> Iterator[Finding]:
    for own in defined_in_sentences(page):
        term, entry = own.names[0], kb.glossary.by_key.get(term_key(own.names[0]))
        if not entry or len(term) <= 3 or own.block in page.glossary_blocks:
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
            yield Finding(RULE, "warning", message, advice, places, subject, data={"term": term})
