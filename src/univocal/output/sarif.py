"""The `sarif` format: SARIF 2.1.0, within the limits of GitHub code scanning."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from univocal import __version__
from univocal.checks.rules import all_rules
from univocal.core.findings import Finding, Location, Outcome, Rule
from univocal.core.wording import clipped, counted
from univocal.engine.policy import exit_code
from univocal.output.escaping import json_text, printable
from univocal.output.rule_reference import explanation
from univocal.output.verdict import closing_line, set_aside_line

_Json = dict[str, Any]

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_LEVELS = {"critical": "error", "warning": "warning", "advisory": "note", "info": "note"}
# GitHub keeps no more than these, and so many stay far below its limit on size.
_MOST_RESULTS = 5_000
_MOST_LOCATIONS = 100
_LONGEST_DESCRIPTION = 1024
_MOST_LINKS = 5


def render(outcome: Outcome) -> str:
    rules = [rule for rule in all_rules().values() if rule.check in outcome.checks]
    indexes = {rule.id: index for index, rule in enumerate(rules)}
    findings = outcome.most_severe_first
    results = [_result(f, indexes[f.rule.id], outcome.prefix) for f in findings[:_MOST_RESULTS]]
    invocation = {
        # False even when the exit code is 0, or a reader takes the check's old alerts for fixed.
        "executionSuccessful": not outcome.errors,
        "exitCode": exit_code(outcome),
        "exitCodeDescription": closing_line(outcome),
        "toolExecutionNotifications": list(_notifications(outcome, len(findings) - len(results))),
    }
    driver = {"name": "univocal", "version": __version__, "rules": list(map(_descriptor, rules))}
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return json_text({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2)


def _descriptor(rule: Rule) -> _Json:
    opening = rule.explanation.partition("\n\n")[0]
    return {
        "id": rule.id,
        "name": rule.id.title().replace("-", ""),
        "shortDescription": {"text": rule.summary[0].upper() + rule.summary[1:]},
        "fullDescription": {"text": clipped(opening, _LONGEST_DESCRIPTION)},
        "help": {"text": rule.explanation, "markdown": explanation(rule)},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
        "properties": {"tags": ["documentation", rule.check]},
    }


def _result(finding: Finding, rule_index: int, prefix: str) -> _Json:
    first, *others = finding.locations[:_MOST_LOCATIONS]
    result = {
        "ruleId": finding.rule.id,
        "ruleIndex": rule_index,
        "level": _LEVELS[finding.severity],
        "message": {"text": _message(finding, prefix)},
        "locations": [_location(first, prefix)],
        # Not `primaryLocationLineHash`: upload-sarif computes that, and warns of any other value.
        "partialFingerprints": {"univocal/v1": finding.fingerprint},
        "properties": {"severity": finding.severity, "data": finding.data},
    }
    if others:
        related = [{"id": n} | _location(at, prefix) for n, at in enumerate(others, 1)]
        result["relatedLocations"] = related
    return result


def _message(finding: Finding, prefix: str) -> str:
    """GitHub shows a related location only where the message links to its id."""
    others = finding.locations[1:]
    links = [
        f"[{_literal(printable(prefix + at.path))}:{at.line}]({number})"
        for number, at in enumerate(others[:_MOST_LINKS], 1)
    ]
    if len(others) > len(links):
        links.append(f"{len(others) - len(links)} more")
    see_also = f"See also {', '.join(links)}." if links else ""
    what, *rest = map(_literal, (finding.full_message, finding.reason, finding.full_recommendation))
    return "\n".join(filter(None, [what, see_also, *rest]))


def _location(at: Location, prefix: str) -> _Json:
    # A name that is not UTF-8 is encoded as the bytes that it has on disk.
    uri = quote(prefix + at.path, errors="surrogateescape")
    region = {"startLine": at.line}
    if at.text:
        region |= {"startColumn": at.column, "endLine": at.end[0], "endColumn": at.end[1]}
    place = {"artifactLocation": {"uri": uri, "uriBaseId": "%SRCROOT%"}, "region": region}
    label = {"message": {"text": _literal(at.label)}} if at.label else {}
    return {"physicalLocation": place} | label


def _notifications(outcome: Outcome, dropped: int) -> Iterator[_Json]:
    for name, result in outcome.checks.items():
        if result.status == "error":
            yield _notification("error", f"{name} NOT CHECKED: {result.message}")
        elif result.status == "skipped":
            yield _notification("note", f"{name} skipped: {result.message}")
        if result.left_out:
            more = counted(result.left_out, "more finding")
            yield _notification("note", f"{name} has {more}, which --all shows")
    if set_aside := set_aside_line(outcome):
        yield _notification("note", set_aside)
    if dropped:
        more = counted(dropped, "finding")
        cause = "to keep within GitHub's limits; --format json has them all"
        yield _notification("warning", f"left out {more}, the least severe, {cause}")
    for path, line, message in outcome.notices:
        place = _location(Location(path, line), outcome.prefix)
        yield _notification("warning", message) | {"locations": [place]}


def _notification(level: str, text: str) -> _Json:
    return {"level": level, "message": {"text": _literal(text)}}


def _literal(text: str) -> str:
    """In a SARIF message `[a](b)` is a link and `{0}` a placeholder, which a quote must not be."""
    text = "\n".join(map(printable, text.split("\n")))
    return re.sub(r"[\\\[\]]", r"\\\g<0>", text).replace("{", "{{").replace("}", "}}")
