"""The differences between two results for one repository."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from benchmarks.accuracy.labels import Record

KINDS = ("appeared", "went", "severity", "fingerprint", "details")
_DETAILS = ("message", "recommendation", "locations", "data")


class Change(NamedTuple):
    kind: str
    rule: str
    text: str


def run_changes(old: Record, new: Record) -> Iterator[str]:
    """Changes of the exit code, of a check's status, and of the notices."""
    if old["exit_code"] != new["exit_code"]:
        yield f"exit code: {old['exit_code']} -> {new['exit_code']}"
    for check in old["checks"] | new["checks"]:
        if (was := _status(old, check)) != (now := _status(new, check)):
            yield f"status of {check}: {was} -> {now}"
    before, after = _notices(old), _notices(new)
    yield from (f"notice went: {notice}" for notice in (before - after).elements())
    yield from (f"notice appeared: {notice}" for notice in (after - before).elements())


def finding_changes(old: Record, new: Record) -> Iterator[Change]:
    pairs, went, appeared = _pair(old["findings"], new["findings"])
    yield from (_change("appeared", finding) for finding in appeared)
    yield from (_change("went", finding) for finding in went)
    for was, now in pairs:
        for field in ("severity", "fingerprint"):
            if was[field] != now[field]:
                yield _change(field, now, f" ({was[field]} -> {now[field]})")
        if fields := [field for field in _DETAILS if was.get(field) != now.get(field)]:
            wording = f"; was: {was['message']}" if "message" in fields else ""
            yield _change("details", now, f" ({', '.join(fields)}{wording})")


def _pair(
    old: list[Record], new: list[Record]
) -> tuple[list[tuple[Record, Record]], list[Record], list[Record]]:
    """The pairs, and what is left of each side. Copies share a fingerprint, so places count too."""
    surest_first: list[Callable[[Record], Hashable]] = [
        lambda f: (f["fingerprint"], _place(f)),
        lambda f: (f["message"], _place(f)),
        lambda f: f["fingerprint"],
        _place,
    ]
    pairs = []
    for key in surest_first:
        waiting: defaultdict[Hashable, deque[Record]] = defaultdict(deque)
        for finding in old:
            waiting[finding["rule"], key(finding)].append(finding)
        unpaired = []
        for finding in new:
            if same := waiting[finding["rule"], key(finding)]:
                pairs.append((same.popleft(), finding))
            else:
                unpaired.append(finding)
        old, new = [finding for left in waiting.values() for finding in left], unpaired
    return pairs, old, new


def _change(kind: str, finding: Record, note: str = "") -> Change:
    label = f"{finding['severity']}[{finding['rule']}]"
    return Change(kind, finding["rule"], f"{_place(finding)} {label} {finding['message']}{note}")


def _place(finding: Record) -> str:
    return "{path}:{line}:{column}".format_map(at[0]) if (at := finding["locations"]) else "-"


def _status(result: Record, check: str) -> str:
    state = result["checks"].get(check, {"status": "absent", "message": None})
    return ": ".join(filter(None, [state["status"], state["message"]]))


def _notices(result: Record) -> Counter[str]:
    return Counter(
        ":".join(str(n[key]) for key in ("path", "line") if n[key]) + f" {n['message']}"
        for n in result["notices"]
    )
