"""The audit's report, `reports/ambiguity-report.md`."""

import re
from collections.abc import Iterator

from univocal.checks.audit.check import Audited
from univocal.core.findings import CheckResult, Finding, Severity
from univocal.core.wording import clipped
from univocal.output.escaping import markdown_block, markdown_code, markdown_text

_SECTIONS: dict[Severity, tuple[str, str]] = {
    "critical": ("Critical", "C"),
    "warning": ("Warnings", "W"),
    "info": ("Info", "I"),
}
_ENTITY_RULES = ("entity-conflict", "undefined-entity")


def render(result: CheckResult) -> str:
    if not isinstance(result.detail, Audited):
        status = "skipped" if result.status == "skipped" else "NOT CHECKED"
        return f"audit: {status}: {markdown_text(result.message or '')}\n"
    import frontmatter

    by_severity = {s: [f for f in result.findings if f.severity == s] for s in _SECTIONS}
    parts = [f"**NOT CHECKED**: {markdown_text(result.message)}"] if result.message else []
    entities = []
    for severity, (heading, letter) in _SECTIONS.items():
        parts.append(f"## {heading}")
        for number, finding in enumerate(by_severity[severity], 1):
            parts.append("\n".join(_entry(f"[{letter}{number}]", finding)))
            if finding.rule.id in _ENTITY_RULES:
                entities.append(f"- [{letter}{number}] {markdown_text(finding.full_message)}")
        if not by_severity[severity]:
            parts.append("None.")
    if result.detail.has_specs:
        parts += ["## Cross-Spec Entities", "\n".join(entities) or "None."]
    critical, warnings, info = map(len, by_severity.values())
    post = frontmatter.Post(
        "\n\n".join(parts),
        auditor="ambiguity-auditor",
        date=result.detail.today,
        status=f"{critical} critical, {warnings} warnings, {info} info",
    )
    return f"{frontmatter.dumps(post, sort_keys=False)}\n"


def without_date(report: str) -> str:
    return re.sub(r"(?m)^date: .*\n", "", report, count=1)


def _entry(label: str, finding: Finding) -> Iterator[str]:
    accepted = f" ({finding.accepted})" if finding.accepted else ""
    yield f"### {label} {markdown_text((finding.title or finding.rule.summary) + accepted)}"
    lines = dict.fromkeys(f"{markdown_text(at.path)}, line {at.line}" for at in finding.locations)
    yield f"- **Location**: {'; '.join(lines)}"
    issue = markdown_text(finding.full_message.rstrip(".")) + "."
    advice, *sample = finding.full_recommendation.split("\n")
    if finding.severity == "info":
        yield f"- **Note**: {issue} {markdown_text(advice)}"
        return
    yield f"- **Issue**: {issue} {markdown_text(finding.reason)}".rstrip()
    for at in (at for at in finding.locations if at.text):
        line = clipped(at.before[-80:] + at.text + at.after[:80], 400)
        yield f"  - {markdown_text(at.path)}, line {at.line}: {markdown_code(line)}"
    yield f"- **Recommendation**: {markdown_text(advice)}"
    if sample:
        yield from (f"  {line}".rstrip() for line in markdown_block(sample, "markdown"))
