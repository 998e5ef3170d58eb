"""The drift check: inventory, clusters, judgement and rank."""

from collections.abc import Sequence

from univocal.checks.drift import deprecated_term, vocabulary_drift
from univocal.checks.drift.finders import FINDERS
from univocal.checks.drift.inventory import Inventory, file_stem
from univocal.checks.drift.judge import judge
from univocal.checks.drift.merge import merge, with_renames
from univocal.checks.drift.rank import limit, rank_key
from univocal.checks.drift.renames.find import find_renames
from univocal.checks.drift.renames.history import recent_commits
from univocal.checks.drift.settled import Settled
from univocal.checks.drift.tally import tally
from univocal.checks.drift.uses import FileWords
from univocal.decisions.model import Decisions
from univocal.decisions.registry import RegistryError, read_registry
from univocal.errors import CheckError
from univocal.findings import CheckResult, Finding, Rule
from univocal.globs import matches
from univocal.language.lists import word_set
from univocal.project import Project

RULES: tuple[Rule, ...] = (vocabulary_drift.RULE, deprecated_term.RULE)


def run(project: Project) -> CheckResult:
    options = project.options
    paths = [path for path in project.markdown if _is_within(path, options.bounds)]
    if not paths:
        return CheckResult("skipped", message="no Markdown files to check")
    decisions = _decisions(project)
    documents = {document.path: document for document in project.documents(paths)}
    files = [
        FileWords(path, tally(document), is_glossary=_is_glossary(path, project))
        for path, document in documents.items()
    ]
    inventory = Inventory(files)
    judged = (judge(cluster) for find in FINDERS for cluster in find(inventory))
    renames = list(find_renames(inventory, recent_commits(project)))
    settled = Settled(project, decisions)
    merged = with_renames(merge(filter(None, judged)), renames)
    candidates = sorted(filter(None, map(settled.without_settled, merged)), key=rank_key)
    findings = (
        *deprecated_term.findings(decisions, documents, files),
        *(vocabulary_drift.finding(c, documents, options.named) for c in candidates),
    )
    return CheckResult(
        "ran",
        findings,
        summary={"files": len(documents)},
        notices=tuple(settled.notices),
        limit=None if options.show_all else _limit,
    )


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
