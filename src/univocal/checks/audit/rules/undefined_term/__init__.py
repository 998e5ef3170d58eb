from collections.abc import Iterator

from univocal.checks.audit.kb.glossary import Glossary
from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.rules.undefined_term.uses import Use, explained, marked_terms, nouns
from univocal.core.findings import Finding, Member, Rule
from univocal.core.grouping import grouped
from univocal.core.wording import counted, quoted
from univocal.decisions.registry import usable_decisions
from univocal.english.lists import lines
from univocal.english.terms import TermFinder, stored_key, term_key
from univocal.markdown.links import anchor_key
from univocal.project.links import Links
from univocal.project.placement import KB


def _retell(finding: Finding) -> Finding:
    first, *others = (m.place for m in sorted(finding.members, key=lambda m: not m.can_block))
    return finding._replace(
        message=f"{finding.detail} ({counted(len(finding.members), 'use')})",
        locations=(first._replace(label="not in the glossary"), *others),
    )


RULE = Rule(
    __name__,
    "critical",
    "a term is used and never defined",
    """The text treats something as a term, and no page defines it. The signs are a link to a
missing entry, an entry that this change removed, a thing in bold that a requirement asks for, and a
recurring capitalised phrase. It blocks in a spec or properties file. `audit.known-terms` lists
exceptions.""",
    example={"kb/glossary.md": "# Glossary\n", "kb/spec.md": "Ships must hold a **dock pass**.\n"},
    mended={"kb/glossary.md": "**Dock pass**: Leave to use one berth.\n"},
    retell=_retell,
)

_FAULTS = {
    "linked": "links to a glossary entry that is not there",
    "removed": "is still used, but this change removed its glossary entry",
    "emphasised": "is emphasised as a term, but never defined",
    "capitalised": "is capitalised as a term, but never defined",
    "plain": "is never defined",
}


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    is_kb, is_pedantic = kb.scope.layout == KB, kb.settings.pedantic
    if not (kb.glossary.pages or (is_kb and is_pedantic)) or kb.has_unread_glossary:
        return
    known = _with_other_names(kb, {*kb.glossary.by_key, *map(term_key, kb.settings.known_terms)})
    pages = [page for page in kb.current_pages if page.is_normative or is_kb]
    uses = [use for page in pages for use in marked_terms(page)]
    uses += (use for page in pages if is_pedantic for use in nouns(page))
    common = {term_key(t) for line in lines("terms", "compounds") for t in line.split(",")}
    uses = [use for use in uses if use.key not in common and not _is_among(use, known)]
    uses += _uses_of_removed_entries(kb, known)
    if uses:
        here = explained([*kb.pages, *kb.inherited_pages], {use.key for use in uses})
        defined = _with_other_names(kb, known | here)
        uses = [use for use in uses if not _is_among(use, defined)]
    for own in grouped((use.key, use) for use in (*_links_to_no_entry(kb, known), *uses)).values():
        # Capitals count when several sentences use them, and one is about the thing.
        capitals = [use for use in own if use.form == "capitalised"]
        recurs = len({u.statement for u in capitals}) > 1 and any(u.is_subject for u in capitals)
        signs = [use for use in own if use.is_clear and (recurs or use.form != "capitalised")]
        if signs or is_pedantic:
            yield _finding(kb, signs, own)


def _with_other_names(kb: KnowledgeBase, keys: set[str]) -> set[str]:
    """After `univocal prefer`, one definition serves the new term and those that it replaces."""
    decisions = usable_decisions(kb.project.tree)
    new = {term_key(old): term_key(decisions.canonical(old)) for old in decisions.preferred}
    keys = keys | {new[key] for key in new.keys() & keys}
    return keys | {old for old in new if new[old] in keys}


def _is_among(use: Use, keys: set[str]) -> bool:
    """`berth permit number` needs no entry when `berth permit` has one."""
    words = use.text.split() if use.form != "removed" else [use.text]
    parts = (words, words[:-1], words[1:]) if len(words) > 2 else (words,)
    has_part = not keys.isdisjoint(term_key(" ".join(part)) for part in parts)
    return has_part or keys.issuperset(map(term_key, words))


def _links_to_no_entry(kb: KnowledgeBase, known: set[str]) -> Iterator[Use]:
    glossaries, links = {page.path for page in kb.glossary.files}, kb.project.shared(Links)
    for page in kb.current_pages if glossaries else ():
        for statement, mark in ((s, m) for s in page.statements for m in s.marked("link")):
            target = links.resolve(page.path, mark.target) if "#" in mark.target else None
            if target and links.page_at(target.path) in glossaries:
                use = Use(statement, mark.start, mark.end, "linked")
                names = use.key, term_key(anchor_key(target.element))
                if use.key and known.isdisjoint(names) and links.surely_lacks_anchor(target):
                    yield use


def _uses_of_removed_entries(kb: KnowledgeBase, known: set[str]) -> Iterator[Use]:
    before = map(kb.project.before_change, filter(kb.covers, kb.changed_glossaries))
    entries = Glossary([Page(document, kb.project) for document in before if document]).entries
    removed = {term_key(name) for entry in entries for name in entry.names if len(name) > 2} - known
    finder = TermFinder(removed)
    for own in (s for page in kb.current_pages if removed for s in page.statements):
        for _, start, end in finder.find(own.block.prose, own.start, own.end):
            if not any(t.end == end and t.tag in ("verb", "adv") for t in own.tokens):
                yield Use(own, start, end, "removed", not own.claims_nothing)


def _finding(kb: KnowledgeBase, signs: list[Use], uses: list[Use]) -> Finding:
    pool = uses if kb.settings.pedantic else signs
    in_specs = [use for use in pool if use.statement.page.is_normative]
    first = (in_specs or signs or uses)[0]
    blocks = bool(in_specs and (kb.glossary.files or kb.settings.pedantic))
    firm = {use.locate() for use in in_specs or uses}
    places = dict.fromkeys([first.locate(), *sorted(use.locate() for use in uses)])
    glossaries = [page.path for page in kb.glossary.pages]
    is_lost = first.form in ("linked", "removed")
    return RULE.group(
        (Member(stored_key(first.key), at, can_block=at in firm) for at in places),
        f"Define it in {glossaries[0] if glossaries else 'a glossary'}.",
        subject=stored_key(first.key),
        severity="critical" if blocks else "warning",
        is_one_fault=True,
        data={"term": first.text},
        detail=f"{quoted(first.text)} {_FAULTS[first.form]}",
        title=f"Undefined term {quoted(first.text)}",
        why="a spec depends on the term, and the glossary lacks it" if blocks else "",
        doubt="" if blocks else "no spec with a glossary file depends on it",
        caused_by=frozenset((*glossaries, *kb.changed_glossaries) if is_lost else ()),
    )
