"""The Action's Python, started as action.yml starts it."""

import json
import re

import pytest

from end_to_end.samples import CLEAN, CRITICAL, DRIFT, DUPLICATE, OFFLINE, SPEC, WARNING
from support.github import GitHub
from support.model import completion, serving

REPORT = "kb/reports/ambiguity-report.md"


def annotations(done):
    """The level, file and title of each command; any other kind of command fails the test."""
    pattern = r"::(error|warning|notice) (?:file=([^,]*),[^:]*)?title=univocal ?([\w-]*)::.+"
    return [re.fullmatch(pattern, line).groups() for line in done.stdout.splitlines()]


def sarif_files(text):
    places = (result["locations"][0] for result in json.loads(text)["runs"][0]["results"])
    return [place["physicalLocation"]["artifactLocation"]["uri"] for place in places]


def test_a_critical_finding_fails_the_step_and_still_sets_everything(repo, use):
    repo.commit({f"north site/{name}": text for name, text in (CLEAN | CRITICAL).items()})
    done = use(working_directory="north site", sarif_file="out/it's new.sarif")
    assert (done.returncode, done.outputs["critical"]) == (1, "1")
    assert done.outputs["report"] == f"north site/{REPORT}"
    assert annotations(done) == [("error", "north site/kb/spec.md", "vague-requirement")]
    assert done.outputs["sarif"] == "out/it's new.sarif"
    assert sarif_files(repo.read("out/it's new.sarif")) == ["north%20site/kb/spec.md"]
    assert "Failed: 1 critical finding" in done.summary


def test_checks_and_fail_on_and_the_settings_that_decide_without_them(repo, use):
    repo.commit(CLEAN | CRITICAL | DUPLICATE)
    done = use(checks="drift, vocab", fail_on="warning")
    assert (done.returncode, done.outputs["critical"], done.outputs["warning"]) == (1, "0", "1")
    repo.commit({".univocal.toml": 'fail-on = "never"\n'})
    done = use(checks="audit")
    assert (done.returncode, done.outputs["critical"]) == (0, "1")


def test_paths_narrow_the_findings_whatever_their_names(repo, use):
    names = ("kb/field notes.md", "-tools.md", "kb/it's; new & old.md")
    notes = {name: f"# Part {n}\n\nSee [it](gone{n}.md).\n" for n, name in enumerate(names)}
    repo.commit(CLEAN | CRITICAL | notes | {"-tools.md": DRIFT["docs/tools.md"]})
    repo.commit(
        {"kb/index.md": CLEAN["kb/index.md"] + "".join(f"- [A](<{n[3:]}>)\n" for n in names[::2])}
    )
    repo.commit({name: text for name, text in DRIFT.items() if "tools" not in name})
    done = use(paths="\n  ".join(names) + "\r\n\n")
    assert (done.returncode, {file for _, file, _ in annotations(done)}) == (0, set(names))


def test_quoted_markdown_never_becomes_a_command(repo, use):
    repo.commit(
        CLEAN | {"kb/spec.md": f"{SPEC}\n::warning::The pump ##[warning] should be fast.\n"}
    )
    done = use()
    assert [rule for _, _, rule in annotations(done)] == ["vague-requirement"]
    assert "warning::The pump" in done.stderr
    assert not re.search(r"(?m)^\s*::", done.stderr)
    assert "##[" not in done.stdout + done.stderr


@pytest.mark.parametrize(("strict", "code", "level"), [("", 0, "warning"), ("True", 2, "error")])
def test_a_check_that_cannot_run(repo, use, strict, code, level):
    repo.commit(CLEAN | OFFLINE)
    done = use(strict=strict)
    assert (done.returncode, annotations(done)) == (code, [(level, None, "vocab")])
    assert "NOT CHECKED" in done.summary


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"strict": "yes"}, "strict must be true or false"),
        ({"working_directory": "nowhere"}, "working-directory names no folder"),
        ({"paths": "kb/*.md"}, "kb/*.md: no such file or folder"),
        ({"since": "--no-baseline"}, "--no-baseline"),
        ({"sarif_file": "a.sarif\nb.sarif"}, "must be one line"),
        ({"sarif_file": "kb"}, "can be written"),
    ],
)
def test_a_wrong_input_fails_the_step_and_says_why(repo, use, inputs, cause):
    repo.commit(CLEAN)
    done = use(**inputs)
    assert (done.returncode, done.outputs.get("sarif")) == (2, None)
    assert re.search(f"(?m)^::error .*{re.escape(cause)}", done.stdout)


@pytest.mark.parametrize(("token", "sent"), [("chosen", "Bearer chosen"), ("", None)])
def test_the_token_input_alone_decides_what_the_api_is_sent(repo, use, monkeypatch, token, sent):
    repo.commit(CLEAN | OFFLINE)
    for name in ("GH_TOKEN", "GITHUB_TOKEN"):
        monkeypatch.setenv(name, "the-jobs-own")
    with GitHub() as github:
        monkeypatch.setenv("UNIVOCAL_GITHUB_API_URL", github.url)
        github.release("v0.1.17", {"technical": "PostgreSQL\n"})
        assert use(checks="vocab", token=token).returncode == 0
    assert {request.headers.get("Authorization") for request in github.requests} == {sent}


def test_since_counts_only_what_is_new_in_another_users_checkout(repo, use, monkeypatch):
    repo.commit(CLEAN | CRITICAL | {"site/specs/hose.md": SPEC}).commit(WARNING)
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    done = use(since="HEAD~1")
    assert (done.returncode, done.outputs["critical"], done.outputs["warning"]) == (0, "0", "1")
    assert use(since="HEAD~1", working_directory="site").returncode == 0


def test_a_shallow_checkout_is_explained_and_an_old_sarif_file_is_not_offered(repo, use):
    repo.commit(CLEAN).commit(WARNING | {"old.sarif": "{}"})
    repo.git("clone", "--quiet", "--depth", "1", repo.path.as_uri(), "shallow")
    done = use(working_directory="shallow", since="HEAD~1", sarif_file="old.sarif")
    assert (done.returncode, done.outputs) == (2, {})
    assert "fetch-depth" in done.stdout


def test_no_symlink_in_the_workspace_chooses_where_the_sarif_file_goes(repo, use, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "a.sarif").write_text("mine")
    (repo.path / "out").symlink_to(outside)
    (repo.path / "a.sarif").symlink_to(outside / "a.sarif")
    repo.commit(CLEAN | WARNING).git("add", ".")
    for name in ("out/a.sarif", "out/new/a.sarif", "out/../outside/a.sarif"):
        done = use(checks="audit", sarif_file=name)
        assert (done.returncode, "through a symlink: out" in done.stdout) == (2, True)
    assert use(checks="audit", sarif_file="a.sarif").outputs["sarif"] == "a.sarif"
    assert sarif_files(repo.read("a.sarif")) == ["kb/notes.md"]
    assert [file.read_text() for file in outside.iterdir()] == ["mine"]
    chosen = str(outside / "b.sarif")
    assert use(checks="audit", sarif_file=chosen).outputs["sarif"] == chosen


def test_a_model_reads_the_change_unless_the_run_gets_no_key(repo, use, monkeypatch):
    repo.commit({"a.md": "Gates stay shut.\n"}).commit({"b.md": "Gates stay open.\n"})
    quotes = [{"path": "b.md", "text": "stay open"}, {"path": "a.md", "text": "stay shut"}]
    with serving(completion({"kind": "conflict", "why": "No.", "quotes": quotes})) as model:
        inputs = {"model_url": model.url, "model": "m", "since": "HEAD~", "checks": "audit"}
        monkeypatch.setenv("SECRET_SOURCE", "None")
        done = use(**inputs)
        assert ("NOT CHECKED" in done.stdout, "NOT CHECKED" in done.summary) == (True, True)
        assert annotations(use(**inputs, model_key="k")) == [("warning", "b.md", "model-opinion")]
    assert [login for _, login, _ in model.requests] == ["Bearer k"]


def test_the_page_is_an_output_also_when_the_step_fails(repo, use):
    repo.commit(CLEAN | CRITICAL)
    done = use(html_file="out/page.html")
    assert (done.returncode, done.outputs["html"]) == (1, "out/page.html")
    assert "<mark>fast</mark>" in repo.read("out/page.html")
    assert "html" not in use().outputs


def test_an_older_page_is_no_output_of_a_run_that_could_not_start(repo, use):
    repo.commit(CLEAN | {"page.html": "old", ".univocal.toml": "no = 1\n"})
    done = use(html_file="page.html")
    assert (done.returncode, done.outputs.get("html")) == (2, None)
