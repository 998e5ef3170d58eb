"""What the web page says. `end_to_end/ci_page.py` shows it to a browser."""

import html
import re

import pytest

from end_to_end.samples import CLEAN, CRITICAL, UNREADABLE
from support.page import FEATURE, PROJECT


def page(repo, *arguments):
    return repo.run("check", "--format", "html", *arguments).out


def words(markup):
    return " ".join(html.unescape(re.sub("<.*?>", " ", markup)).split())


def rows(markup):
    """Each requirement's state and tasks."""
    found = re.findall(
        r'(?s)<tr class="(\w+)">.*?<b>(.*?)</b>.*?<td>(?:<b.*?</b>)?(.*?)</td>', markup
    )
    return {name: (state, tasks.strip()) for state, name, tasks in found}


def test_it_has_the_findings_and_the_exit_code_of_the_other_formats(repo):
    result = repo.commit(PROJECT).json("check")
    run = repo.run("check", "--format", "html")
    assert run.code == result["exit_code"] == 1
    assert sorted(re.findall('data-rule="(.*?)"', run.out)) == sorted(
        finding["rule"] for finding in result["findings"]
    )
    repo.run("check", "--html-file", "../page.html", "--no-cache")
    assert repo.read("../page.html") == run.out


def test_both_sides_stand_in_their_context(repo):
    first, second = re.findall("<pre>.*</pre>", page(repo.commit(PROJECT)))[:2]
    assert words(first) == "A timer does it. The valve closes after 45 minutes ."
    assert "close after <mark>20 minutes</mark>.<span>- **FR-002**" in second


def test_of_code_it_shows_no_more_than_the_finding_quotes(repo):
    readme = "# A\n\n| variable | default |\n|---|---|\n| `PUMP_PORT` | 8080 |\n"
    code = "const key = 'hunter2';\nconst port = process.env.PUMP_PORT || 3000; // hunter2\n"
    shown = page(repo.commit({"README.md": readme, "pump.js": code}))
    assert "| `PUMP_PORT` | <mark>8080</mark> |" in shown
    assert ("<mark>3000</mark>" in shown, "hunter2" in shown) == (True, False)


def test_the_matrix_puts_gaps_and_dangling_ids_first(repo):
    assert list(rows(page(repo.commit(PROJECT))).items()) == [
        ("FR-003", ("gap", "")),
        ("FR-009", ("dangling", "T002")),
        ("FR-001", ("covered", "T001, T002")),
        ("FR-002", ("covered", "T002")),
        ("SC-001", ("untraced", "")),
    ]


def test_a_baseline_hides_no_dangling_id_and_a_waiver_does(repo):
    repo.commit(PROJECT).run("baseline")
    assert "FR-009" in rows(page(repo))
    waived = PROJECT[f"{FEATURE}/tasks.md"].replace(
        "9.", "9. <!-- univocal-ignore dangling-id: a -->"
    )
    assert "FR-009" not in rows(page(repo.write({f"{FEATURE}/tasks.md": waived})))


KIRO = (
    "### Requirement 1\n\n1. THE gate SHALL lock\n2. THE gate SHALL ring\n3. THE gate SHALL hum\n"
)
STORY = "# Story\n\n## Acceptance Criteria\n\n1. A gate locks.\n2. The API rings.\n\n## Tasks\n\n"
DELTA = "## ADDED Requirements\n\n### Requirement: Night lock\n\nThe gate SHALL lock.\n"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {
                ".kiro/specs/a/requirements.md": KIRO,
                ".kiro/specs/a/tasks.md": (
                    "- [ ] 2. Gate\n  - [ ] 2.1 Fit\n    - _Requirements: 1.1-1.2_\n"
                ),
            },
            {
                "criterion 1.1": ("covered", "2.1"),
                "criterion 1.2": ("covered", "2.1"),
                "criterion 1.3": ("gap", ""),
            },
        ),
        (
            {"docs/stories/1.1.story.md": f"{STORY}- [ ] Task 1: Fit the lock (AC: 1)\n"},
            {"AC 1": ("covered", "1"), "AC 2": ("gap", "")},
        ),
        (
            {
                "openspec/changes/a/specs/gate/spec.md": DELTA,
                "openspec/changes/a/tasks.md": "- [ ] 1.1 Build the night lock\n",
            },
            {"Night lock": ("covered", "1.1")},
        ),
        (
            {
                "specs/001-a/spec.md": "- **FR-1**: It MUST lock.\n- **FR-2**: It MUST ring.\n",
                "specs/001-a/tasks.md": (
                    "| task | for |\n|---|---|\n| T1 | FR-1 |\n\n## T2: Bell\n\nFor FR-2.\n"
                ),
            },
            {"FR-1": ("covered", "T1"), "FR-2": ("covered", "T2")},
        ),
        ({"specs/001-a/spec.md": "- **FR-1**: It MUST lock.\n"}, {"FR-1": ("untraced", "")}),
    ],
)
def test_each_layout_is_traced(repo, files, expected):
    assert rows(page(repo.commit(files))) == expected


def test_terms_have_their_shares_and_decisions(repo):
    terms = words(page(repo.commit(PROJECT)).partition('id="terms"')[2])
    assert "wheelbarrow 67%, 4 uses wheel-barrow 33%, 2 uses Undecided" in terms
    assert "shed 67%, 2 uses barn 33%, 1 use Decided Write “shed”" in terms
    assert "valve 67%, 2 uses pump 33%, 1 use Decided These are different" in terms


def test_a_decision_about_case_counts_each_case_apart(repo):
    repo.commit({"a.md": "# A\n\nUse FooBar. Try FooBar, or Foobar, but not `Foobar`.\n"})
    repo.run("prefer", "FooBar", "Foobar")
    assert "FooBar 67%, 2 uses Foobar 33%, 1 use" in words(page(repo))


def test_what_was_not_checked_does_not_look_clean(repo):
    shown = words(page(repo.commit(CLEAN | {"kb/notes.md": UNREADABLE})))
    assert "audit: NOT CHECKED: could not read kb/notes.md" in shown
    assert "NOT CHECKED: the audit did not run on all the text" in shown
    shown = words(page(repo.commit(CLEAN | CRITICAL), "README.md", "--checks", "audit"))
    assert "Only these checks ran: audit. The page covers only what concerns README.md" in shown
    assert "NOT CHECKED: drift did not run" in shown


def test_no_quote_becomes_a_workflow_command(repo):
    spec = "# Spec\n\n::error::It waits.\n::error::The pump ##[error] should be fast.\n"
    shown = page(repo.commit(CLEAN | {"kb/spec.md": spec}))
    assert "error::The pump" in shown
    assert not re.search(r"(?m)^\s*::|##\[", shown)


def test_a_share_counts_any_plural(repo):
    repo.commit({"a.md": "# A\n\nA policy is a rule. Old policies yield to new policies.\n"})
    repo.run("prefer", "policy", "rule")
    assert "policy 75%, 3 uses rule 25%, 1 use" in words(page(repo))


def test_a_huge_matrix_keeps_its_rows_and_loses_its_grid(repo):
    spec = "".join(f"- **FR-{n}**: Tree {n} MUST grow.\n" for n in range(1, 151))
    tasks = "".join(f"- [ ] T{n} Plant (FR-{n})\n" for n in range(1, 151))
    shown = page(repo.commit({"specs/001-a/spec.md": spec, "specs/001-a/tasks.md": tasks}))
    assert (rows(shown)["FR-150"], "●" in shown) == (("covered", "T150"), False)
