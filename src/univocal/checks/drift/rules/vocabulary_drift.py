"""The rule `vocabulary-drift`: a candidate, told as a finding with its evidence."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, islice

from univocal.checks.drift.candidate import Candidate, Term
from univocal.checks.drift.check import Corpus
from univocal.checks.drift.finders import case, compounds, neighbours, renamed, spelling
from univocal.checks.drift.focus import Focus
from univocal.checks.drift.judge import concept, judge
from univocal.checks.drift.uses import Use
from univocal.core.findings import Finding, Location, Member, Rule
from univocal.core.wording import counted, listed, quoted
from univocal.english.varieties import in_variety
from univocal.english.words import lemma
from univocal.project.project import Project

_EVIDENCE_A_TERM = 3
_QUOTED_WORDS = 11
_MOST_QUOTED_A_SIDE = 160
_VERBS = {"high": "are", "medium": "look like", "low": "may be"}
_PAIRS_IN_TERMS = 2
"""The JSON's `terms` holds five at most."""
_WORDS_IN_MESSAGE = 4


class Evidence:
    """What is known of a candidate. Wherever there are several terms, the suggested one is last."""

    def __init__(self, candidate: Candidate, project: Project, uses: dict[Location, Use]) -> None:
        self._project, self._uses = project, uses
        self.suggested_at = [place for place in uses if place.label == candidate.suggested.name]
        self.kind, self.only_before_nouns = candidate.kind, candidate.only_before_nouns
        self.disposition, self.confidence = candidate.disposition, candidate.confidence
        self.uses_by_file = {t.name: Counter(use.path for use in t.uses) for t in candidate.terms}
        self.terms = list(self.uses_by_file)
        self.counts = {term.name: term.votes for term in candidate.terms}
        self.identity = _identity(candidate)
        """A sentence on what the terms are to each other."""

    def quote(self, place: Location) -> str:
        """A use among the words around it, as a reader sees them."""
        use, document = self._uses[place], self._project.document(place.path)
        assert document
        text, start, end = document.blocks[use.block].text, use.column, use.column + len(use.text)
        # The first and last piece touch the use: they are empty, or punctuation.
        left = text[max(start - _MOST_QUOTED_A_SIDE, 0) : start].split(" ")
        right = text[end : end + _MOST_QUOTED_A_SIDE].split(" ")
        room = _QUOTED_WORDS - len(use.text.split(" "))
        on_left = min(len(left) - 1, max(room // 2, room - len(right) + 1))
        return " ".join(left[-on_left - 1 :]) + use.text + " ".join(right[: room - on_left + 1])


def _retell(finding: Finding) -> Finding:
    """It shows the first few uses of each term."""
    assert isinstance(finding.detail, Evidence)
    by_term = groupby((member.place for member in finding.members), lambda place: place.label)
    strays = (place for _, places in by_term for place in islice(places, _EVIDENCE_A_TERM))
    return finding._replace(locations=(*strays, *finding.detail.suggested_at))


RULE = Rule(
    __name__,
    severity="advisory",
    summary="one concept is written in several ways",
    explanation=(
        "A reader who meets two names looks for two things, and a search for one misses the other. "
        "The rule finds terms that differ in case, hyphens or spelling, words with the same "
        "neighbours, and renames that a commit left unfinished. Choose one term and use it "
        "everywhere. Drift never fails a run."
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


def check(corpus: Corpus) -> Iterator[Finding]:
    project, index, settled = corpus.project, corpus.index, corpus.settled
    focus = Focus(project, index)
    finders = (case.find, compounds.find, spelling.find, spelling.find_clipped, neighbours.find)
    found = chain(
        *(find(index, focus) for find in finders),
        spelling.find_mixture(index, focus, settled.covers_spelling),
        renamed.find(index, focus, project),
    )
    for candidate in judge(found, project, settled):
        if project.is_wanted(candidate.paths) and _is_news(candidate, focus):
            yield _finding(candidate, project, focus)


def _is_news(candidate: Candidate, focus: Focus) -> bool:
    """A hook speaks at a slip or a rename, and not on every later commit."""
    if not focus.is_change:
        return True
    uses = [use for term in candidate.others for use in term.uses]
    if rename := candidate.rename:
        takes_part = not focus.removed.isdisjoint(use.text.lower() for use in uses)
        if not rename.commit.id or (takes_part and focus.holds(candidate.suggested.name)):
            return True
    return not candidate.doubt and any(map(focus.adds, uses))


def _finding(candidate: Candidate, project: Project, focus: Focus) -> Finding:
    suggested, terms = candidate.suggested, candidate.terms
    by_term = [(term, _most_telling_first(term, candidate, focus)) for term in candidate.others]
    strays = [
        (use, Member(_about(use, term, candidate), _locate(use, project, term.name)))
        for term, uses in sorted(by_term, key=lambda own: _distance(own[1][0], focus))
        for at, use in enumerate(uses)
        # Locating a use opens its file, and those in other files are only evidence.
        if at < _EVIDENCE_A_TERM or project.is_wanted([use.path])
    ]
    models = {
        _locate(use, project, suggested.name): use
        for use in _most_telling_first(suggested, candidate, focus)[:_EVIDENCE_A_TERM]
    }
    evidence = Evidence(candidate, project, {member.place: use for use, member in strays} | models)
    with_counts = listed(f"{quoted(term.name)} ({term.votes})" for term in terms)
    choice, others = quoted(suggested.name), listed(quoted(term.name) for term in candidate.others)
    message = f"{with_counts} {_VERBS[candidate.confidence]} one term; prefer {choice}"
    finding = RULE.finding(
        _unfinished(candidate) if candidate.rename else message,
        f"Write {choice} for {others}, or say in the text how they differ.",
        places=(),
        subject=concept(candidate),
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
        shown_for=candidate.paths,
    )
    return _retell(_with_words(finding, candidate))


def _with_words(finding: Finding, candidate: Candidate) -> Finding:
    """Where the two terms are varieties of English, readers and programs want the words."""
    if (ours := candidate.variety) is None:
        return finding
    from univocal.decisions.commands import spelling_command

    strays, models = (spelling.by_word(term.uses) for term in candidate.terms)
    # A word that is written both ways is the best evidence.
    keys = sorted(strays, key=lambda key: (key not in models, -strays[key].votes, key))
    names = {key: strays[key].name.lower() for key in keys}
    counts = {}
    for key in reversed(keys[:_PAIRS_IN_TERMS]):
        counts[names[key]] = strays[key].votes
        counts[in_variety(names[key], ours)] = models[key].votes if key in models else 0
    examples = listed((f"{quoted(names[k])} ({strays[k].votes})" for k in keys), _WORDS_IN_MESSAGE)
    theirs, mine = (f"{term.name} ({counted(term.votes, 'use')})" for term in candidate.terms)
    return finding._replace(
        message=f"{theirs} is mixed with {mine}: {examples}; prefer {candidate.suggested.name}",
        recommendation=f"Run '{spelling_command(ours)}', which settles every such word.",
        data={
            **finding.data,
            "terms": list(counts),
            "counts": counts,
            "suggested_canonical": list(counts)[-1],
            "variety": ours,
            "words": {name: in_variety(name, ours) for name in names.values()},
        },
    )


def _about(use: Use, term: Term, candidate: Candidate) -> str:
    """A key that a new inflection does not move. A baseline accepts only the words that it saw."""
    name = use.text if candidate.variety else term.name
    return name if candidate.kind == "case" else lemma(name.lower())


def _unfinished(candidate: Candidate, subject: str = "") -> str:
    rename, (old, new) = candidate.rename, candidate.terms
    assert rename
    who = "this commit replaces"
    if commit := rename.commit.id:
        who = f"commit {commit[:7]}{f' ({quoted(subject, 72)})' if subject else ''} replaced"
    times = counted(rename.times, "time")
    elsewhere = len(rename.edits) - rename.times
    times += f" (other commits {elsewhere} more)" if elsewhere else ""
    remain = counted(len(old.uses), "use remains", "uses remain")
    remain += f" in {counted(len(old.paths), 'file')}"
    remain += f", but {candidate.doubt}" if candidate.doubt else ""
    return f"{who} {quoted(old.name)} with {quoted(new.name)} {times}; {remain}"


def _identity(candidate: Candidate) -> str:
    if candidate.rename:
        sentence = _unfinished(candidate, candidate.rename.commit.subject)
        return f"{sentence[0].upper()}{sentence[1:]}."
    terms = listed(quoted(term.name) for term in candidate.terms)
    if candidate.doubt:
        return f"{terms} may be {candidate.relation}, but {candidate.doubt}."
    return f"{terms} are {candidate.relation}."


def _distance(use: Use, focus: Focus) -> tuple[bool, bool]:
    return not focus.adds(use), use.path not in (focus.named or ())


def _most_telling_first(term: Term, candidate: Candidate, focus: Focus) -> list[Use]:
    """What the run is about first, and each from another file. A rename's leftovers are ranked."""
    firsts = {} if candidate.rename else {use.path: use for use in reversed(term.uses)}
    return sorted(term.uses, key=lambda u: (_distance(u, focus), firsts.get(u.path) is not u))


def _locate(use: Use, project: Project, label: str) -> Location:
    document = project.document(use.path)
    assert document
    block = document.blocks[use.block]
    return document.locate(block, use.column, use.column + len(use.text), label)
