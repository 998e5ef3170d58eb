"""The Action's comment on a pull request."""

import json
import re

import pyromark
import pytest

from end_to_end.samples import CLEAN, CRITICAL, DRIFT, SPEC, UNREADABLE, WARNING
from support.github import Reply
from support.pull_request import BOT, PullRequest

CONFLICT = {"kb/notes.md": "# Notes\n\nThe sprinklers stop after 45 minutes.\n"}
WEB = "https://github.example/acme/orchard/blob"


@pytest.fixture
def pull(monkeypatch, tmp_path):
    with PullRequest() as server:
        monkeypatch.setenv("GITHUB_API_URL", server.url)
        monkeypatch.setenv("GITHUB_SERVER_URL", "https://github.example")
        monkeypatch.setenv("GITHUB_REPOSITORY", server.repository)
        monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
        monkeypatch.setenv("UNIVOCAL_COMMENT_TOKEN", "job-token")
        yield server


@pytest.fixture
def push(repo, use, pull, tmp_path):
    """Commits to the branch, and runs the Action for its pull request."""

    def push(files, head="HEAD", **inputs):
        repo.commit(files or {"pump.py": "RATE = 2\n"})
        event = {"number": 7, "base": {"ref": "main"}, "head": {"sha": commit(repo, head)}}
        (tmp_path / "event.json").write_text(json.dumps({"pull_request": event}))
        done = use(**{"comment": "true", "since": "origin/main"} | inputs)
        repo.git("clean", "-fdq")
        return done

    return push


def fork(repo, files=CLEAN):
    repo.commit(files).git("update-ref", "refs/remotes/origin/main", "HEAD")


def commit(repo, name="HEAD"):
    return repo.git("rev-parse", name).strip()


def section(pull, title):
    (comment,) = pull.comments
    return comment["body"].partition(f"### {title}")[2].partition("\n### ")[0]


def test_one_comment_follows_a_branch_from_clean_to_mended(repo, pull, push):
    fork(repo)
    assert (push({}).returncode, pull.writes()) == (0, [])
    assert push(CONFLICT).returncode == 1
    assert {request.headers["Authorization"] for request in pull.requests} == {"Bearer job-token"}
    assert pull.writes() == ["POST"]
    for path, minutes in (("kb/notes.md", 45), ("kb/spec.md", 20)):
        link = f"[`{path}:3`]({WEB}/{commit(repo)}/{path}?plain=1#L3)"
        assert f"{link} `The sprinklers stop after {minutes} minutes.`" in section(pull, "Brings")
    assert "brings 1 critical finding.** The check fails" in pull.comments[0]["body"]
    assert (push({"kb/notes.md": CLEAN["kb/notes.md"]}).returncode, pull.writes()) == (0, ["PATCH"])
    assert pull.comments[0]["body"].endswith("brings no findings.** The check passes.")


def test_a_second_run_on_one_commit_writes_nothing(repo, pull, push, use):
    fork(repo)
    push(WARNING)
    use(comment="true", since="origin/main")
    assert (pull.writes(), len(pull.comments)) == (["POST"], 1)


def test_it_finds_its_own_comment_by_marker_and_author_across_pages(repo, pull, push):
    fork(repo)
    push(WARNING)
    body = pull.comments.pop()["body"]
    for author, text in [("mallory", body), (None, body), (BOT, f"> {body}")] * 70:
        pull.add(author, text)
    others = json.dumps(pull.comments)
    own = pull.add(BOT, body)
    pull.writes()
    push(CRITICAL)
    assert [request.method for request in pull.requests] == ["GET", "GET", "GET", "PATCH"]
    assert "vague-requirement" in own["body"]
    assert json.dumps(pull.comments[:-1]) == others


def test_each_use_of_the_action_has_a_comment_of_its_own(repo, pull, push):
    fork(repo, {f"{site}/{name}": text for site in "ab" for name, text in CLEAN.items()})
    push({"a/kb/spec.md": CRITICAL["kb/spec.md"]}, working_directory="a")
    push({"b/kb/notes.md": WARNING["kb/notes.md"]}, working_directory="b")
    first, second = (comment["body"] for comment in pull.comments)
    assert "/a/kb/spec.md?plain=1#L5" in first
    assert "/b/kb/notes.md?plain=1#L3" in second


def test_without_since_it_still_speaks_of_the_branch_alone(repo, pull, push):
    fork(repo, CLEAN | CRITICAL)
    assert (push({}, since="").returncode, pull.writes()) == (1, [])
    push(WARNING, since="")
    assert "brings 1 warning.** The check fails" in pull.comments[0]["body"]
    assert "vague-requirement" not in pull.comments[0]["body"]


def test_what_is_mended_links_to_the_base_and_alone_starts_no_comment(repo, pull, push):
    fork(repo, CLEAN | CRITICAL | {"README.md": "# Orchard\n\nSee the [plan](plan.md).\n"})
    push({"kb/spec.md": SPEC})
    assert pull.comments == []
    push(WARNING)
    (line,) = section(pull, "Mends").strip().split("\n")
    assert f"`vague-requirement` [`kb/spec.md:5`]({WEB}/{commit(repo, 'origin/main')}/" in line


@pytest.mark.parametrize("fail_on", ["", "never"])
@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {
                "kb/spec.md": CRITICAL["kb/spec.md"][:-1]
                + " <!-- univocal-ignore vague-requirement: a -->\n"
            },
            r"waives a \w+: \\\[vague-requirement",
        ),
        (
            {
                "kb/notes.md": WARNING["kb/notes.md"][:-1]
                + " <!-- univocal-ignore broken-link: a -->\n"
            },
            r"waives a finding: \\\[broken-link",
        ),
        (
            {".univocal.toml": 'exclude = ["kb/notes.md"]\n' + CLEAN[".univocal.toml"]},
            r"excludes a finding: \\\[broken-link",
        ),
        (
            {"kb/spec.md": f"---\nstatus: superseded\n---\n{CRITICAL['kb/spec.md']}"},
            "not checked any more",
        ),
    ],
)
def test_what_is_accepted_is_listed_and_is_no_mend(repo, pull, push, files, said, fail_on):
    fork(repo, CLEAN | CRITICAL | WARNING)
    push(files, fail_on=fail_on)
    assert re.search(said, section(pull, "Baselines, waives or excludes"))
    assert section(pull, "Mends") == ""


def test_what_is_baselined_is_listed(repo, pull, push):
    fork(repo)
    repo.write(CRITICAL).run("baseline")
    repo.git("add", ".")
    assert push({}).returncode == 0
    assert "first baseline accepts 1 block" in section(pull, "Baselines")
    fork(repo, {"pump.py": ""})
    repo.write(WARNING).run("baseline")
    repo.git("add", ".")
    push({})
    assert "baselines a finding: \\[broken-link" in section(pull, "Baselines")


def test_a_pair_that_the_branch_declares_distinct_is_listed(repo, pull, push):
    fork(repo, CLEAN | {".univocal/registry.yaml": "version: 1\ndistinct:\n  - [row, lane]\n"})
    assert (push({}).returncode, pull.comments) == (0, [])
    registry = "version: 1\ndistinct:\n  - [lane, row]\n  - [crate, box]\n"
    assert push({".univocal/registry.yaml": registry}).returncode == 0
    (line,) = section(pull, "Baselines, waives or excludes").strip().split("\n")
    assert line.endswith('this change declares "crate" and "box" distinct')


def test_text_that_cannot_be_read_is_neither_clean_nor_mended(repo, pull, push):
    fork(repo, CLEAN | {"README.md": "# Orchard\n\nSee the [plan](plan.md).\n"})
    push({"README.md": UNREADABLE})
    assert "README.md:1" in section(pull, "Not checked")
    assert section(pull, "Mends") == ""


def test_a_run_that_cannot_start_takes_back_an_earlier_pass(repo, pull, push):
    fork(repo)
    push(WARNING)
    assert push({".univocal.toml": "fail-on = 3\n"}).returncode == 2
    assert "**NOT CHECKED:** .univocal.toml" in pull.comments[0]["body"]


def test_a_checkout_of_the_base_is_not_taken_for_a_mended_branch(repo, pull, push):
    fork(repo)
    push(WARNING)
    head = commit(repo)
    repo.git("switch", "--quiet", "--detach", "origin/main")
    assert push({}, head=head).returncode == 0
    assert "NOT CHECKED:** the checkout does not hold" in pull.comments[0]["body"]


def test_quoted_text_mentions_nobody_and_renders_as_text(repo, pull, push):
    fork(repo)
    noise = "@octo/team #12 GH-3 :tada: \\<img src=x> \\`a\\` www.a.example \\[b\\](c) a@b.example"
    lines = (f"# A\n\nThe {noise} valve closes after {n} minutes.\n" for n in (5, 9))
    push(dict(zip(("kb/spec.md", "kb/a `b) @c.md"), lines, strict=True)))
    options = pyromark.Options.ENABLE_GFM | pyromark.Options.ENABLE_TABLES
    html = pyromark.html(section(pull, "Brings"), options=options)
    assert "contradiction" in html
    assert set(re.findall(r"<(\w+)", html)) == {"ul", "li", "strong", "code", "a"}
    assert all(target.startswith(WEB) for target in re.findall('href="(.*?)"', html))
    outside_code = re.sub(r"<code>.*?</code>|<.*?>", "", html)
    assert "octo/team" in outside_code
    assert not re.search(r"@\w|#\d|GH-\d|:\w+:", outside_code)


def test_a_long_list_keeps_within_the_limit_and_hides_no_waiver(repo, pull, push):
    fork(repo)
    links = "".join(f"See the [map {'é' * 80}](map{n}.md).\n\n" for n in range(400))
    waived = CRITICAL["kb/spec.md"][:-1] + " <!-- univocal-ignore vague-requirement: a -->\n"
    push({"kb/notes.md": f"# Notes\n\n{links}", "kb/spec.md": waived})
    assert (pull.writes(), len(pull.comments[0]["body"].encode()) < 65_536) == (["POST"], True)
    brings = section(pull, "Brings")
    assert brings.count("- **warning**") + int(re.search(r"(\d+) more findings", brings)[1]) == 400
    assert "waives a block" in section(pull, "Baselines")


@pytest.mark.parametrize(("files", "code"), [(WARNING, 0), (CRITICAL, 1)])
def test_a_read_only_token_falls_back_to_the_summary(repo, pull, push, files, code):
    fork(repo)
    pull.is_read_only = True
    done = push(files)
    assert (done.returncode, pull.comments) == (code, [])
    assert re.search("::warning title=univocal::.*403.*pull-requests: write", done.stdout)
    assert "### Brings" in done.summary


def test_a_refused_text_leaves_the_headline_and_no_older_verdict(repo, pull, push):
    fork(repo)
    push(WARNING)
    pull.longest = 300
    done = push(CRITICAL)
    assert (done.returncode, pull.writes()) == (1, ["POST", "PATCH", "PATCH"])
    assert "1 critical finding and 1 warning" in pull.comments[0]["body"]
    assert "422" in done.stdout
    assert "### Brings" in done.summary


@pytest.mark.parametrize(
    "reply",
    [
        Reply(500, b"down"),
        Reply(200, b"<html>"),
        Reply(200, {"message": "no list"}),
        Reply(200, [], cut_off=True),
        Reply(307, b"", (("Location", "/elsewhere"),)),
    ],
)
def test_no_trouble_at_github_changes_the_verdict_or_doubles_the_comment(repo, pull, push, reply):
    fork(repo)
    pull.fail("comments", reply)
    done = push(WARNING)
    assert (done.returncode, done.outputs["warning"], len(pull.requests)) == (0, "1", 1)
    assert "### Brings" in done.summary
    assert "internal error" not in done.stdout
    assert "job-token" not in done.stdout + done.stderr


def test_a_push_a_queue_and_the_default_make_no_request(repo, pull, push, use, tmp_path):
    fork(repo)
    push(CRITICAL, comment="false")
    for event in ({"before": "a"}, {"merge_group": {"base_sha": "a"}}):
        (tmp_path / "event.json").write_text(json.dumps(event))
        assert "::warning" not in use(comment="true").stdout
    assert pull.requests == []


FAST = CRITICAL["kb/spec.md"]
BANNER = "<!-- This file is generated. Do not edit. -->\n"


@pytest.mark.parametrize(
    ("files", "leaves_the_audit"),
    [
        ({"kb/spec.md": None, "old-spec.md": FAST}, True),
        ({"kb/spec.md": None, "kb/spec.txt": FAST}, True),
        ({"kb/spec.md": None, "kb/pump.md": FAST}, False),
        ({"kb/spec.md": None, "kb/archive/spec.md": FAST}, False),
        ({"README.md": f"{BANNER}# Orchard\n\nSee the [plan](plan.md).\n"}, False),
    ],
)
def test_text_that_only_moves_or_hides_is_not_mended(repo, pull, push, files, leaves_the_audit):
    fork(repo, CLEAN | CRITICAL | {"README.md": "# Orchard\n\nSee the [plan](plan.md).\n"})
    push(files | WARNING)
    assert section(pull, "Mends") == ""
    assert ("this change moves it" in section(pull, "Baselines")) == leaves_the_audit


@pytest.mark.parametrize(("corrected", "is_mended"), [(1, False), (2, True)])
def test_drift_is_mended_only_with_its_last_use(repo, pull, push, corrected, is_mended):
    fork(repo, CLEAN | DRIFT | {"docs/tools.md": DRIFT["docs/tools.md"].replace(". ", ".\n")})
    tools = repo.read("docs/tools.md").replace("wheel-barrow", "wheelbarrow", corrected)
    push(WARNING | {"docs/tools.md": tools})
    assert ("vocabulary-drift" in section(pull, "Mends")) == is_mended


def test_an_old_passage_in_another_language_starts_no_comment(repo, pull, push):
    notes = "# Notes\n\nDie Pumpe läuft nur, wenn der Tank voll ist und das Ventil nicht klemmt.\n"
    fork(repo, CLEAN | {"kb/notes.md": notes})
    assert "not in English" in push({"kb/notes.md": f"{notes}\nThe gate is green.\n"}).summary
    assert pull.comments == []


@pytest.mark.parametrize("inputs", [{"strict": "yes"}, {"html_file": "pump.py/page.html"}])
def test_a_step_that_fails_on_an_input_takes_back_an_earlier_pass(repo, pull, push, inputs):
    fork(repo)
    push(WARNING)
    assert push({}, **inputs).returncode == 2
    assert re.search("NOT CHECKED.* The input .* The check fails", pull.comments[0]["body"])
