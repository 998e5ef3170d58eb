"""The vocab check's Markdown report."""

from collections.abc import Iterator
from typing import Any

from univocal.checks.vocab.vale.versions import is_behind
from univocal.core.findings import CheckResult, Finding
from univocal.core.wording import counted
from univocal.output.escaping import markdown_code, markdown_text


def render(result: CheckResult) -> str:
    summary: dict[str, Any] = dict(result.summary or {})
    if result.status == "error":
        blocks = ["## Error", _text(result.message or "")]
    elif "pinned" in summary:
        blocks = ["# Vocab Drift Inventory", *_inventory(result, summary)]
    elif "configs" in summary:
        blocks = ["# Vocabulary Entries"]
        for kind in ("invalid", "redundant", "unused"):
            blocks += _section(result, f"{kind.title()} entries", f"{kind}-entry")
        configs = _text(", ".join(summary["configs"]))
        blocks += ["## Health", f"- Vale configs: {configs}\n{_local_totals(summary)}"]
    else:
        blocks = ["# Vocab Drift Inventory", f"Skipped: {_text(result.message or '')}"]
    return "\n\n".join(blocks) + "\n"


def _inventory(result: CheckResult, summary: dict[str, Any]) -> Iterator[str]:
    """Health counts the whole repository, even when named files narrow the lists."""
    assert isinstance(result.detail, tuple)
    local_copy, why_no_latest = map(_text, result.detail)
    upstream, pinned, latest = _text(summary["upstream"]), summary["pinned"], summary["latest"]
    pin = f"Pin: {upstream}@{_text(pinned)} (from {_text(summary['config'])})"
    copy = f"\nLocal copy: {local_copy}" if local_copy else ""
    yield f"{pin}\nStylesPath: {_text(summary['styles_path'])}{copy}"
    yield from _section(result, "Duplicates to remove", "duplicate-entry")
    yield from _section(result, "Upstream PR candidates", "upstream-candidate")
    yield "## Health"
    totals = _totals(summary["upstream_vocabularies"], "vocab", summary["upstream_entries"])
    state = "behind" if is_behind(pinned, latest or "") else "up to date"
    release = f"{_text(latest)} (the pin is {state})" if latest else f"unknown ({why_no_latest})"
    yield (
        f"{_local_totals(summary)}\n- Upstream vocabularies at {_text(pinned)}: {totals}\n"
        f"- Duplicates: {summary['duplicates']}\n- PR candidates: {summary['candidates']}\n"
        f"- Latest {upstream} release: {release}"
    )
    fatal = tuple(finding for finding in result.findings if "stops Vale" in finding.message)
    yield from _section(result._replace(findings=fatal), "Entries that stop Vale", "invalid-entry")


def _section(result: CheckResult, heading: str, rule: str) -> Iterator[str]:
    by_file: dict[str, list[str]] = {}
    places = ((at, f) for f in result.findings if f.rule.id == rule for at in f.locations)
    for at, finding in sorted(places, key=lambda place: place[0]):
        by_file.setdefault(at.path, []).append(f"- {_item(finding, at.line)}")
    if by_file:
        yield f"## {heading}"
    for path, lines in by_file.items():
        yield f"### {_text(path)}\n\n" + "\n".join(lines)


def _item(finding: Finding, line: int) -> str:
    data: dict[str, Any] = dict(finding.data)
    entry = _code(data["entry"])
    if finding.rule.id == "upstream-candidate":
        return f"{entry} (suggested upstream vocab: {_text(data['suggested_vocabulary'])})"
    if finding.rule.id != "duplicate-entry":
        return _text(f"Line {line}: {finding.message}. {finding.recommendation}")
    item = f"{entry} (also in upstream: {_text(', '.join(data['upstream_vocabularies']))})"
    if finding.detail and isinstance(finding.detail, list):
        item += f" as {', '.join(map(_code, finding.detail))}"
    if data["safe_to_remove"]:
        return f"{item}: safe to remove"
    why = _text(f"{finding.obstacle_to_deleting}. {finding.recommendation}")
    return f"{item}: **not safe to remove**, because {why}"


def _local_totals(summary: dict[str, Any]) -> str:
    totals = _totals(summary["local_files"], "file", summary["local_entries"])
    return f"- Local vocabularies: {totals}"


def _totals(number: int, noun: str, entries: int) -> str:
    return f"{counted(number, noun)}, {counted(entries, 'entry', 'entries')} total"


def _visible(text: str) -> str:
    """Two entries may differ only in a character that cannot be seen."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def _text(text: str) -> str:
    return markdown_text(_visible(text))


def _code(text: str) -> str:
    return markdown_code(_visible(text))
