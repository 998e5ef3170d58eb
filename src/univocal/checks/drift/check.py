"""The drift check."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from univocal.checks.drift.index import FOREIGN, RECORD, Index
from univocal.checks.drift.settled import Settled
from univocal.checks.rules import run_rules
from univocal.core.catalogue import CHECKS, STALE_REFERENCE
from univocal.core.errors import CheckError
from univocal.core.findings import CheckResult, Finding, Notice
from univocal.core.wording import counted
from univocal.decisions.registry import RegistryError, read_registry
from univocal.facts.stale import Changes
from univocal.project.project import Project

_MOST_SHOWN = 20
_SHORT_LIST = 5


class Corpus:
    """What the rules are given: the files, their words, and what the project has decided."""

    def __init__(self, project: Project, paths: list[str]) -> None:
        self.project, self.paths = project, paths
        try:
            self.decisions = read_registry(project.tree).decisions
        except RegistryError as error:
            raise CheckError(str(error)) from error

    @cached_property
    def index(self) -> Index:
        return Index(self.project, self.paths)

    @cached_property
    def settled(self) -> Settled:
        return Settled(self.project, self.decisions)


def run(project: Project) -> CheckResult:
    options = project.options
    folders = tuple(bound for bound in options.bounds if bound.endswith("/")) or ""
    paths = [p for p in project.markdown if p.startswith(folders) or p in options.bounds]
    if not paths:
        return CheckResult("skipped", message="no Markdown files to check")
    corpus = Corpus(project, paths)
    # Advice on words is shown for the named Markdown, and a commit of code has none.
    has_words = not options.hook or project.is_wanted(paths)
    if has_words:  # The index may not read them, but what is odd in them must be told.
        project.documents([path for path in paths if project.is_wanted([path])])
    rules = CHECKS["drift"].rules if has_words else (STALE_REFERENCE,)
    findings, crashes = run_rules(rules, corpus)
    return CheckResult(
        "ran",
        tuple(sorted(findings, key=lambda finding: finding.rule.is_ranked)),
        summary={"files": len(set(paths).difference(project.unreadable))},
        detail=options,
        crashes=tuple(crashes),
        notices=(
            *(corpus.settled.notices if has_words else ()),
            *(() if options.hook else (*_left_out(corpus), *_unread_past(corpus))),
        ),
        limit=None if options.show_all else _limit,
    )


def _left_out(corpus: Corpus) -> Iterator[Notice]:
    """One line for all the copies, so that silence about them is not taken for a pass."""
    copies = {
        path: why
        for path, why in corpus.index.left_out.items()
        if why not in (RECORD, FOREIGN) and corpus.project.is_wanted([path])
    }
    if copies:
        kinds = ", ".join(sorted(set(copies.values())))
        others = f" and {counted(len(copies) - 1, 'other file')}" if len(copies) > 1 else ""
        yield Notice(min(copies), 1, f"drift takes no terms from this file{others} ({kinds})")


def _unread_past(corpus: Corpus) -> Iterator[Notice]:
    project = corpus.project
    page = next((path for path in corpus.paths if project.is_wanted([path])), None)
    if page and not project.options.since and (why := project.shared(Changes).unread_because):
        yield Notice(page, 1, f"not checked: what recent commits left behind; {why}")


def _limit(shown: Sequence[Finding]) -> int:
    """The cap is on candidates, which come last. Doubtful ones only fill up a short list."""
    levels = [finding.data["confidence"] for finding in shown if finding.rule.is_ranked]
    kept = max(len(levels) - levels.count("low"), min(len(levels), _SHORT_LIST))
    return len(shown) - len(levels) + min(kept, _MOST_SHOWN)
