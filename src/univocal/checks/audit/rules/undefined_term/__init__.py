from collections.abc import Iterator, Set
from typing import NamedTuple

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page, Statement
from univocal.checks.audit.kb.unread import has_unread_glossary
from univocal.checks.audit.rules.undefined_term.lost_terms import (
    links_to_no_entry,
    uses_of_removed_entries,
)
from univocal.checks.audit.rules.undefined_term.term_uses import Use, term_uses
from univocal.core.findings import Finding, Member, Rule
from univocal.core.wording import counted, listed, quoted
from univocal.decisions.registry import usable_decisions
from univocal.english.lists import lines
from univocal.english.terms import stored_key, term_key
from univocal.project.layout import KB


class _Sign(NamedTuple):
    """What shows a phrase to be a term. It stands also when that one use is accepted."""

    told: str


def _retell(finding: Finding) -> Finding:
    members = sorted(finding.members, key=lambda member: not member.can_block)
    first, *others = (member.place for member in members)
    if isinstance(finding.detail, _Sign):
        return finding._replace(
            message=f"{finding.detail.told} ({counted(len(members), 'use')})",
            locations=(first._replace(label="not in the glossary"), *others),
        )
    terms = [member.name for member in members]
    return finding._replace(
        message=f"{counted(len(terms), 'compound noun')} in requirements with no definition: "
        + listed(map(quoted, terms), 4),
        locations=(first, *others),
        data={"term": terms[0], "terms": terms},
    )


RULE = Rule(
    __name__,
    "critical",
    "a term is used and never defined",
    """It blocks when a spec or properties file treats something as a term and the glossary file
lacks it. The signs are a link to the entry, an entry that this change removed, a thing in bold that
a requirement asks for, or a capitalised phrase of ordinary words that several sentences use and one
is about. The same signs elsewhere are a warning, and so is the subject of a criterion that the
spec's own Glossary section lacks. Emphasis or capitals alone, acronyms, and the compound nouns of
requirements are hints. Terms that any page defines or heads, well-known technical terms and
`audit.known-terms` are left out. After `univocal prefer`, a definition of either term serves both.
A layout that keeps no glossary is not checked.""",
    example={
        "kb/glossary.md": "# Glossary\n\n**Berth**: A place where one ship moors.\n",
        "kb/spec.md": "# Spec\n\nEach ship must hold a **mooring permit**.\n",
    },
    mended={"kb/glossary.md": "# Glossary\n\n**Mooring permit**: Leave to use one berth.\n"},
    retell=_retell,
)

_REPEATED = 3
_CHARACTERS_A_STEP = 4000
_SIGNS = {
    "linked": "links to a glossary entry that is not there",
    "removed": "is still used, but this change removed its glossary entry",
    "emphasised": "is emphasised as a term, but never defined",
    "capitalised": "is capitalised as a term, but never defined",
    "subject": "is the subject of a requirement, but is not in the glossary",
    "acronym": "is never spelled out",
    "compound": "is used as a term, but never defined",
}


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    if (kb.scope.layout != KB and not kb.glossary.pages) or has_unread_glossary(kb):
        return
    leftovers: dict[Page, dict[str, Use]] = {}
    findings: list[Finding] = []
    terms = list(_uses_by_term(kb).items())
    for key, uses in kb.project.progress.through("judging terms", terms):
        if finding := _term_finding(kb, key, uses):
            findings.append(finding)
            continue
        for use in uses:
            if _is_binding(use) and " " in use.text and use.statement.is_binding:
                leftovers.setdefault(use.statement.page, {}).setdefault(key, use)
    # One missing subject is a slip. Several show that this glossary does not list subjects.
    is_habit = sum(finding.evidence == "missing-subject" for finding in findings) > 1
    for finding in findings:
        is_weak = is_habit and finding.evidence == "missing-subject"
        yield finding._replace(evidence="maybe-term") if is_weak else finding
    yield from map(_leftovers_finding, leftovers.values())


def _uses_by_term(kb: KnowledgeBase) -> dict[str, list[Use]]:
    """The uses of each term that nothing defines."""
    renamed = _renamed_terms(kb)
    in_glossary = {*kb.glossary.by_key, *map(term_key, kb.settings.known_terms)}
    defined = in_glossary | set(map(term_key, _names_defined_in_place(kb)))
    for keys in (in_glossary, defined):
        keys.update(*[names for names in renamed if not keys.isdisjoint(names)])
    well_known = {term_key(t) for line in lines("terms", "compounds") for t in line.split(",")}
    uses: dict[str, list[Use]] = {}
    for use in [*links_to_no_entry(kb, in_glossary), *uses_of_removed_entries(kb, defined)]:
        uses.setdefault(term_key(use.text), []).append(use)
    pages = [page for page in kb.current_pages if page.is_normative or kb.scope.layout == KB]
    for page in kb.through("finding terms", pages):
        for use in term_uses(page):
            key = term_key(use.text)
            if key not in well_known and not _is_defined(use, key, defined):
                uses.setdefault(key, []).append(use)
    return uses


def _renamed_terms(kb: KnowledgeBase) -> list[set[str]]:
    """Each preferred term with those that it replaces. One definition serves them all."""
    decisions = usable_decisions(kb.project.tree)
    names: dict[str, set[str]] = {}
    for old in decisions.preferred:
        new = decisions.canonical(old)
        names.setdefault(new, {term_key(new)}).add(term_key(old))
    return list(names.values())


def _names_defined_in_place(kb: KnowledgeBase) -> Iterator[str]:
    yield from (name for definition in kb.definitions for name in definition.names)
    # An HTML anchor marks where a term is explained.
    yield from (name for page in kb.pages for name in page.document.html_ids)
    # A long term is often cut to its last two words.
    names = (name for entry in (*kb.glossary.entries, *kb.definitions) for name in entry.names)
    yield from (" ".join(name.split()[-2:]) for name in names if name.count(" ") == 2)


def _is_defined(use: Use, key: str, defined: set[str]) -> bool:
    if key in defined:
        return True
    # `berth permit number` needs no entry when `berth permit` has one.
    words = use.text.split()
    if all(term_key(word) in defined for word in words):
        return True
    parts = (words[:-1], words[1:]) if len(words) > 2 else ()
    return any(term_key(" ".join(part)) in defined for part in parts)


def _is_binding(use: Use) -> bool:
    return use.statement.page.is_normative


def _term_finding(kb: KnowledgeBase, key: str, uses: list[Use]) -> Finding | None:
    """One finding for all uses of a term, or None if they are too slight for their own."""
    places = {(u.statement.page.path, u.statement.block.number, u.start): u for u in reversed(uses)}
    # In the order of the text, since a waiver for the whole term stands at its first use.
    signs = _signs_of_a_term(list(reversed(places.values())))
    strong = list(filter(_is_binding, signs))
    lead = (
        strong or signs or sorted(uses, key=lambda u: (u.form == "compound", not _is_binding(u)))
    )[0]
    if not signs and not _is_worth_a_hint(kb, lead, list(places.values())):
        return None
    others = [use for _, use in sorted(places.items()) if use.place != lead.place]
    blocking = {use.place for use in strong or filter(_is_binding, uses)} or {
        use.place for use in uses
    }
    return _finding_for(kb, key, lead, [lead, *others], blocking)._replace(
        evidence=_evidence(kb, lead, is_sign=bool(signs)),
        blocks_if_pedantic=any(map(_is_binding, uses)),
    )


def _finding_for(
    kb: KnowledgeBase, key: str, lead: Use, uses: list[Use], blocking: Set[tuple[Statement, int]]
) -> Finding:
    finding = Finding(
        RULE,
        RULE.severity,
        message="",
        recommendation=_advice(kb, lead),
        locations=(),
        subject=stored_key(key),
        members=tuple(
            Member(stored_key(key), use.locate(), can_block=use.place in blocking) for use in uses
        ),
        is_one_fault=True,
        data={"term": lead.text},
        detail=_Sign(f"{quoted(lead.text)} {_SIGNS[lead.form]}"),
        title=f"Undefined term {quoted(lead.text)}",
        caused_by=frozenset(_glossaries_that_had(kb, lead)),
    )
    return _retell(finding)


def _glossaries_that_had(kb: KnowledgeBase, lead: Use) -> Iterator[str]:
    if lead.form in ("linked", "removed"):
        yield from (page.path for page in kb.glossary.pages)
        yield from kb.changed_glossaries


def _signs_of_a_term(uses: list[Use]) -> list[Use]:
    """The uses which show that the author means it as a term."""
    clear = [use for use in uses if use.clear and not use.statement.claims_nothing]
    capitalised = [use for use in uses if use.form == "capitalised" and " " in use.text]
    recurs = len({use.statement for use in capitalised}) > 1 and any(
        use.is_subject for use in capitalised
    )
    return [use for use in uses if use.form == "linked"] + [
        use
        for use in clear
        if use.form in ("removed", "subject")
        or (use.form == "emphasised" and use.statement.is_binding)
        or (recurs and use.form == "capitalised")
    ]


def _evidence(kb: KnowledgeBase, lead: Use, *, is_sign: bool) -> str:
    if not is_sign or not kb.glossary.pages:
        return "maybe-term"
    if lead.form == "subject":
        # The underscore is the author's own sign that a name is a glossary term.
        return "missing-subject" if "_" in lead.text else "maybe-term"
    if not _is_binding(lead) or not any("glossary" in page.roles for page in kb.glossary.pages):
        return "likely-term"
    return "lost-entry" if lead.form in ("linked", "removed") else "used-as-term"


def _is_worth_a_hint(kb: KnowledgeBase, lead: Use, uses: list[Use]) -> bool:
    capitals = sum(use.form == "capitalised" for use in uses)
    in_requirement = any(use.statement.is_binding for use in uses)
    if lead.form == "compound":
        return len(uses) >= _repeated(kb) and in_requirement and bool(kb.glossary.pages)
    if lead.form == "capitalised":
        return capitals >= 2 or (" " in lead.text and (in_requirement or lead.clear))
    if lead.form == "emphasised":
        return lead.clear and not lead.statement.claims_nothing
    return lead.form != "acronym" or len(uses) >= 2 or in_requirement


def _repeated(kb: KnowledgeBase) -> int:
    """How many uses make a phrase a term. In a long text, many recur by chance."""
    return max(_REPEATED, (kb.size // _CHARACTERS_A_STEP).bit_length())


def _advice(kb: KnowledgeBase, use: Use) -> str:
    if not kb.glossary.pages:
        return "Define it where it is first used."
    advice = f"Define it in {kb.glossary.pages[0].path}"
    nearest = kb.glossary.nearest.to(use.text)
    return f"{advice}, or use the nearest term, {quoted(nearest)}." if nearest else f"{advice}."


def _leftovers_finding(uses: dict[str, Use]) -> Finding:
    ordered = sorted(uses.items(), key=lambda item: (item[1].statement.block.number, item[1].start))
    finding = Finding(
        RULE,
        RULE.severity,
        message="",
        recommendation="Define those that mean something special here.",
        locations=(),
        subject="",
        members=tuple(Member(stored_key(key), use.locate(), use.text) for key, use in ordered),
        title="Compound nouns with no definition",
        evidence="maybe-term",
        blocks_if_pedantic=True,
    )
    return _retell(finding)
