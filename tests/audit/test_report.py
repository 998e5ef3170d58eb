from univocal.cli import hooks

REPORT = "kb/reports/ambiguity-report.md"
FILES = {
    "kb/index.md": "---\nlast-updated: 2030-01-01\n---\n[a](<_gone.md>)\n",
    "specs/a.md": "## Entities\n\n- Crate: a <b>sealed</b> box\n",
    "specs/b.md": "## Entities\n\n- Crate: one `row` of \\[cargo]\n",
}


def test_the_report_has_every_finding_in_the_fixed_format(repo):
    repo.write(FILES | {"notes.md": ""}).run("audit", "notes.md", "--today", "2030-03-01")
    clash = "Entity Crate defined differently in specs/a.md vs specs/b.md: "
    clash += r'"a sealed box" vs "one row of \[cargo\]"'
    assert (
        repo.read(REPORT)
        == f"""\
---
auditor: ambiguity-auditor
date: 2030-03-01
status: 2 critical, 1 warnings, 1 info
---

## Critical

### [C1] Missing glossary
- **Location**: kb/index.md, line 1
- **Issue**: the knowledge base in kb/ has no glossary. \
It blocks because a knowledge base needs a glossary.
- **Recommendation**: Create kb/glossary.md and list it in the index. A skeleton to copy:
  ```markdown
  # Glossary

  ## First term

  What it means here, in one sentence.
  ```

### [C2] Entity Crate defined differently
- **Location**: specs/b.md, line 3; specs/a.md, line 3
- **Issue**: {clash}. It blocks because both specs are current, and the definitions differ.
  - specs/b.md, line 3: `` - Crate: one `row` of \\[cargo] ``
  - specs/a.md, line 3: `- Crate: a <b>sealed</b> box`
- **Recommendation**: Keep one definition and point to it from the other spec, or rename one of \
the entities.

## Warnings

### [W1] Broken link
- **Location**: kb/index.md, line 4
- **Issue**: broken link: there is no kb/\\_gone.md.
  - kb/index.md, line 4: `[a](<_gone.md>)`
- **Recommendation**: Correct the link, or remove it.

## Info

### [I1] Stale date
- **Location**: kb/index.md, line 2
- **Note**: last-updated 2030-01-01 is 59 days ago. Review the file, then update the date.

## Cross-Spec Entities

- [C2] {clash}
"""
    )


def test_a_hook_leaves_the_report_alone_when_only_the_date_would_change(repo):
    def hook(today):
        repo.run("--write-report", "--today", today, "kb/index.md", entry=hooks.audit)
        return repo.read(REPORT)

    repo.stage(FILES | {"kb/index.md": "Index.\n"})
    assert hook("2030-03-01") == hook("2030-03-02")
    repo.stage({"specs/b.md": None})
    assert "date: 2030-03-03" in hook("2030-03-03")


def test_a_symlink_never_leads_the_report_out_of_the_repository(repo, tmp_path):
    (tmp_path / "outside").mkdir()
    (repo.write(FILES).path / "kb/reports").symlink_to(tmp_path / "outside")
    run = repo.run("audit")
    assert (run.code, list((tmp_path / "outside").iterdir())) == (2, [])
    assert "leads outside the repository" in run.err
