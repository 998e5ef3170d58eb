"""The `check`, `drift`, `vocab` and `audit` commands, and the hooks."""

import os
from argparse import Namespace

from univocal.cli.console import emit
from univocal.cli.delivery import deliver
from univocal.cli.opening import open_project
from univocal.core.errors import UnivocalError
from univocal.core.findings import Outcome
from univocal.engine.run import run_checks
from univocal.output import text
from univocal.project.project import Project
from univocal.repo.files import resolve_inside, write_inside


def run(flags: Namespace) -> int:
    try:
        if flags.format == "jsonl" and flags.checks != ("drift",):
            raise UnivocalError("--format jsonl is for drift alone: use 'univocal drift'")
        project = open_project(flags)
        outcome = run_checks(project, flags.checks)
        report = _write_report(project, outcome) if flags.write_report else None
        view = text.View(hook=flags.hook, show_all=flags.all, report=report)
        return deliver(flags, project, outcome, view)
    except UnivocalError as error:
        if flags.format == "github":
            from univocal.output import github

            emit(github.failure(str(error)))
        raise


def _write_report(project: Project, outcome: Outcome) -> str | None:
    """Write the audit's whole report, and return its path."""
    result = outcome.whole.get("audit")
    has_kb = any(path.startswith(project.settings.kb_folder) for path in project.markdown)
    if result is None or result.detail is None or not has_kb:
        return None  # The audit was skipped, or its report has no home.
    from univocal.output import audit_report

    name = f"{project.settings.reports_folder}ambiguity-report.md"
    report = audit_report.render(result)
    path = resolve_inside(project.root, name)
    # pre-commit fails a hook that changes a tracked file, so a new date alone must not.
    if project.options.hook and path and path.is_file():
        written = path.read_text(encoding="utf-8", errors="replace")
        if audit_report.without_date(written) == audit_report.without_date(report):
            return name
    if os.path.islink(project.root / name):  # Its target's text would be lost.
        raise UnivocalError(f"{name}: not written, because it is a symlink; delete it")
    write_inside(project.root, name, report.encode(errors="replace"))
    return name
