import pytest

from support.kb import kb_files


@pytest.fixture
def audit(repo):
    """Audit a small KB, and return every finding of one rule as (severity, first text)."""

    def run(rule, files=None, flags=(), **bodies):
        findings = repo.write(kb_files(files, **bodies)).findings("audit", "--no-report", *flags)
        return [(f["severity"], f["locations"][0]["text"]) for f in findings if f["rule"] == rule]

    return run
