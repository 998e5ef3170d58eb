from support.kb import CONFLICT, kb_files


def test_annotations_are_capped_by_level_with_the_most_severe_first(repo):
    vague = "\n\n".join(f"Crane K{n} must lift quickly. See [it](gone-{n}.md)." for n in range(12))
    out = repo.write(kb_files(spec=vague)).run("check", "--format", "github").out
    assert [line.split()[0] for line in out.splitlines()] == ["::error"] * 10 + ["::warning"] * 10
    assert out.startswith(
        "::error file=kb/spec.md,line=3,col=20,endColumn=27,title=univocal vague-requirement::"
    )


def test_paths_are_escaped_and_start_at_the_top_level(repo):
    repo.write({"site/specs/a,b 100%.md": "Cranes must lift quickly.\n"})
    out = repo.run("check", "--root", "site", "--format", "github").out
    assert out.startswith("::error file=site/specs/a%2Cb 100%25.md,line=1,")


def test_quoted_markdown_never_becomes_a_command(repo):
    repo.write(
        kb_files(spec="##[group] cranes must lift quickly.\n::stop-commands::x must be reliable.")
    )
    run = repo.run("check", "--format", "github")
    assert "stop-commands" in run.err
    assert "##[" not in run.out + run.err
    assert not any(line.lstrip().startswith("::") for line in run.err.splitlines())
    assert all(line.startswith("::error ") for line in run.out.splitlines())


def test_the_summary_and_the_outputs_are_written_when_the_run_fails(repo, monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.txt")
    monkeypatch.setenv("GITHUB_OUTPUT", "outputs.txt")
    assert repo.write(CONFLICT).run("check", "--format", "github", "--write-report").code == 1
    assert repo.read("outputs.txt") == (
        "critical=1\nwarning=0\nadvisory=0\ninfo=0\nreport=kb/reports/ambiguity-report.md\n"
    )
    assert "| critical | contradiction | `kb/architecture.md:3`<br>`kb/spec.md:3` |" in repo.read(
        "summary.txt"
    )
