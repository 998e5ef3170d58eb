import re
from collections.abc import Iterator

from univocal.checks.audit.kb.definitions import read_entities
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.core.findings import Finding, Location, Rule
from univocal.core.patterns import lazy
from univocal.english.terms import term_key
from univocal.markdown.model import Block

RULE = Rule(
    __name__,
    "warning",
    "an acceptance criterion names an entity that its spec does not list",
    """In a spec with an `## Entities` section, an acceptance criterion names something that is not
listed there: a capitalised name in a code span, or an entity of another spec. Commands, paths,
values and error types are not entities.""",
    example={"specs/a.md": "## Entities\n\n- `Crate`: a box\n\n## Acceptance\n\nPrint a `Slip`.\n"},
    mended={"specs/a.md": "## Entities\n\n- `Slip`: a note\n\n## Acceptance\n\nPrint a `Slip`.\n"},
)

_CRITERION = lazy(r"AC-?\d")
_NAME = lazy(r"(?<![\w./-])(?:[A-Z][a-z\d]+)+(?![\w/-]|\.\w)")
_NO_ENTITY = r"True|False|None|Null|Some|Ok|Err|String|Authorization|.*(?:Error|Exception|Warning)"


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    listed = {page: own for page in kb.with_role("spec") if (own := read_entities(page))}
    anywhere = {name for entities in listed.values() for e in entities for name in e.names}
    for page, entities in listed.items():
        # A name that a definition mentions is one of that entity's parts or values.
        names = (name for e in entities for name in (*e.names, *_NAME.findall(e.meaning)))
        known = set(map(term_key, (*names, *kb.settings.known_terms)))
        uses: dict[str, list[Location]] = {}
        for block in (block for block in page.document.blocks if block.kind != "heading"):
            is_criterion = "acceptance" in " ".join(page.titles_over(block)).lower()
            is_criterion = is_criterion or bool(_CRITERION.match(page.row(block)[0].text))
            for found in _NAME.finditer(block.text) if is_criterion else ():
                if _is_entity(block, found, anywhere) and term_key(found[0]) not in known:
                    uses.setdefault(found[0], []).append(page.document.locate(block, *found.span()))
        for name, places in uses.items():
            message = f"AC references undefined entity {name}"
            advice = "Add it under ## Entities, or use a name that is listed there."
            yield RULE.finding(message, advice, places, name)


def _is_entity(block: Block, found: re.Match[str], entities: set[str]) -> bool:
    name, before = found[0], block.text[max(0, found.start() - 12) : found.start()]
    if any((mark.start, mark.end) == found.span() for mark in block.marked("code")):
        is_counted = re.search(r"\b(?:an?|each|every|new|one) $", before, re.I)
        is_type = not name.istitle() or name in entities or is_counted
        return bool(is_type) and not re.fullmatch(_NO_ENTITY, name)
    in_prose = block.prose[found.start()] == name[0]
    return in_prose and name in entities and (not name.istitle() or before[-2:-1].islower())
