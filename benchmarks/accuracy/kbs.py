"""Public knowledge bases: the known defects found, no other block, and few warnings."""

from collections import Counter

from benchmarks.accuracy.labels import Figures, Record, label, share
from benchmarks.accuracy.runner import Runner

_LINE_SLACK = 2


def score(key: Record, runner: Runner) -> Figures:
    def audit(corpus: Record) -> list[Record]:
        return runner.audit(runner.clones.all_files(corpus), "--today", corpus["today"])

    tally: Counter[str] = Counter()
    for corpus, findings in runner.each(audit, key["corpus"]):
        tally.update(_tally(corpus, findings))
        if runner.verbose:
            print(label(corpus), dict(Counter(f"{f['severity']} {f['rule']}" for f in findings)))
    return {
        "known_defects_found": share(tally["found"], tally["expected"]),
        "blocks_not_in_key": tally["unknown"],
        "warnings_per_file": share(tally["warnings"], tally["files"]),
        "findings_per_file": share(tally["findings"], tally["files"]),
    }


def _tally(corpus: Record, findings: list[Record]) -> dict[str, int]:
    missed = [p for p in corpus["expect"] if not any(_points_at(f, p) for f in findings)]
    known = corpus["expect"] + corpus["may_block"]
    blocks = [f for f in findings if f["severity"] == "critical"]
    unknown = [f for f in blocks if not any(_points_at(f, place) for place in known)]
    for place in missed:
        print(f"{label(corpus)}: missed {place}")
    for finding in unknown:
        print(f"{label(corpus)}: blocks on {finding['locations'][0]}: {finding['message']}")
    return {
        "expected": len(corpus["expect"]),
        "found": len(corpus["expect"]) - len(missed),
        "unknown": len(unknown),
        "files": corpus["files"],
        "findings": len(findings),
        "warnings": sum(f["severity"] == "warning" for f in findings),
    }


def _points_at(finding: Record, place: Record) -> bool:
    if finding["rule"] not in place["rules"]:
        return False
    return "path" not in place or any(
        at["path"] == place["path"] and abs((at["line"] or 0) - place["line"]) <= _LINE_SLACK
        for at in finding["locations"]
    )
