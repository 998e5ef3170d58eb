"""A row for each alarm, at its first location, and the figures that the judged rows give."""

from collections.abc import Collection, Sequence
from pathlib import Path

from benchmarks.harness import BenchmarkError
from benchmarks.replay.history import Alarm
from benchmarks.replay.tables import Row, read_table, write_table

_COLUMNS = ("repository", "commit", "path", "line", "verdict")
_LEAST_RIGHT = 0.8
_MOST_ALARMED = 0.05


def has_verdicts(path: Path) -> bool:
    return path.exists() and any(row["verdict"] for row in read_table(path, _COLUMNS))


def write_unjudged(path: Path, alarms: Sequence[Alarm]) -> None:
    rows = []
    for number, alarm in enumerate(alarms, 1):
        at = alarm.finding["locations"][0]
        rows.append((number, alarm.repository, alarm.commit, at["path"], at["line"], ""))
    write_table(path, ("id", *_COLUMNS), rows)


def score(path: Path, repositories: Collection[str], commits_each: int) -> bool:
    rows = read_table(path, _COLUMNS)
    for number, row in enumerate(rows, 1):
        if row["verdict"] not in ("right", "wrong"):
            raise BenchmarkError(f"{path}: the verdict of row {number} must be right or wrong")
        if row["repository"] not in repositories:
            raise BenchmarkError(f"{path}: {row['repository']} of row {number} is not in the list")
    right = [row for row in rows if row["verdict"] == "right"]
    alarmed, replayed = _count_commits(rows), len(repositories) * commits_each
    met = [
        _report("right alarms", len(right), len(rows), least=_LEAST_RIGHT),
        _report("alarmed commits with a right alarm", _count_commits(right), alarmed, _LEAST_RIGHT),
        _report("commits with an alarm", alarmed, replayed, most=_MOST_ALARMED),
    ]
    return all(met)


def _count_commits(rows: Sequence[Row]) -> int:
    return len({(row["repository"], row["commit"]) for row in rows})


def _report(name: str, part: int, whole: int, least: float = 0, most: float = 1) -> bool:
    share = part / whole if whole else 0
    met = least <= share <= most
    target = f"at least {least:.0%}" if least else f"at most {most:.0%}"
    print(f"{name}: {part} of {whole}, {share:.1%}{'' if met else f' (target: {target})'}")
    return met
