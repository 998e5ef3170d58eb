"""The rule `vocabulary-drift`: a candidate, told as a finding with its evidence."""

from collections.abc import Iterator, Mapping
from functools import partial

from univocal.checks.drift.corpus.uses import Use
from univocal.checks.drift.judging.candidate import Candidate, Rename, Term
from univocal.core.deferred import Deferred
from univocal.core.findings import Finding, Group, Location, Member, Rule
from univocal.core.wording import counted, listed, quoted
from univocal.documents.model import Document
from univocal.language.words import lemma

RULE = Rule(
    id="vocabulary-drift",
    check="drift",
    severity="advisory",
    summary="one concept is written in several ways",
    explanation=(
        "A reader who meets two names looks for two things, and a search for one name misses the "
        "other. The rule finds UK and US spellings, repeated typos, closed, hyphenated and open "
        "compounds, names and acronyms in several cases, and clipped forms; phrase variants, "
        "synonyms that the project uses alike, and aliases that it declares; and renames that a "
        "commit left unfinished. But for a rename's leftovers, each term needs two uses in prose. "
        "The suggested term is a rename's new term, else the glossary's, else the one known to be "
        "right, else the most used. Choose one term and use it everywhere. Drift never fails a run."
    ),
    example={
        "plan.md": "Each subagent takes one task. A subagent reports when it is done.\n",
        "run.md": "Start a sub-agent for the task, and wait until the sub-agent stops.\n",
    },
    mended={"run.md": "Start a subagent for the task, and wait until the subagent stops.\n"},
)

TermUse = tuple[Term, Use]

EVIDENCE_A_TERM = 3
_QUOTED_WORDS = 11
_QUOTE_REACH = 160
_VERBS = {"high": "are", "medium": "look like", "low": "may be"}


def finding(
    candidate: Candidate,
    documents: Mapping[str, Document],
    named: frozenset[str] | None,
    strays: list[TermUse] | None = None,
) -> Finding:
    """`strays` are the uses to change; by default, those of every term but the suggested one."""
    cluster, suggested, rename = candidate.cluster, candidate.suggested, candidate.cluster.rename
    others = [term for term in cluster.terms if term is not suggested]
    terms = [*others, suggested]
    left = strays or [(term, use) for term in others for use in _in_order(term, rename)]
    # Most candidates fall to the cap, and their evidence is never looked at.
    evidence = partial(_all_evidence, candidate, left, named)
    keys = {term.name: _about(term, cluster.kind) for term in others}

    def member(stray: TermUse) -> Member:
        term, use = stray
        return Member(keys[term.name], use.file.path, partial(_locate, use, documents))

    with_counts = listed(f"{quoted(term.name)} ({len(term.uses)})" for term in terms)
    verb, choice = _VERBS[candidate.confidence], quoted(suggested.name)
    message = f"{with_counts} {verb} one term; prefer {choice}"
    if rename:
        message = _unfinished(rename, suggested)
        message += f", but {cluster.doubt}" if cluster.doubt else ""
    return Finding(
        rule=RULE,
        severity="advisory",
        message=message,
        recommendation=(
            f"Write {choice} for {listed(quoted(term.name) for term in others)}, "
            "or say in the text how they differ."
        ),
        locations=Deferred(evidence, lambda shown: _locate(shown[1], documents, shown[0].name)),
        subject=_concept(terms),
        group=Group(
            Deferred(lambda: left, member),
            lambda kept: finding(candidate, documents, named, [left[n] for n in kept]),
        ),
        data={
            "terms": [term.name for term in terms],
            "counts": {term.name: len(term.uses) for term in terms},
            "suggested_canonical": suggested.name,
            "disposition": candidate.disposition,
            "confidence": candidate.confidence,
            "kind": cluster.kind,
        },
        detail={
            "identity": _identity(candidate, terms),
            "only_before_nouns": cluster.kind == "compound" and cluster.everyday,
            "uses_by_file": {term.name: _uses_by_file(term) for term in terms},
            "quotes": Deferred(evidence, lambda shown: _quote(shown[1], documents)),
        },
        shown_for=frozenset(use.file.path for _, use in left)
        | (rename.paths if rename else frozenset()),
    )


def _in_order(term: Term, rename: Rename | None) -> tuple[Use, ...]:
    return rename.leftovers if rename and term.name == rename.old else term.uses


def _about(term: Term, kind: str) -> str:
    """A key that a newly used inflection does not move."""
    return term.name if kind == "case" else lemma(term.name.lower())


def _unfinished(rename: Rename, new: Term) -> str:
    who = f"commit {rename.commit[:7]} replaced" if rename.commit else "this commit replaces"
    times = counted(rename.times, "time")
    times += f" (other commits {rename.elsewhere} more)" if rename.elsewhere else ""
    uses, files = len(rename.leftovers), len({use.file.path for use in rename.leftovers})
    remain = f"{counted(uses, 'use remains', 'uses remain')} in {counted(files, 'file')}"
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


def _uses_by_file(term: Term) -> dict[str, int]:
    counts = dict.fromkeys(term.paths, 0)
    for use in term.uses:
        counts[use.file.path] += 1
    return counts


def _all_evidence(
    candidate: Candidate, strays: list[TermUse], named: frozenset[str] | None
) -> Iterator[TermUse]:
    to_fix = [
        term._replace(uses=tuple(use for own, use in strays if own is term))
        for term in candidate.cluster.terms
    ]
    to_fix.sort(key=lambda term: named is not None and named.isdisjoint(term.paths))
    for term in (*to_fix, candidate.suggested):
        for use in _evidence(term, candidate.cluster.rename, named or frozenset()):
            yield term, use


def _evidence(term: Term, rename: Rename | None, named: frozenset[str]) -> list[Use]:
    """Uses in the named files first, and within that, each from another file."""
    if rename and term.name == rename.old:
        return list(term.uses[:EVIDENCE_A_TERM])
    firsts = {use.file.path: use for use in reversed(term.uses)}
    return sorted(
        term.uses, key=lambda use: (use.file.path not in named, firsts[use.file.path] is not use)
    )[:EVIDENCE_A_TERM]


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
