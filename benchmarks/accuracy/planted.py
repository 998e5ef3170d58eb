"""Small knowledge bases, each with one planted defect or one look-alike."""

from collections import Counter

from benchmarks.accuracy.clones import Tree
from benchmarks.accuracy.labels import Figures, Record, share
from benchmarks.accuracy.runner import Runner

_SEVERITIES = ["info", "warning", "critical"]
_KB_FILES = ["glossary", "spec", "properties", "architecture"]


def score(key: Record, runner: Runner) -> Figures:
    def audit(case: Record) -> list[Record]:
        literal = ["--pedantic"] if case["expect"] == "reported" else []
        return runner.audit(_small_kb(case), *case.get("flags", []), *literal)

    tally: Counter[str] = Counter()
    for case, findings in runner.each(audit, key["case"]):
        kind = "lookalike" if case["expect"] in ("pass", "silent") else "defect"
        found = [f["severity"] for f in findings if f["rule"] == case["rule"]]
        worst = max(found, key=_SEVERITIES.index, default="silent")
        right = _meets(case["expect"], worst)
        tally.update({kind: 1, f"{kind} right": right})
        if not right:
            print(f"{case['id']}: {case['rule']} should be {case['expect']}, is {worst}")
        blocks = [f["rule"] for f in findings if f["severity"] == "critical"]
        if kind == "lookalike" and blocks:
            tally["false blocks"] += 1
            print(f"{case['id']}: blocked by {blocks}")
    return {
        "defects_caught": share(tally["defect right"], tally["defect"]),
        "lookalikes_right": share(tally["lookalike right"], tally["lookalike"]),
        "false_blocks": tally["false blocks"],
    }


def _meets(expect: str, worst: str) -> bool:
    if expect == "pass":
        return worst != "critical"
    if expect == "reported":
        return worst != "silent"
    return worst == expect


def _small_kb(case: Record) -> Tree:
    texts = {f"kb/{name}.md": f"# {name.title()}\n\n{case.get(name, '')}\n" for name in _KB_FILES}
    if "glossary" not in case:
        texts["kb/glossary.md"] += "## Widget\n\nA part.\n"
    texts |= case.get("files", {})
    listed = [name.removeprefix("kb/") for name in texts if name.startswith("kb/")]
    texts["kb/index.md"] = "# Index\n\n" + "".join(f"- [{name}](<{name}>)\n" for name in listed)
    return {name: text.encode() for name, text in texts.items()}
