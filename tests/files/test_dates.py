from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.kb import kb_files
from univocal.checks.audit.rules.stale_date import read_date


@pytest.mark.parametrize(
    "written",
    [
        *("2025-03-31", "2025/3/31", "2025.03.31", "20250331", "2025-03-31T23:30:00+02:00"),
        *("2025–03–31", "2025年3月31日", "2025. 3. 31.", "31/03/2025", "3/31/2025", "31.3.2025"),
        *("31 March 2025", "31st March, 2025", "Mar. 31st 2025", "2025-03-31 (by Kim)"),
    ],
)
def test_usual_spellings(written):
    assert read_date(written) == date(2025, 3, 31)


@pytest.mark.parametrize("written", ["03/04/2025", "25-03-14", "2025-02-30", "4 jui 2025", "soon"])
def test_no_date_is_guessed(written):
    assert read_date(written) is None


@given(st.lists(st.sampled_from(["0", "12", "31", "9999", "²", "٣", "dec", *"-/. "])).map("".join))
def test_any_text_gives_a_date_or_a_cause(written):
    try:
        read_date(written)
    except ValueError as error:
        assert str(error).startswith(("it ", "there "))


@pytest.mark.parametrize(
    ("value", "said"),
    [("03/04/2025", ["as one date"]), ("true", []), ('"{{ now }}"', [])],
)
def test_the_audit_names_an_ambiguous_date_and_leaves_a_generated_one(repo, value, said):
    repo.write(kb_files({"kb/a.md": f"---\nlastUpdated: {value}\n---\n# A\n"}))
    findings = repo.findings("audit", "--no-report")
    assert [f["message"].rpartition("cannot be read ")[2] for f in findings] == said
