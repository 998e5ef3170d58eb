import re
from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.audit.kb.glossary.acronyms import spells
from univocal.checks.audit.kb.glossary.definitions import Definition
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import marks_in
from univocal.checks.audit.kb.sentences import LONGEST_SENTENCE
from univocal.checks.audit.rules.inconsistent_term.spellings import rival_spellings
from univocal.core.findings import Finding, Location, Member, Rule
from univocal.core.wording import clipped, counted, quoted
from univocal.english.phrases import content_words
from univocal.english.terms import term_key


class _Usual(NamedTuple):
    """The commoner spelling of a name."""

    first: Location
    uses: int


def _retell(finding: Finding) -> Finding:
    usual, rare = finding.detail, [member.place for member in finding.members]
    assert isinstance(usual, _Usual)
    return finding._replace(
        message=f"{rare[0].label} ({counted(len(rare), 'use')}) is also spelled "
        f"{usual.first.label} ({usual.uses})",
        locations=(*rare, usual.first),
    )


RULE = Rule(
    __name__,
    "warning",
    "one term has two meanings, or one name two spellings",
    """A sentence defines a glossary term in words that its entry does not have; an acronym is
spelled out in two ways; the glossary has two entries for one term; or one identifier is written
both as `snake_case` and as `camelCase`, and no passage relates the two.""",
    example={
        "kb/glossary.md": "# Glossary\n\n**Berth**: A place where one ship moors.\n",
        "kb/architecture.md": "# Architecture\n\nA berth is a row in the billing table.\n",
    },
    mended={"kb/architecture.md": "# Architecture\n\nEach berth has a row in the billing table.\n"},
    retell=_retell,
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    yield from _redefinitions(kb)
    yield from _double_entries(kb)
    for key, rare, common in rival_spellings(kb.current_pages):
        # A column and its field differ by convention. Only a function has one name.
        is_function = all(any(f"{at.label}(" in at.text for at in own) for own in (rare, common))
        # In a design, a story or a list of tasks, each language of the project has its own.
        roles = [kb.project.roles(at.path) for at in (*rare, *common)]
        is_function &= any("spec" in own and "story" not in own for own in roles)
        finding = _spelling_finding(key, rare, common)
        yield finding if kb.scope.is_kb or is_function else finding._replace(severity="info")


def _redefinitions(kb: KnowledgeBase) -> Iterator[Finding]:
    for definition in kb.definitions:
        entry = kb.glossary.by_key.get(term_key(definition.names[0]))
        page = definition.page
        if (
            entry
            and page.path in kb.paths
            and "glossary" not in page.roles
            and definition.block is not entry.block
            and not page.is_record
            and definition.block.number not in page.metadata_blocks
            and _differs(definition, entry)
        ):
            term = definition.names[0]
            yield Finding(
                RULE,
                "warning",
                f"{quoted(term)} is {quoted(definition.meaning, 70)} here, "
                f"but {quoted(entry.meaning, 70)} in the glossary",
                "Use the glossary's meaning, or give this concept another name.",
                (definition.locate("defined here"), entry.locate("and in the glossary")),
                subject=f"{term}: {clipped(definition.meaning, 200)}",
                data={"term": term},
                title=f"Two meanings of {quoted(term)}",
            )


def _differs(definition: Definition, entry: Definition) -> bool:
    term, meaning = definition.names[0], definition.meaning
    if len(term) <= 3 and term not in (*entry.names, entry.remark):
        return False  # Short symbols differ by case and punctuation.
    glosses = (*entry.names, entry.remark, entry.meaning[:LONGEST_SENTENCE])
    if term.isupper() and spells(term, meaning) and definition.meaning_at is None:
        ours = term_key(meaning)
        known = [term_key(gloss) for gloss in glosses if gloss != term and spells(term, gloss)]
        return bool(known) and not any(ours in theirs or theirs in ours for theirs in known)
    if not _gives_a_meaning(definition):
        return False
    own = set(content_words(term))
    words, glossary_words = (
        {word[:5] for word in set(content_words(text)) - own}
        for text in (meaning, " ".join(glosses))
    )
    return len(words) >= 2 and len(glossary_words) >= 2 and words.isdisjoint(glossary_words)


def _gives_a_meaning(definition: Definition) -> bool:
    """`The berth is a …` speaks of one berth, and a label is often followed by a remark."""
    if not re.match(r"(?:an?|the|any|one) ", definition.meaning, re.I):
        return False
    block, start = definition.block, definition.start
    if block.text[max(0, start - 4) : start].lower() != "the ":
        return True
    return any(mark.kind in ("strong", "emphasis") for mark in marks_in(block, start, start + 1))


def _double_entries(kb: KnowledgeBase) -> Iterator[Finding]:
    seen: dict[tuple[str, str], Definition] = {}
    for entry in kb.glossary.entries:
        name = entry.names[0]
        is_symbol = len(name) <= 3 or any(m.start == 0 for m in entry.block.marked("code"))
        qualifier = "" if entry.remark.isupper() else entry.remark.lower()
        # Bullets under an entry are its parts, and repeat from entry to entry.
        if entry.block.kind == "item" and (entry.block.depth > 1 or _under_an_entry(entry, seen)):
            continue
        first = seen.setdefault((name if is_symbol else term_key(name), qualifier), entry)
        # A table with other columns applies the terms; it does not define them again.
        applies = entry.block.kind == "cell" and _second_column(entry) != _second_column(first)
        # A feature may restate its parent's terms.
        is_own = entry.page.path in kb.paths and first.page.path in kb.paths
        is_own = is_own and (
            entry.page is first.page or "glossary" in entry.page.roles & first.page.roles
        )
        if (
            first is not entry
            and is_own
            and not applies
            and not re.match(r"see\b", entry.meaning, re.I)
        ):
            yield Finding(
                RULE,
                "warning",
                f"the glossary has two entries for {quoted(name)}",
                "Merge them, or qualify each in brackets.",
                (entry.locate("again"), first.locate("first entry")),
                subject=name,
                data={"term": name},
                title=f"Two entries for {quoted(name)}",
            )


def _second_column(entry: Definition) -> list[str]:
    return [cell.text for cell in entry.page.rows.get((entry.block.group, 0), [])[1:2]]


def _under_an_entry(item: Definition, seen: dict[tuple[str, str], Definition]) -> bool:
    last = next(reversed(seen.values()), None)
    return (
        last is not None
        and last.block.kind != "item"
        and (last.block.number == item.block.parent or last.block.number in item.block.section)
    )


def _spelling_finding(key: str, rare: list[Location], common: list[Location]) -> Finding:
    name = rare[0].label
    finding = Finding(
        RULE,
        "warning",
        message="",
        recommendation="Use one spelling, or say in one place how the two relate.",
        locations=(),
        subject=key,
        members=tuple(Member(name, place) for place in rare),
        is_one_fault=True,
        data={"term": name},
        detail=_Usual(common[0], len(common)),
        title=f"Two spellings of {common[0].label}",
        caused_by=frozenset(place.path for place in common),
    )
    return _retell(finding)
