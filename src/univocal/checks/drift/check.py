"""The drift check: inventory, clusters, judgement and rank."""

from collections.abc import Sequence

from univocal.checks.drift.corpus.inventory import Inventory, file_stem
from univocal.checks.drift.corpus.tally import Tally, tally
from univocal.checks.drift.corpus.uses import FileWords
from univocal.checks.drift.finders import FINDERS
from univocal.checks.drift.judging.candidate import Candidate
from univocal.checks.drift.judging.judge import judge
from univocal.checks.drift.judging.leads import follow
from univocal.checks.drift.judging.merge import merge, with_renames
from univocal.checks.drift.judging.rank import limit, rank_key
from univocal.checks.drift.judging.settled import Settled
from univocal.checks.drift.renames.find import find_renames
from univocal.checks.drift.renames.history import recent_commits
from univocal.checks.drift.rules import deprecated_term, vocabulary_drift
from univocal.core.errors import CheckError
from univocal.core.findings import CheckResult, Finding, Rule
from univocal.documents.model import Document
from univocal.language.lists import word_set
from univocal.project.decisions.model import Decisions
from univocal.project.decisions.registry import RegistryError, read_registry
from univocal.project.project import Project
from univocal.repo.globs import matches

RULES: tuple[Rule, ...] = (vocabulary_drift.RULE, deprecated_term.RULE)


def run(project: Project) -> CheckResult:
    options = project.options
    paths = [path for path in project.markdown if _is_within(path, options.bounds)]
    if not paths:
        return CheckResult("skipped", message="no Markdown files to check")
    decisions = _decisions(project)
    documents = {document.path: document for document in project.documents(paths)}
    files = [
        _file_words(project, document)
        for document in project.progress.through("counting", list(documents.values()))
    ]
    settled = Settled(project, decisions)
    unsettled = map(settled.without_settled, _candidates(project, Inventory(files)))
    candidates = sorted(filter(None, unsettled), key=rank_key)
    findings = (
        *deprecated_term.findings(decisions, documents, files),
        *(vocabulary_drift.finding(c, documents, options.named) for c in candidates),
    )
    return CheckResult(
        "ran",
        findings,
        summary={"files": len(documents)},
        detail={"root_flag": options.root_flag},
        notices=tuple(settled.notices),
        limit=None if options.show_all else _limit,
    )


def _file_words(project: Project, document: Document) -> FileWords:
    counted = project.shelf("tally").get(document.digest, lambda: tuple(tally(document)))
    is_glossary = _is_glossary(document.path, project)
    return FileWords(document.path, Tally._make(counted), is_glossary=is_glossary)


def _candidates(project: Project, inventory: Inventory) -> list[Candidate]:
    renames = list(find_renames(inventory, recent_commits(project)))
    leads = [lead for find in FINDERS for lead in find(inventory)]
    judged = filter(None, map(judge, follow(leads, inventory)))
    return with_renames(merge(judged), renames)


def _decisions(project: Project) -> Decisions:
    try:
        return read_registry(project.tree).decisions
    except RegistryError as error:
        raise CheckError(str(error)) from error


def _is_within(path: str, bounds: tuple[str, ...]) -> bool:
    return not bounds or any(path.startswith(b) if b.endswith("/") else path == b for b in bounds)


def _is_glossary(path: str, project: Project) -> bool:
    if configured := project.settings.audit.glossary:
        return matches(path, configured) or matches(
            path.removeprefix(project.kb_prefix), configured
        )
    return file_stem(path) in word_set("drift-files", "glossaries")


def _limit(shown: Sequence[Finding]) -> int:
    """The cap is on candidates. The uses of deprecated terms come first, and all stay."""
    candidates = [finding for finding in shown if finding.rule is vocabulary_drift.RULE]
    confident = sum(finding.data["confidence"] != "low" for finding in candidates)
    return len(shown) - len(candidates) + limit(confident)
