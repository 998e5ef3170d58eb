"""The `json` format."""

from typing import Any

from univocal.core.findings import CheckResult, Finding, Outcome
from univocal.engine.policy import exit_code
from univocal.output.escaping import json_text

SCHEMA = 1


def render(outcome: Outcome) -> str:
    document = {
        "schema": SCHEMA,
        "exit_code": exit_code(outcome),
        "checks": {name: _check(result) for name, result in outcome.checks.items()},
        "notices": [notice._asdict() for notice in outcome.notices],
        "findings": [_finding(finding) for finding in outcome.findings],
    }
    return json_text(document, indent=2)


def _check(result: CheckResult) -> dict[str, Any]:
    capped = {"left_out": result.left_out} if result.left_out else {}
    return {
        "status": result.status,
        "message": result.message or result.remark or None,
        "summary": {**result.summary, **dict(sorted(result.set_aside.items())), **capped},
    }


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "check": finding.rule.check,
        "rule": finding.rule.id,
        "severity": finding.severity,
        "message": finding.full_message,
        "why": finding.why or None,
        "recommendation": finding.full_recommendation,
        "fingerprint": finding.fingerprint,
        "locations": [
            {"path": at.path, "line": at.line, "column": at.column, "text": at.text}
            for at in finding.locations
        ],
        "data": finding.data,
    }
