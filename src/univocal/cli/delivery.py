"""Writing an outcome in the format that was asked for, to where it was asked for."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from univocal.cli.console import emit, safe_for_log, say, wants_colour
from univocal.core.errors import UnivocalError, explaining
from univocal.core.findings import Outcome
from univocal.engine.policy import exit_code
from univocal.output import text
from univocal.output.escaping import markdown_block, without_workflow_commands
from univocal.project.project import Project

_MODULES = {"json": "json_format", "jsonl": "drift_jsonl", "html": "page.render"}


def deliver(flags: Namespace, project: Project, outcome: Outcome, view: text.View) -> int:
    """Returns the exit code."""
    for name, path in (("sarif", flags.sarif_file), ("html", flags.html_file)):
        if path:
            write_output(project, path, _render(name, project, outcome, view))
    if flags.format == "text" and not flags.output:
        say(text.render(outcome, view._replace(colour=wants_colour())))
        return exit_code(outcome)
    rendered = _render(flags.format, project, outcome, view)
    if flags.format in ("text", "report"):
        rendered = safe_for_log(rendered)
    if flags.output:
        write_output(project, flags.output, rendered)
    else:
        emit(rendered)
    if flags.format == "github":
        say(without_workflow_commands(text.render(outcome, view)), sys.stderr)
        _tell_workflow(project, outcome, view.report)
    elif flags.output or flags.format != "json":
        say(text.render_remarks(outcome, view), sys.stderr)
    return exit_code(outcome)


def _render(name: str, project: Project, outcome: Outcome, view: text.View) -> str:
    """Formats are imported on use: most runs need only `text`."""
    if name == "text":
        return text.render(outcome, view)
    if name == "report":
        return _reports(outcome)
    render: Callable[..., str] = import_module(f"univocal.output.{_MODULES.get(name, name)}").render
    return render(project, outcome) if name == "html" else render(outcome)


def _reports(outcome: Outcome) -> str:
    parts: dict[str, str] = {
        check: import_module(f"univocal.output.{check}_report").render(result)
        for check, result in outcome.checks.items()
    }
    if "drift" in parts and len(parts) > 1:
        # It is plain text, and the others make the whole a Markdown document.
        parts["drift"] = "\n".join(markdown_block(parts["drift"].splitlines(), "text")) + "\n"
    return "\n".join(parts.values())


def _tell_workflow(project: Project, outcome: Outcome, report: str | None) -> None:
    from univocal.output import github

    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        write_file(path, github.job_summary(outcome), "a")
    if path := os.environ.get("GITHUB_OUTPUT"):
        workspace = os.path.realpath(os.environ.get("GITHUB_WORKSPACE", "."))
        written = Path(os.path.relpath(project.root / report, workspace)) if report else None
        write_file(path, github.step_outputs(outcome, written.as_posix() if written else ""), "a")


def write_output(project: Project, path: str, content: str) -> None:
    """The user chose the name, but a symlink that came with a branch would choose the file."""
    absolute = Path(os.path.abspath(path))
    on_the_way = {above.parent.resolve() / above.name for above in (absolute, *absolute.parents)}
    for link in project.tree.tracked.intersection(project.tree.links):
        if project.root / link in on_the_way:
            raise UnivocalError(f"{path}: not written, because git tracks {link} as a symlink")
    write_file(path, content, "w")


def write_file(path: str, content: str, mode: str) -> None:
    with explaining(OSError, f"{path}: cannot be written"):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        with open(path, mode, encoding="utf-8", errors="replace", newline="\n") as file:
            file.write(content)
