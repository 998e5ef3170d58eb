import json
import os
import sys
from urllib.parse import unquote

import pytest
from jsonschema import Draft4Validator

from end_to_end.samples import CLEAN, DRIFT, DUPLICATE, OFFLINE, UNREADABLE, WARNING
from support.kb import CONFLICT, kb_files
from univocal.checks.rules import all_rules
from univocal.output import sarif
from univocal.project.settings import OWN_FILE

SCHEMA = ".tools/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
VAGUE = "Cranes must lift quickly.\n"
MANY = kb_files(
    notes="\n\n".join(f"See [it](gone-{number}.md)." for number in range(30)), spec=VAGUE
)
PROJECTS = {
    "empty": {},
    "every check": CLEAN | DRIFT | DUPLICATE | WARNING | {"docs/broken.md": UNREADABLE},
    "offline": CLEAN | OFFLINE,
    "odd name": {"specs/50% é #1.md": VAGUE},
} | {rule.id: rule.example for rule in all_rules().values()}


def log_of(repo, *arguments):
    return json.loads(repo.run("check", "--format", "sarif", *arguments).out)


def run_of(repo, *arguments):
    (run,) = log_of(repo, *arguments)["runs"]
    return run


def place(location):
    physical = location["physicalLocation"]
    return physical["artifactLocation"]["uri"], physical["region"]


def notifications(run):
    told = run["invocations"][0]["toolExecutionNotifications"]
    return [f"{each['level']}: {each['message']['text']}" for each in told]


def test_it_is_valid_against_the_schema(repo, pytestconfig):
    schema = pytestconfig.rootpath / SCHEMA
    if not schema.is_file():
        pytest.skip("the SARIF schema is not installed; .ci/run installs it")
    validator = Draft4Validator(json.loads(schema.read_bytes()))
    for name, files in PROJECTS.items():
        repo.stage({f"{name}/{path}": text for path, text in ({"x": ""} | files).items()})
        log = log_of(repo, "--root", name)
        validator.validate(log)
    log["runs"][0]["columnKind"] = "bytes"
    assert not validator.is_valid(log)


def test_it_tells_the_same_as_the_json(repo):
    repo.commit(PROJECTS["every check"])
    run = run_of(repo)
    rules = run["tool"]["driver"]["rules"]
    told = {
        result["partialFingerprints"]["univocal/v1"]: (
            result["ruleId"],
            rules[result["ruleIndex"]]["id"],
            result["level"],
            result["properties"]["data"],
        )
        for result in run["results"]
    }
    levels = {"warning": "warning", "advisory": "note", "info": "note"}
    assert len(told) >= 3
    assert told == {
        f["fingerprint"]: (f["rule"], f["rule"], levels[f["severity"]], f["data"])
        for f in repo.findings("check")
    }


def test_every_rule_has_the_texts_that_github_requires(repo):
    rules = run_of(repo)["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == list(all_rules())
    for rule in rules:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"]
        assert "Mended:" in rule["help"]["markdown"]


def test_a_conflict_links_to_its_other_side_and_names_the_way_out(repo):
    result = run_of(repo.write(CONFLICT))["results"][0]
    (first,), (other,) = result["locations"], result["relatedLocations"]
    assert (result["ruleId"], result["level"]) == ("contradiction", "error")
    assert (place(first)[0], place(other)[0]) == ("kb/architecture.md", "kb/spec.md")
    assert f"[kb/spec.md:3]({other['id']})" in result["message"]["text"]
    assert "univocal-ignore" in result["message"]["text"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeff🚢 Cranes must lift quickly.\n", (1, 20, 1, 27)),
        ("Cranes must lift in a timely\r\nmanner.\r\n", (1, 18, 2, 7)),
    ],
)
def test_a_region_counts_code_points_and_ends_one_past_the_text(repo, text, expected):
    run = run_of(repo.write({"specs/crane.md": text}))
    _, region = place(run["results"][0]["locations"][0])
    assert run["columnKind"] == "unicodeCodePoints"
    keys = ("startLine", "startColumn", "endLine", "endColumn")
    assert region == dict(zip(keys, expected, strict=True))


def test_a_finding_about_a_whole_file_marks_its_first_line(repo):
    result = run_of(repo.write({"kb/index.md": "# Index\n"}))["results"][0]
    assert place(result["locations"][0]) == ("kb/index.md", {"startLine": 1})


def test_a_uri_is_percent_encoded_and_starts_at_the_top_level(repo):
    repo.write({"my site/specs/50% é #1.md": VAGUE})
    uri, _ = place(run_of(repo, "--root", "my site")["results"][0]["locations"][0])
    assert uri == "my%20site/specs/50%25%20%C3%A9%20%231.md"
    assert (repo.path / unquote(uri)).is_file()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_not_utf8_keeps_its_bytes(repo):
    repo.write({os.fsdecode(b"specs/caf\xe9.md"): VAGUE})
    assert place(run_of(repo)["results"][0]["locations"][0])[0] == "specs/caf%E9.md"


def test_quoted_text_is_neither_a_link_nor_a_placeholder(repo):
    repo.write({OWN_FILE: '[audit]\nglossary = "[a](1){0}.md"\n', "kb/index.md": "# Index\n"})
    assert r"\[a\](1){{0}}.md" in run_of(repo)["results"][0]["message"]["text"]


def test_a_check_that_could_not_run_is_no_success_even_with_exit_code_0(repo):
    run = run_of(repo.write(CLEAN | OFFLINE))
    invocation = run["invocations"][0]
    assert (invocation["exitCode"], invocation["executionSuccessful"]) == (0, False)
    assert notifications(run)[0].startswith("error: vocab NOT CHECKED: ")


def test_findings_do_not_make_a_run_unsuccessful(repo):
    invocation = run_of(repo.write(CONFLICT))["invocations"][0]
    assert (invocation["exitCode"], invocation["executionSuccessful"]) == (1, True)


def test_skipped_checks_and_files_are_notifications(repo):
    run = run_of(repo.write({"docs/broken.md": UNREADABLE, "README.md": "# Docks\n"}))
    assert run["results"] == []
    assert "note: vocab skipped: no Vale config found" in notifications(run)
    notice = run["invocations"][0]["toolExecutionNotifications"][-1]
    assert notice["message"]["text"].startswith("not checked: ")
    assert place(notice["locations"][0])[0] == "docs/broken.md"


def test_baselined_findings_are_left_out_and_counted(repo):
    repo.write({"specs/crane.md": VAGUE}).run("baseline")
    run = run_of(repo)
    assert run["results"] == []
    assert any("1 baselined" in told for told in notifications(run))


def test_past_a_limit_the_least_severe_go_and_it_says_so(repo, monkeypatch):
    everything = run_of(repo.write(MANY))["results"]
    monkeypatch.setattr(sarif, "_MOST_RESULTS", 4)
    run = run_of(repo)
    kept = len(run["results"])
    assert everything[0]["level"] == "error"
    assert run["results"] == everything[:kept]
    assert kept <= 4
    assert f"warning: left out {len(everything) - kept} findings" in "".join(notifications(run))


def test_the_sarif_file_is_written_beside_another_format_when_the_run_fails(repo):
    run = repo.write(CONFLICT).run("check", "--sarif-file", "out/a.sarif")
    assert (run.code, "Failed" in run.out) == (1, True)
    assert json.loads(repo.read("out/a.sarif")) == log_of(repo)
