"""The drift check."""

from collections.abc import Iterator, Sequence

from univocal.checks.drift.judging.rank import limit
from univocal.checks.drift.reading import Corpus
from univocal.checks.drift.rules.vocabulary_drift import Evidence
from univocal.checks.rules import run_rules
from univocal.core.catalogue import CHECKS, STALE_REFERENCE
from univocal.core.errors import CheckError
from univocal.core.findings import CheckResult, Finding, Notice
from univocal.core.wording import counted
from univocal.decisions.registry import RegistryError, read_registry
from univocal.facts.stale import Changes
from univocal.project.project import Project


def run(project: Project) -> CheckResult:
    options = project.options
    paths = [path for path in project.markdown if _is_within(path, options.bounds)]
    if not paths:
        return CheckResult("skipped", message="no Markdown files to check")
    try:
        decisions = read_registry(project.tree).decisions
    except RegistryError as error:
        raise CheckError(str(error)) from error
    corpus = Corpus(project, paths, decisions)
    # Advice on words is shown for the named Markdown, and a commit of code has none.
    has_words = not options.hook or project.is_wanted(paths)
    files = len(corpus.documents if has_words else paths)
    rules = CHECKS["drift"].rules if has_words else (STALE_REFERENCE,)
    findings, crashes = run_rules(rules, corpus)
    return CheckResult(
        "ran",
        tuple(sorted(findings, key=lambda finding: finding.rule.is_ranked)),
        summary={"files": files},
        detail=options,
        crashes=tuple(crashes),
        notices=(
            *corpus.settled.notices,
            *(() if options.hook else (*_left_out(corpus), *_unread_past(corpus))),
        ),
        limit=None if options.show_all else _limit,
    )


def _left_out(corpus: Corpus) -> Iterator[Notice]:
    """One line for all the copies, so that silence about them is not taken for a pass."""
    copies = {p: copy for p, copy in corpus.copies.items() if corpus.project.is_wanted([p])}
    if copies:
        kinds = ", ".join(sorted({copy.kind for copy in copies.values()}))
        others = f" and {counted(len(copies) - 1, 'other file')}" if len(copies) > 1 else ""
        yield Notice(min(copies), 1, f"drift takes no terms from this file{others} ({kinds})")


def _unread_past(corpus: Corpus) -> Iterator[Notice]:
    project = corpus.project
    page = next((path for path in corpus.paths if project.is_wanted([path])), None)
    if page and not project.options.since and (why := project.shared(Changes).unread_because):
        yield Notice(page, 1, f"not checked: what recent commits left behind; {why}")


def _is_within(path: str, bounds: tuple[str, ...]) -> bool:
    return not bounds or any(path.startswith(b) if b.endswith("/") else path == b for b in bounds)


def _limit(shown: Sequence[Finding]) -> int:
    """The cap is on candidates. The other findings come first, and all stay."""
    candidates = [finding.detail for finding in shown if isinstance(finding.detail, Evidence)]
    confident = sum(candidate.confidence != "low" for candidate in candidates)
    low = sum(not candidate.is_guess for candidate in candidates) - confident
    return len(shown) - len(candidates) + limit(confident, low)
