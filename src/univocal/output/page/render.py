"""Fills the page's template."""

from base64 import b64encode
from collections import Counter
from functools import cache
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from univocal.checks.audit.kb.knowledge_base import read_scopes
from univocal.checks.audit.trace import Matrix, matrix
from univocal.core.findings import Location, Outcome
from univocal.core.wording import clipped, counted
from univocal.engine.policy import exit_code
from univocal.output.escaping import printable
from univocal.output.page.terms import concepts
from univocal.output.verdict import closing_line, set_aside_line
from univocal.project.project import Project
from univocal.project.scopes import find_scopes

_FOLDER = Path(__file__).parent
_REACH = 3


def render(project: Project, outcome: Outcome) -> str:
    @cache
    def lines_of(path: str) -> list[str]:
        """Only of Markdown: other files may hold a secret."""
        document = project.page(path)
        return document.source.split("\n") if document else []

    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    script, findings = (_FOLDER / "page.js").read_text("utf-8"), outcome.most_severe_first
    paths = Counter(path for f in findings for path in {at.path for at in f.locations})
    page = environment.get_template("page.html").render(
        project=project,
        commit=project.git and project.git.commit("HEAD"),
        outcome=outcome,
        verdict=closing_line(outcome),
        exit_code=exit_code(outcome),
        set_aside=set_aside_line(outcome),
        findings=findings,
        filters={
            "severity": Counter(finding.severity for finding in findings),
            "rule": Counter(sorted(finding.rule.id for finding in findings)),
            "file": dict(sorted(paths.items())),
        },
        matrices=_matrices(project, outcome),
        concepts=concepts(project, outcome),
        neighbours=lambda at: _neighbours(lines_of(at.path), at),
        counted=counted,
        clipped=clipped,
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.replace("##[", "##&#91;")  # A workflow's runner would obey it.


def _neighbours(lines: list[str], at: Location) -> list[str]:
    """Of a file's lines, the nearest with words in it: one above, and one below."""
    last = at.end[0]
    near = lines[max(at.line - 1 - _REACH, 0) : at.line - 1][::-1], lines[last : last + _REACH]
    worded = ((line for line in own if any(map(str.isalnum, line))) for own in near)
    return [clipped(next(own, ""), 200) for own in worded]


def _matrices(project: Project, outcome: Outcome) -> list[Matrix] | None:
    """None when the audit did not read everything."""
    audit = outcome.whole.get("audit")
    if audit is None or audit.status == "error":
        return None
    dangling = {
        place: finding.data["id"]
        for finding in audit.findings
        if finding.rule.id == "dangling-id" and finding.accepted.partition(":")[0] != "waived"
        for place in finding.locations
    }
    scopes = read_scopes(project, find_scopes(project))
    wanted = (kb for kb in scopes if project.is_wanted(kb.paths))
    return [own for kb in wanted if (own := matrix(kb, dangling)).rows]
