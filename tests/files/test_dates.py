from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.kb import kb_files
from univocal.english.dates import read_date


@pytest.mark.parametrize(
    "written",
    [
        *("2025-03-31", "2025/3/31", "2025.03.31", "20250331", "2025-03-31T23:30:00+02:00"),
        *("2025–03–31", "2025年3月31日", "2025. 3. 31.", "２０２５-０３-３１", "2025-Mar-31"),
        *("31/03/2025", "3/31/25", "31.3.2025", "31. 3. 2025", "31-03-2025", "03-31-25"),
        *(
            "31 March 2025",
            "31\u00a0Mar\u00a02025",
            "31-Mar-25",
            "31st of March, 2025",
            "31MAR2025",
        ),
        *("March 31, 2025", "Mar. 31st 2025", "March 31, ’25", "Monday, the 31st of March 2025"),
        *("Mon, 31 Mar 2025 10:00:00 GMT", "Mon Mar 31 10:00:00 UTC 2025", "2025-03-31 (by Kim)"),
        *("31. März 2025", "31. Ma\u0308rz 2025", "31 de marzo de 2025", "31 mars 2025"),
        *("March 2025", "2025-03"),
    ],
)
def test_usual_spellings(written):
    assert read_date(written) == date(2025, 3, 31)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("03/04/2025", "day first or month first"),
        ("25-03-14", "day first or year first"),
        ("2025-02-30", "no such day"),
        ("4 marraskuuta 2025", "not a date"),
        ("4 jui 2025", "not a date"),
        ("soon", "not a date"),
    ],
)
def test_no_date_is_guessed(written, cause):
    with pytest.raises(ValueError, match=cause):
        read_date(written)


@given(st.lists(st.sampled_from(["0", "12", "31", "9999", "²", "٣", "dec", *"-/. "])).map("".join))
def test_any_text_gives_a_date_or_a_cause(written):
    try:
        read_date(written)
    except ValueError as error:
        assert str(error).startswith(("it ", "there "))


@pytest.mark.parametrize(
    ("value", "said"),
    [("03/04/2025", ["day first or month first"]), ("true", []), ('"{{ now }}"', [])],
)
def test_the_audit_names_an_ambiguous_date_and_leaves_a_generated_one(repo, value, said):
    repo.write(kb_files({"kb/a.md": f"---\nlastUpdated: {value}\n---\n# A\n"}))
    findings = repo.findings("audit", "--no-report")
    assert [f["message"].rpartition("could be ")[2] for f in findings] == said
