import re
from collections.abc import Iterator

from univocal.checks.audit.kb.glossary.definitions import Definition
from univocal.checks.audit.kb.glossary.entities import has_entities_section, read_entities
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Finding, Location, Rule
from univocal.english.terms import term_key
from univocal.english.words import FUNCTION_WORDS
from univocal.markdown.model import Block

RULE = Rule(
    __name__,
    "warning",
    "an acceptance criterion names an entity that its spec does not list",
    """In a spec with an `## Entities` section, an acceptance criterion names something that is not
listed there: a capitalised name in a code span, or an entity of another spec. Commands, paths,
values and error types are not entities.""",
    example={
        "specs/cargo.md": "# Cargo\n\n## Entities\n\n- `Crate`: a sealed box\n\n"
        "## Acceptance criteria\n\n- AC-1: Weighing a `Crate` prints a `WeighSlip`.\n"
    },
    mended={
        "specs/cargo.md": "# Cargo\n\n## Entities\n\n- `Crate`: a sealed box\n"
        "- `WeighSlip`: a printed weight\n\n"
        "## Acceptance criteria\n\n- AC-1: Weighing a `Crate` prints a `WeighSlip`.\n"
    },
)

_NAME = re.compile(r"(?<![\w./-])(?:[A-Z][a-z\d]+)+(?![\w/-]|\.\w)")
_CRITERION_ID = re.compile(r"AC-?\d")
_NO_ENTITY = re.compile(
    r"True|False|None|Null|Some|Ok|Err|String|Authorization|.*(?:Error|Exception|Warning)"
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    listed = {p: read_entities(p) for p in kb.with_role("spec") if has_entities_section(p)}
    anywhere = {name for entities in listed.values() for e in entities for name in e.names}
    known_terms = set(map(term_key, kb.settings.known_terms))
    for page, entities in listed.items():
        known = _known_keys(entities)
        uses: dict[str, list[Location]] = {}
        for block in _criteria(page):
            for name, start, end in _names(block, anywhere):
                if term_key(name) not in known and term_key(name) not in known_terms:
                    uses.setdefault(name, []).append(page.document.locate(block, start, end))
        yield from (_finding(name, places) for name, places in uses.items())


def _finding(name: str, places: list[Location]) -> Finding:
    return Finding(
        RULE,
        "warning",
        f"AC references undefined entity {name}",
        "Add it under ## Entities, or use a name that is listed there.",
        tuple(places),
        subject=name,
        title=f"Undefined entity {name}",
    )


def _known_keys(entities: list[Definition]) -> set[str]:
    """A name that a definition mentions is one of that entity's parts or values."""
    return {term_key(name) for e in entities for name in (*e.names, *_NAME.findall(e.meaning))}


def _criteria(page: Page) -> Iterator[Block]:
    blocks = page.document.blocks
    sections = {b.number for b in blocks if b.kind == "heading" and "acceptance" in b.text.lower()}
    for block in blocks:
        in_section = block.kind != "heading" and not sections.isdisjoint(block.section)
        if in_section or _CRITERION_ID.match(page.row(block)[0].text):
            yield block


def _names(block: Block, entities: set[str]) -> Iterator[tuple[str, int, int]]:
    code = {(mark.start, mark.end) for mark in block.marked("code")}
    for found in _NAME.finditer(block.text):
        name, (start, end) = found[0], found.span()
        before, after = block.text[max(0, start - 12) : start], block.text[end : end + 30]
        humped = not name.istitle()
        counted = re.search(r"\b(?:an?|each|every|new|one) $", before, re.I) is not None
        if (start, end) in code:
            is_entity = humped or name in entities or counted
        elif name in entities:
            is_entity = humped or before[-2:-1].islower()
        else:
            # "a GitHub token" names a product; "a CreditNote is issued" an entity.
            following = re.match(r" (\w+)", after)
            is_entity = humped and counted and (not following or following[1] in FUNCTION_WORDS)
        in_prose = block.prose[start] == name[0]
        if is_entity and (in_prose or (start, end) in code) and not _NO_ENTITY.fullmatch(name):
            yield name, start, end
