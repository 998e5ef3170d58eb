"""The vocab check's Markdown report."""

from collections.abc import Callable, Iterator

from univocal.core.findings import CheckResult, Finding
from univocal.core.wording import counted
from univocal.output.escaping import markdown_code, markdown_text

_TITLE = "# Vocab Drift Inventory"


def render(result: CheckResult) -> str:
    if result.status == "error":
        blocks = ["## Error", _text(result.message or "")]
    elif result.status == "skipped":
        blocks = [_TITLE, f"Skipped: {_text(result.message or '')}"]
    else:
        blocks = [
            _TITLE,
            _pin(result),
            *_section(result, "duplicate-entry", "Duplicates to remove", _duplicate),
            *_section(result, "upstream-candidate", "Upstream PR candidates", _candidate),
            "## Health",
            _health(result),
        ]
    return "\n\n".join(blocks) + "\n"


def _pin(result: CheckResult) -> str:
    summary = result.summary
    lines = [
        f"Pin: {summary['upstream']}@{summary['pinned']} (from {_text(summary['config'])})",
        f"StylesPath: {_text(summary['styles_path'])}",
    ]
    if copy := result.detail.get("local_copy"):
        lines.append(f"Local copy: {_text(copy)}")
    return "\n".join(lines)


def _section(
    result: CheckResult, rule: str, heading: str, describe: Callable[[Finding], str]
) -> Iterator[str]:
    by_file: dict[str, list[str]] = {}
    for finding in sorted(result.findings, key=lambda finding: finding.locations[0]):
        if finding.rule.id == rule:
            by_file.setdefault(finding.locations[0].path, []).append(f"- {describe(finding)}")
    if by_file:
        yield f"## {heading}"
    for path, lines in by_file.items():
        yield f"### {_text(path)}"
        yield "\n".join(lines)


def _duplicate(finding: Finding) -> str:
    names = _text(", ".join(finding.data["upstream_vocabularies"]))
    line = f"{_code(finding.data['entry'])} (also in upstream: {names})"
    if written_as := finding.detail.get("written_as"):
        line += f" as {', '.join(map(_code, written_as))}"
    if finding.data["safe_to_remove"]:
        return f"{line}: safe to remove"
    why = _text(f"{finding.detail['obstacle']}. {finding.recommendation}")
    return f"{line}: **not safe to remove**, because {why}"


def _candidate(finding: Finding) -> str:
    suggested = _text(finding.data["suggested_vocabulary"])
    return f"{_code(finding.data['entry'])} (suggested upstream vocab: {suggested})"


def _health(result: CheckResult) -> str:
    """The counts are the whole repository's, even when named files narrow the lists above."""
    summary = result.summary
    local = _totals(summary["local_files"], "file", summary["local_entries"])
    upstream = _totals(summary["upstream_vocabularies"], "vocab", summary["upstream_entries"])
    return "\n".join(
        [
            f"- Local vocabularies: {local}",
            f"- Upstream vocabularies at {summary['pinned']}: {upstream}",
            f"- Duplicates: {summary['duplicates']}",
            f"- PR candidates: {summary['candidates']}",
            f"- Latest {summary['upstream']} release: {_latest(result)}",
        ]
    )


def _totals(number: int, noun: str, entries: int) -> str:
    return f"{counted(number, noun)}, {counted(entries, 'entry', 'entries')} total"


def _latest(result: CheckResult) -> str:
    latest = result.summary["latest"]
    if latest is None:
        return f"unknown ({_text(result.detail['latest_unknown_because'])})"
    return (
        f"{latest} ({'the pin is behind' if result.detail['behind'] else 'the pin is up to date'})"
    )


def _visible(text: str) -> str:
    """Two entries may differ only in a character that cannot be seen."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def _text(text: str) -> str:
    return markdown_text(_visible(text))


def _code(text: str) -> str:
    return markdown_code(_visible(text))
