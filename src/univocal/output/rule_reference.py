"""The rules, told from their own definitions: for `explain` and for `docs/rules.md`."""

import textwrap
from collections.abc import Iterable, Mapping

from univocal.core.findings import Rule

_WIDTH = 100


def overview(rules: Iterable[Rule]) -> str:
    return "".join(f"{r.id:24} {r.check:6} {r.severity:9} {r.summary}\n" for r in rules)


def reference(rules: list[Rule]) -> str:
    opening = "# Rules\n\nMade by `univocal explain --all`. The examples run as tests.\n\n"
    return opening + "\n".join(map(explanation, rules))


def explanation(rule: Rule) -> str:
    paragraphs = [
        f"{rule.summary[0].upper()}{rule.summary[1:]}. Check: {rule.check}. "
        f"Severity: at most {rule.severity}.",
        *rule.explanation.split("\n\n"),
    ]
    parts = [
        f"## {rule.id}",
        *(textwrap.fill(text, _WIDTH, break_on_hyphens=False) for text in paragraphs),
        *(("The last commit:", _listing(rule.before)) if rule.before else ()),
        "Example:",
        _listing(rule.example),
        "Mended:",
        _listing(rule.mended),
    ]
    return "\n\n".join(parts) + "\n"


def _listing(files: Mapping[str, str]) -> str:
    shown = {path: content.rstrip("\n") or "(empty)" for path, content in files.items()}
    return "\n".join(["```text", *(f"==> {path}\n{text}" for path, text in shown.items()), "```"])
