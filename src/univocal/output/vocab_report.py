"""The vocab check's Markdown report."""

from collections.abc import Iterator, Mapping
from typing import Any

from univocal.checks.vocab.vale.versions import is_behind
from univocal.core.findings import CheckResult, Finding
from univocal.core.grouping import grouped
from univocal.core.wording import counted
from univocal.output.escaping import markdown_code, markdown_text


def render(result: CheckResult) -> str:
    summary = result.summary
    if result.status == "error":
        blocks = ["## Error", markdown_text(result.message or "")]
    elif "pinned" in summary:
        blocks = ["# Vocab Drift Inventory", *_inventory(result, summary)]
    elif "configs" in summary:
        blocks = ["# Vocabulary Entries"]
        for kind in ("invalid", "redundant", "unused"):
            blocks += _section(result, f"{kind.title()} entries", f"{kind}-entry")
        configs = markdown_text(", ".join(summary["configs"]))
        blocks += ["## Health", f"- Vale configs: {configs}\n{_local_totals(summary)}"]
    else:
        blocks = ["# Vocab Drift Inventory", f"Skipped: {markdown_text(result.message or '')}"]
    return "\n\n".join(blocks) + "\n"


def _inventory(result: CheckResult, summary: Mapping[str, Any]) -> Iterator[str]:
    """Health counts the whole repository, even when named files narrow the lists."""
    pinned, latest = summary["pinned"], summary["latest"]
    upstream = markdown_text(summary["upstream"])
    pin = f"Pin: {upstream}@{markdown_text(pinned)} (from {markdown_text(summary['config'])})"
    copy = f"\nLocal copy: {markdown_text(str(result.detail))}" if result.detail else ""
    yield f"{pin}\nStylesPath: {markdown_text(summary['styles_path'])}{copy}"
    yield from _section(result, "Duplicates to remove", "duplicate-entry")
    yield from _section(result, "Upstream PR candidates", "upstream-candidate")
    yield "## Health"
    totals = _totals(summary["upstream_vocabularies"], "vocab", summary["upstream_entries"])
    state = "behind" if is_behind(pinned, latest or "") else "up to date"
    release = f"{markdown_text(latest)} (the pin is {state})" if latest else "unknown"
    yield (
        f"{_local_totals(summary)}\n- Upstream vocabularies at {markdown_text(pinned)}: {totals}\n"
        f"- Duplicates: {summary['duplicates']}\n- PR candidates: {summary['candidates']}\n"
        f"- Latest {upstream} release: {release}"
    )
    fatal = tuple(finding for finding in result.findings if "stops Vale" in finding.message)
    yield from _section(result._replace(findings=fatal), "Entries that stop Vale", "invalid-entry")


def _section(result: CheckResult, heading: str, rule: str) -> Iterator[str]:
    places = ((at, f) for f in result.findings if f.rule.id == rule for at in f.locations)
    in_order = sorted(places, key=lambda place: place[0])
    by_file = grouped((at.path, f"- {_item(finding, at.line)}") for at, finding in in_order)
    if by_file:
        yield f"## {heading}"
    for path, lines in by_file.items():
        yield f"### {markdown_text(path)}\n\n" + "\n".join(lines)


def _item(finding: Finding, line: int) -> str:
    data: dict[str, Any] = dict(finding.data)
    entry = markdown_code(data["entry"])
    if finding.rule.id == "upstream-candidate":
        return f"{entry} (suggested upstream vocab: {markdown_text(data['suggested_vocabulary'])})"
    if finding.rule.id != "duplicate-entry":
        return markdown_text(f"Line {line}: {finding.message}. {finding.recommendation}")
    item = f"{entry} (also in upstream: {markdown_text(', '.join(data['upstream_vocabularies']))})"
    if data["safe_to_remove"]:
        return f"{item}: safe to remove"
    why = markdown_text(f"{finding.obstacle_to_deleting}. {finding.recommendation}")
    return f"{item}: **not safe to remove**, because {why}"


def _local_totals(summary: Mapping[str, Any]) -> str:
    totals = _totals(summary["local_files"], "file", summary["local_entries"])
    return f"- Local vocabularies: {totals}"


def _totals(number: int, noun: str, entries: int) -> str:
    return f"{counted(number, noun)}, {counted(entries, 'entry', 'entries')} total"
