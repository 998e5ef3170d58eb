"""The rule `vocabulary-drift`: a candidate, told as a finding with its evidence."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, islice
from typing import NamedTuple

from univocal.checks.drift.corpus.focus import Focus
from univocal.checks.drift.corpus.inventory import Inventory, voters
from univocal.checks.drift.corpus.totals import KeptTotals
from univocal.checks.drift.corpus.uses import FileWords, Use
from univocal.checks.drift.finders import FINDERS, variety
from univocal.checks.drift.judging.added import Additions, is_about_a_change
from univocal.checks.drift.judging.candidate import (
    Candidate,
    Confidence,
    Disposition,
    Kind,
    Rename,
    Term,
)
from univocal.checks.drift.judging.judge import judge
from univocal.checks.drift.judging.leads import follow
from univocal.checks.drift.judging.merge import merge, with_renames
from univocal.checks.drift.judging.rank import rank_key
from univocal.checks.drift.judging.worth import weighed
from univocal.checks.drift.mixed_spelling import with_words
from univocal.checks.drift.reading import Corpus
from univocal.checks.drift.renames.find import find_renames
from univocal.checks.drift.renames.history import recent_commits
from univocal.core.findings import Finding, Location, Member, Rule
from univocal.core.wording import counted, listed, quoted
from univocal.english.words import lemma
from univocal.markdown.model import Document


class Evidence(NamedTuple):
    """What is known of a candidate. Wherever there are several terms, the suggested one is last."""

    kind: Kind
    disposition: Disposition
    confidence: Confidence
    uses_by_file: dict[str, dict[str, int]]
    """For each term."""
    counts: dict[str, int]
    """For each term. Text that is repeated word for word counts once."""
    is_guess: bool
    identity: str
    """A sentence on what the terms are to each other."""
    only_before_nouns: bool
    suggested_at: tuple[Location, ...]
    quotes: dict[Location, str]
    """Each use that may be shown, among the words around it."""

    @property
    def terms(self) -> list[str]:
        return list(self.uses_by_file)


def _retell(finding: Finding) -> Finding:
    """It shows the first few uses of each term."""
    assert isinstance(finding.detail, Evidence)
    by_term = groupby((member.place for member in finding.members), lambda place: place.label)
    strays = (place for _, places in by_term for place in islice(places, EVIDENCE_A_TERM))
    return finding._replace(locations=(*strays, *finding.detail.suggested_at))


RULE = Rule(
    __name__,
    severity="advisory",
    summary="one concept is written in several ways",
    explanation=(
        "A reader who meets two names looks for two things, and a search for one name misses the "
        "other. The rule finds UK and US spellings, repeated typos, closed, hyphenated and open "
        "compounds, names and acronyms in several cases, and clipped forms; phrase variants, "
        "synonyms that the project uses alike, and aliases that it declares; and renames that a "
        "commit left unfinished. Each term needs two uses in prose, but one is enough for a "
        "rename's leftover, or for another form of a term that has four. "
        "The suggested term is a rename's new term, else the glossary's, else the one known to be "
        "right, else the most used. Choose one term and use it everywhere. Drift never fails a run."
    ),
    example={
        "plan.md": "Each subagent takes one task. A subagent reports when it is done.\n",
        "run.md": "Start a sub-agent for the task, and wait until the sub-agent stops.\n",
    },
    mended={"run.md": "Start a subagent for the task, and wait until the subagent stops.\n"},
    retell=_retell,
    is_ranked=True,
    brief_help="'univocal drift --format report' shows the evidence.",
)


EVIDENCE_A_TERM = 3
_QUOTED_WORDS = 11
_QUOTE_REACH = 160
_VERBS = {"high": "are", "medium": "look like", "low": "may be"}


def check(corpus: Corpus) -> Iterator[Finding]:
    project, named = corpus.project, corpus.project.options.named
    files = voters(file for file in corpus.files if file.path not in corpus.copies)
    is_narrow = named is not None and not named.issuperset(file.path for file in files)
    inventory = Inventory(files, KeptTotals(project, files) if is_narrow else None)
    additions = Additions(project, files) if is_about_a_change(project) else None
    renames = list(find_renames(inventory, recent_commits(project)))
    if named is not None and is_narrow:
        inventory.focus = _focus([f for f in files if f.path in named], additions, renames)
    leads = [lead for find in FINDERS for lead in find(inventory)]
    mixture = variety.find(inventory, corpus)
    judged = merge(filter(None, map(judge, [*follow(leads, inventory), *mixture.one_word])))
    unsettled = filter(None, map(corpus.settled.without_settled, with_renames(judged, renames)))
    found = (*unsettled, *mixture.varieties)
    candidates = (
        weighed(c, inventory, corpus.documents, named or frozenset(), corpus.guests) for c in found
    )
    for candidate in sorted(candidates, key=rank_key):
        others = [_with_repeats(term, inventory) for term in candidate.others]
        if named is not None and named.isdisjoint(_concerned_files(candidate, others)):
            continue
        added = _added(candidate, others, additions) if additions else set()
        if added is not None:
            yield _finding(candidate, others, added, corpus.documents, named or frozenset())


def _focus(named: list[FileWords], additions: Additions | None, renames: list[Candidate]) -> Focus:
    """A candidate is shown only for a use in these texts, or for a rename."""
    texts = additions.new_text() if additions else [f"{f.path}\n{f.prose}" for f in named]
    renamed = (use.text for rename in renames for term in rename.cluster.terms for use in term.uses)
    return Focus([*texts, *sorted(set(renamed))])


def _with_repeats(term: Term, inventory: Inventory) -> Term:
    """Repeated text has one vote, but each repeat needs mending."""
    return term._replace(uses=Term.of(inventory.with_repeats(term.uses)).uses)


def _added(candidate: Candidate, others: list[Term], additions: Additions) -> set[Use] | None:
    """The uses to mend that a change adds; None if it gives no cause to speak."""
    rename, by_case = candidate.cluster.rename, candidate.cluster.kind == "case"
    if rename and (not rename.commit or additions.replaces(others[0], candidate.suggested)):
        return set()  # The change is part of the rename.
    if candidate.confidence == "low":
        return None
    return {use for term in others for use in additions.new_uses(term, by_case=by_case)} or None


def _concerned_files(candidate: Candidate, others: list[Term]) -> frozenset[str]:
    rename = candidate.cluster.rename
    paths = (path for term in others for path in term.paths)
    return frozenset(paths).union(rename.paths if rename else ())


def _finding(
    candidate: Candidate,
    others: list[Term],
    added: set[Use],
    documents: Mapping[str, Document],
    named: frozenset[str],
) -> Finding:
    cluster, suggested, rename = candidate.cluster, candidate.suggested, candidate.cluster.rename
    terms = [*others, suggested]
    counts = {term.name: len(term.uses) for term in (*candidate.others, suggested)}
    strays = [
        (use, Member(_about(term, cluster.kind), _locate(use, documents, term.name)))
        for term in sorted(
            others, key=lambda t: (added.isdisjoint(t.uses), named.isdisjoint(t.paths))
        )
        for use in sorted(_most_telling_first(term, rename, named), key=lambda u: u not in added)
    ]
    models = {
        _locate(use, documents, suggested.name): use
        for use in _most_telling_first(suggested, None, named)[:EVIDENCE_A_TERM]
    }
    uses = {member.place: use for use, member in strays} | models
    evidence = Evidence(
        cluster.kind,
        candidate.disposition,
        candidate.confidence,
        uses_by_file={term.name: dict(Counter(u.file.path for u in term.uses)) for term in terms},
        counts=counts,
        is_guess=cluster.is_guess,
        identity=_identity(candidate, terms),
        only_before_nouns=cluster.kind == "compound" and cluster.everyday,
        suggested_at=tuple(models),
        quotes={place: _quote(use, documents) for place, use in uses.items()},
    )
    with_counts = listed(f"{quoted(term.name)} ({counts[term.name]})" for term in terms)
    verb, choice = _VERBS[candidate.confidence], quoted(suggested.name)
    message = f"{with_counts} {verb} one term; prefer {choice}"
    if rename:
        message = _unfinished(rename, suggested)
        message += f", but {cluster.doubt}" if cluster.doubt else ""
    finding = Finding(
        rule=RULE,
        severity="advisory",
        message=message,
        recommendation=(
            f"Write {choice} for {listed(quoted(term.name) for term in others)}, "
            "or say in the text how they differ."
        ),
        locations=(),
        subject=_concept(terms),
        members=tuple(member for _, member in strays),
        data={
            "terms": evidence.terms,
            "counts": evidence.counts,
            "suggested_canonical": suggested.name,
            "disposition": evidence.disposition,
            "confidence": evidence.confidence,
            "kind": evidence.kind,
        },
        detail=evidence,
        shown_for=_concerned_files(candidate, others),
    )
    return _retell(with_words(finding, candidate))


def _about(term: Term, kind: str) -> str:
    """A key that a newly used inflection does not move."""
    return term.name if kind == "case" else lemma(term.name.lower())


def _unfinished(rename: Rename, new: Term) -> str:
    who = f"commit {rename.commit[:7]} replaced" if rename.commit else "this commit replaces"
    times = counted(rename.times, "time")
    times += f" (other commits {rename.elsewhere} more)" if rename.elsewhere else ""
    uses, files = len(rename.leftovers), len({use.file.path for use in rename.leftovers})
    remain = f"{counted(uses, 'use remains', 'uses remain')} in {counted(files, 'file')}"
    remain += f", and {rename.dated} more in dated pages" if rename.dated else ""
    return f"{who} {quoted(rename.old)} with {quoted(new.name)} {times}; {remain}"


def _concept(terms: list[Term]) -> str:
    """A key that no change of counts, case, hyphens or inflections moves."""
    return min(lemma(term.name.lower().replace(" ", "-")).replace("-", "") for term in terms)


def _identity(candidate: Candidate, terms: list[Term]) -> str:
    cluster = candidate.cluster
    verb = "may be" if cluster.doubt else "are"
    sentence = f"{listed(quoted(term.name) for term in terms)} {verb} {cluster.relation}"
    if cluster.rename:
        sentence = _unfinished(cluster.rename, candidate.suggested)
        sentence = sentence[0].upper() + sentence[1:]
        if cluster.rename.subject:
            sentence = sentence.replace(
                " replaced", f" ({quoted(cluster.rename.subject, 72)}) replaced", 1
            )
    if cluster.doubt:
        return f"{sentence}, but {cluster.doubt}."
    if candidate.shared_neighbours and len(terms) == 2:
        sentence += f", and both stand near {listed(map(quoted, candidate.shared_neighbours[:3]))}"
    return f"{sentence}."


def _most_telling_first(term: Term, rename: Rename | None, named: frozenset[str]) -> list[Use]:
    """Uses in the named files first, dated pages last, and within that, each from another file."""
    if rename and term.name == rename.old:
        return list(rename.leftovers)
    firsts = {use.file.path: use for use in reversed(term.uses)}
    return sorted(
        term.uses,
        key=lambda use: (
            use.file.path not in named,
            use.file.is_journal,
            firsts[use.file.path] is not use,
        ),
    )


def _locate(use: Use, documents: Mapping[str, Document], label: str = "") -> Location:
    if use.start == use.end:
        return Location(use.file.path, label=label)
    document = documents[use.file.path]
    start = use.start - use.file.starts[use.block]
    return document.locate(document.block(use.block), start, start + len(use.text), label)


def _quote(use: Use, documents: Mapping[str, Document]) -> str:
    """The use among the words around it, as a reader sees them."""
    document = documents[use.file.path]
    if use.role == "filename":
        return document.path
    text, start = document.block(use.block).text, use.start - use.file.starts[use.block]
    end = start + len(use.text)
    # The first and last piece touch the use: they are empty, or punctuation.
    left = text[max(start - _QUOTE_REACH, 0) : start].split(" ")
    right = text[end : end + _QUOTE_REACH].split(" ")
    room = _QUOTED_WORDS - len(use.text.split(" "))
    on_left = min(len(left) - 1, max(room // 2, room - len(right) + 1))
    return " ".join(left[-on_left - 1 :]) + use.text + " ".join(right[: room - on_left + 1])
