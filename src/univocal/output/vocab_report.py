"""The vocab check's Markdown report."""

from collections.abc import Callable, Iterator
from functools import partial

from univocal.checks.vocab.inventory import Inventoried
from univocal.checks.vocab.rules.duplicate_entry import Duplicate
from univocal.checks.vocab.rules.upstream_candidate import Offer
from univocal.checks.vocab.upkeep.mistakes import Mistake
from univocal.checks.vocab.upkeep.review import Reviewed
from univocal.checks.vocab.vale.versions import is_behind
from univocal.core.findings import CheckResult, Finding
from univocal.core.wording import counted
from univocal.output.escaping import markdown_code, markdown_text

_TITLE = "# Vocab Drift Inventory"


def render(result: CheckResult) -> str:
    if result.status == "error":
        blocks = ["## Error", _text(result.message or "")]
    elif isinstance(result.detail, Reviewed):
        blocks = [
            "# Vocabulary Entries",
            *_section(result, "Invalid entries", partial(_of_rule, "invalid-entry")),
            *_section(result, "Redundant entries", partial(_of_rule, "redundant-entry")),
            *_section(result, "Unused entries", partial(_of_rule, "unused-entry")),
            "## Health",
            _local_health(result.detail),
        ]
    elif not isinstance(result.detail, Inventoried):
        blocks = [_TITLE, f"Skipped: {_text(result.message or '')}"]
    else:
        blocks = [
            _TITLE,
            _pin(result.detail),
            *_section(result, "Duplicates to remove", _duplicate),
            *_section(result, "Upstream PR candidates", _candidate),
            "## Health",
            _health(result.detail),
            *_section(result, "Entries that stop Vale", _fatal),
        ]
    return "\n\n".join(blocks) + "\n"


def _pin(inventoried: Inventoried) -> str:
    health = inventoried.health
    lines = [
        f"Pin: {_text(health.upstream)}@{_text(health.pinned)} (from {_text(health.config)})",
        f"StylesPath: {_text(health.styles_path)}",
    ]
    if inventoried.local_copy:
        lines.append(f"Local copy: {_text(inventoried.local_copy)}")
    return "\n".join(lines)


def _section(
    result: CheckResult, heading: str, describe: Callable[[Finding], str | None]
) -> Iterator[str]:
    by_file: dict[str, list[str]] = {}
    for finding in sorted(result.findings, key=lambda finding: finding.locations[0]):
        if line := describe(finding):
            by_file.setdefault(finding.locations[0].path, []).append(f"- {line}")
    if by_file:
        yield f"## {heading}"
    for path, lines in by_file.items():
        yield f"### {_text(path)}"
        yield "\n".join(lines)


def _duplicate(finding: Finding) -> str | None:
    if not isinstance(found := finding.detail, Duplicate):
        return None
    line = f"{_code(found.entry)} (also in upstream: {_text(', '.join(found.vocabularies))})"
    if found.written_as:
        line += f" as {', '.join(map(_code, found.written_as))}"
    if not finding.obstacle_to_deleting:
        return f"{line}: safe to remove"
    why = _text(f"{finding.obstacle_to_deleting}. {finding.recommendation}")
    return f"{line}: **not safe to remove**, because {why}"


def _candidate(finding: Finding) -> str | None:
    if not isinstance(offer := finding.detail, Offer):
        return None
    return f"{_code(offer.entry)} (suggested upstream vocab: {_text(offer.vocabulary)})"


def _of_rule(rule: str, finding: Finding) -> str | None:
    if finding.rule.id != rule:
        return None
    return _text(f"Line {finding.locations[0].line}: {finding.message}. {finding.recommendation}")


def _fatal(finding: Finding) -> str | None:
    is_fatal = isinstance(finding.detail, Mistake) and finding.detail.stops_vale
    return _of_rule("invalid-entry", finding) if is_fatal else None


def _local_health(reviewed: Reviewed) -> str:
    local = _totals(reviewed.local_files, "file", reviewed.local_entries)
    return f"- Vale configs: {_text(', '.join(reviewed.configs))}\n- Local vocabularies: {local}"


def _health(inventoried: Inventoried) -> str:
    """The counts are the whole repository's, even when named files narrow the lists above."""
    health = inventoried.health
    local = _totals(health.local_files, "file", health.local_entries)
    upstream = _totals(health.upstream_vocabularies, "vocab", health.upstream_entries)
    return "\n".join(
        [
            f"- Local vocabularies: {local}",
            f"- Upstream vocabularies at {_text(health.pinned)}: {upstream}",
            f"- Duplicates: {health.duplicates}",
            f"- PR candidates: {health.candidates}",
            f"- Latest {_text(health.upstream)} release: {_latest(inventoried)}",
        ]
    )


def _totals(number: int, noun: str, entries: int) -> str:
    return f"{counted(number, noun)}, {counted(entries, 'entry', 'entries')} total"


def _latest(inventoried: Inventoried) -> str:
    pinned, latest = inventoried.health.pinned, inventoried.health.latest
    if latest is None:
        return f"unknown ({_text(inventoried.latest_unknown_because)})"
    return f"{_text(latest)} (the pin is {'behind' if is_behind(pinned, latest) else 'up to date'})"


def _visible(text: str) -> str:
    """Two entries may differ only in a character that cannot be seen."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def _text(text: str) -> str:
    return markdown_text(_visible(text))


def _code(text: str) -> str:
    return markdown_code(_visible(text))
