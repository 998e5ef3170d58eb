import pytest

from support.kb import CONFLICT, kb_files

VAGUE = "The gate must open quickly."
OTHER = "The pump must be reliable."
WAIVER = "<!-- univocal-ignore vague-requirement: the tender's wording -->"


def audit(repo, files, *flags):
    result = repo.write(files).json("audit", "--no-report", *flags)
    blocking = [f for f in result["findings"] if f["severity"] == "critical"]
    return [f["locations"][0]["text"] for f in blocking], [n["message"] for n in result["notices"]]


@pytest.mark.parametrize(
    "body",
    [
        f"{WAIVER}\n{VAGUE}\n\n{OTHER}",
        f"{WAIVER}\n\n{VAGUE}\n\n{OTHER}",
        f"{VAGUE} {WAIVER}\n\n{OTHER}",
        f"{WAIVER} {VAGUE}\n\n{OTHER}",
        f"{OTHER}\n\n{WAIVER}\n{VAGUE}",
        f"- {VAGUE} {WAIVER}\n- {OTHER}",
        f"- {WAIVER} {VAGUE}\n- {OTHER}",
        f"- {OTHER}\n  {WAIVER}\n- {VAGUE}",
        f"{WAIVER}\n- Tides turn.\n- {VAGUE}\n\n{OTHER}",
        f"| Id | Rule |\n|-|-|\n| R1 {WAIVER} | {VAGUE} |\n| R2 | {OTHER} |",
        f"Café ☕.\n\n{WAIVER.replace(' wording', chr(10) + 'wording')}\n{VAGUE}\n\n{OTHER}",
    ],
)
def test_a_waiver_covers_the_block_that_it_stands_in_or_before(repo, body):
    assert audit(repo, kb_files(spec=body)) == (["reliable"], [])


def test_words_after_a_comment_on_its_line_are_still_checked(repo):
    assert audit(repo, kb_files(spec=f"<!-- R1 --> {VAGUE}")) == (["quickly"], [])


def test_a_waiver_in_code_is_none(repo):
    assert audit(repo, kb_files(spec=f"```\n{WAIVER}\n```\n{VAGUE} `{WAIVER}`")) == (
        ["quickly"],
        [],
    )


def test_a_file_waiver_covers_its_own_file_and_rules(repo):
    waiver = "<!-- univocal-ignore-file vague-requirement, undefined-term: a draft -->"
    body = f"{VAGUE}\n\nEach ship must hold a **mooring permit**.\n\n{waiver}"
    assert audit(repo, kb_files({"specs/pump.md": OTHER}, spec=body)) == (["reliable"], [])
    assert "Findings left out: 2 waived." in repo.run("check").out


@pytest.mark.parametrize("side", ["kb/spec.md", "kb/architecture.md"])
def test_either_side_of_a_conflict_can_waive_it(repo, side):
    waived = CONFLICT[side].replace("\n\n", "\n\n<!-- univocal-ignore contradiction: known -->\n")
    assert audit(repo, CONFLICT | {side: waived}) == ([], [])


def test_waiving_a_term_where_it_is_reported_waives_all_its_uses(repo):
    uses = "The Harbour Ledger must list ships.\n\nA clerk must sign the Harbour Ledger."
    assert audit(repo, kb_files(spec=uses))[0] == ["Harbour Ledger"]
    waiver = "<!-- univocal-ignore undefined-term: a product -->"
    assert audit(repo, kb_files(spec=f"{waiver}\n{uses}")) == ([], [])


@pytest.mark.parametrize(
    ("comment", "notice"),
    [
        ("univocal-ignore contradiction: old", "the waiver for contradiction matches no finding"),
        ("univocal-ignore vague-requirment: why", "did you mean 'vague-requirement'?"),
        ("univocal-ignore vague-requirement", "until a reason follows"),
        ("univocal-ignore vague-requirement:  ", "until a reason follows"),
        ("univocal-ignore vague-requirement: REASON", "until a reason follows"),
        ("univocal-ignore", "write it as <!-- univocal-ignore RULE: reason -->"),
        ("univocal-ignore vague-requirement because", "write it as"),
    ],
)
def test_a_waiver_with_no_effect_is_reported(repo, comment, notice):
    blocking, [message] = audit(repo, kb_files(spec=f"<!-- {comment} -->\n{VAGUE}"))
    assert blocking == ["quickly"]
    assert notice in message


def test_a_waiver_is_not_unused_when_its_rule_did_not_run(repo):
    repo.write(kb_files(spec=f"{WAIVER}\n{VAGUE}"))
    assert repo.json("drift")["notices"] == []
    assert audit(repo, {".univocal.toml": 'audit.severity.vague-requirement = "off"'}) == ([], [])


def test_a_waived_use_is_no_drift(repo):
    quote = "<!-- univocal-ignore vocabulary-drift: a quotation -->\nA sub-agent is a sub-agent.\n"
    repo.write({"a.md": "A subagent, a subagent, a subagent and a subagent.\n", "b.md": quote})
    assert repo.findings("drift") == []
    [finding] = repo.write({"c.md": "One more sub-agent.\n"}).findings("drift")
    assert [at["path"] for at in finding["locations"] if "-" in at["text"]] == ["c.md"]


@pytest.mark.parametrize("name", ["vague-requirement", "audit"])
def test_per_path_ignores(repo, name):
    settings = f'[per-path-ignores]\n"specs/old-*" = ["{name}"]\n'
    files = {".univocal.toml": settings, "specs/old-gate.md": VAGUE, "specs/pump.md": OTHER}
    assert audit(repo, files) == (["reliable"], [])


def test_per_path_ignores_must_name_real_rules(repo):
    run = repo.write({".univocal.toml": 'per-path-ignores.docs = ["broken-links"]'}).run("check")
    assert run.code == 2
    assert ".univocal.toml" in run.err and "did you mean 'broken-link'?" in run.err


@pytest.mark.parametrize("form", ["text", "json", "github", "report", "sarif"])
def test_a_blocking_message_names_the_way_out(repo, form):
    assert (
        "univocal-ignore contradiction: REASON"
        in repo.write(CONFLICT).run("check", "--format", form).out
    )


def test_the_way_out_of_a_finding_about_a_whole_file_works(repo):
    [finding] = repo.write({"kb/index.md": "# Index\n"}).findings("audit")
    waiver = "<!-- univocal-ignore-file missing-glossary: REASON -->"
    assert f"put {waiver} in kb/index.md" in finding["recommendation"]
    assert audit(repo, {"kb/index.md": waiver.replace("REASON", "no terms yet")}) == ([], [])


def test_a_waiver_may_follow_the_last_column(repo):
    waiver = "<!-- univocal-ignore vague-requirement: from the tender -->"
    rows = f"| R1 | The gate must open quickly. | {waiver}\n| R2 | The pump must be reliable. |"
    found = repo.write(kb_files(spec=f"| id | text |\n|---|---|\n{rows}")).findings("check")
    assert [f["data"].get("phrase") for f in found if f["severity"] == "critical"] == ["reliable"]
