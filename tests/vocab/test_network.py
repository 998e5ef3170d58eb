import os
import time

import pytest

from support.github import NOT_FOUND, VOCABULARIES, GitHub, Reply, Symlink, vale_config
from univocal.checks.vocab import release as remote
from univocal.checks.vocab.api import Api
from univocal.cli.hooks import vocab as hook

LISTING = f"contents/{VOCABULARIES}?ref=v1.0.0"
DEVICES = f"contents/{VOCABULARIES}/devices/accept.txt?ref=v1.0.0"
TECHNICAL = f"contents/{VOCABULARIES}/technical/accept.txt?ref=v1.0.0"
LATEST = "releases/latest"
EVERYTHING = [LISTING, DEVICES, TECHNICAL, "contents/src/.vale.ini?ref=v1.0.0", LATEST]
SECRET = "made-up-token"


def check(repo):
    return repo.json("vocab")["checks"]["vocab"]


def commit_hook(repo):
    run = repo.run(".vale.ini", entry=hook)
    assert run.code == 0
    return " ".join((run.out + run.err).split())


def authorizations(server):
    return [request.headers.get("Authorization") for request in server.requests]


@pytest.fixture
def wait(monkeypatch):
    def put_clock_forward(seconds):
        later = time.time() + seconds
        monkeypatch.setattr(time, "time", lambda: later)

    return put_clock_forward


def test_a_tag_is_fetched_once_and_the_latest_daily(pinned, github, wait):
    first = pinned.json("vocab")
    assert github.asked() == EVERYTHING
    assert pinned.json("vocab") == first
    wait(remote.LATEST_SECONDS + 1)
    assert '"webhook"' in commit_hook(pinned)
    assert github.asked() == []
    github.latest = "v1.0.10"
    (outdated,) = [f for f in pinned.findings("vocab") if f["rule"] == "outdated-pin"]
    assert github.asked() == [LATEST]
    assert outdated["data"] == {"pinned": "v1.0.0", "latest": "v1.0.10"}
    assert outdated["locations"][0]["path"] == ".vale.ini"
    assert pinned.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.parametrize("reply", [NOT_FOUND, Reply(500), Reply(429), Reply(200, {"tag_name": 3})])
def test_failing_to_get_the_latest_is_only_a_note(pinned, github, reply):
    github.fail(LATEST, reply)
    run = pinned.run("vocab", "--strict", "--format", "report")
    assert (run.code, "release: unknown" in run.out) == (0, True)
    github.asked()
    assert check(pinned)["status"] == "ran"
    assert github.asked() == []


def test_an_unknown_tag_never_falls_back(pinned, github):
    result = check(pinned.write({".vale.ini": vale_config("v9.9.9")}))
    assert "@v9.9.9 was not found" in result["message"]
    assert github.asked() == [LISTING.replace("1.0.0", "9.9.9")]


@pytest.mark.parametrize(
    ("reply", "cause", "then"),
    [
        (Reply(503, b"<html>"), "HTTP 503", []),
        (Reply(200, {"content": "x" * 99}, cut_off=True), "no whole JSON", []),
        (Reply(200, b"<html>Log in"), "no whole JSON", []),
        (Reply(200, {"encoding": "base64", "content": "YQ==", "size": 9}), "incomplete", []),
        (Reply(200, {"encoding": "base64", "content": "Y!"}), "damaged", []),
        (Reply(200, {"encoding": "none", "content": ""}), "over 1 MB", []),
        (NOT_FOUND, "could not be fetched", [TECHNICAL.replace("/accept.txt", "")]),
        (Reply(403, {"message": "SSO needed"}), "HTTP 403: SSO needed", []),
        (Reply(429, {}, (("Retry-After", "300"),)), "try again later, or set GH_TOKEN", []),
    ],
)
def test_a_fault_halfway_reports_and_caches_nothing(pinned, github, reply, cause, then):
    github.fail(TECHNICAL, reply)
    result = pinned.json("vocab", "--strict")
    assert (result["exit_code"], result["findings"]) == (2, [])
    assert cause in result["checks"]["vocab"]["message"]
    assert github.asked() == [LISTING, DEVICES, TECHNICAL, *then]
    github.recover()
    assert check(pinned)["summary"]["duplicates"] == 1
    assert github.asked() == EVERYTHING


def test_a_vocabulary_that_only_rejects_is_no_fault(pinned, github):
    github.tags["v1.0.0"][f"{VOCABULARIES}/banned/reject.txt"] = "simply\n"
    assert check(pinned)["summary"]["upstream_vocabularies"] == 2


def test_a_dead_network_does_not_hold_a_commit(pinned, github):
    assert remote.HOOK_SECONDS < 3
    github.fail("", Reply(silent=True))
    assert "cannot be reached" in commit_hook(pinned)
    assert github.asked() == [LISTING]
    github.recover()
    assert check(pinned)["status"] == "ran"
    assert '"webhook"' in commit_hook(pinned)


def test_a_closed_port_says_how_to_work_offline(pinned, monkeypatch):
    with GitHub() as stopped:
        monkeypatch.setenv("UNIVOCAL_GITHUB_API_URL", stopped.url)
    message = check(pinned)["message"]
    assert "cannot be reached" in message
    assert "vocab.local-copy" in message


def test_a_damaged_cache_is_fetched_anew(pinned, github, tmp_path):
    first = pinned.json("vocab")
    github.asked()
    for file in (tmp_path / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:300])
    assert pinned.json("vocab") == first
    assert github.asked() == EVERYTHING


def test_a_moved_repository_is_followed(pinned, github):
    moved = f"/repositories/1/{LISTING}"
    github.fail(f"vale-style/{LISTING}", Reply(301, {}, (("Location", github.url + moved),)))
    assert check(pinned)["status"] == "ran"
    assert github.asked() == [LISTING, moved, *EVERYTHING[1:]]


def test_a_redirect_loop_ends(pinned, github):
    github.fail("", Reply(302, {}, (("Location", "/again"),)))
    assert "TooManyRedirects" in check(pinned)["message"]
    assert github.asked() == [LISTING, *["/again"] * 3]


def test_no_other_server_is_contacted(pinned, github, monkeypatch):
    with GitHub() as other:
        monkeypatch.setenv("GH_TOKEN", SECRET)
        monkeypatch.setenv("GITHUB_API_URL", other.url)
        monkeypatch.setenv("http_proxy", other.url)
        github.fail("", Reply(301, {}, (("Location", f"{other.url}/x"),)))
        assert "redirects away" in check(pinned)["message"]
        assert (github.asked(), other.asked()) == ([LISTING], [])


def test_an_api_on_another_machine_gets_no_token(monkeypatch):
    monkeypatch.setenv("GH_TOKEN", SECRET)
    assert Api("https://mirror.invalid", "a/b", 1)._token == ""
    assert Api("https://api.github.com", "a/b", 1)._token == SECRET


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for gh is a shell script")
@pytest.mark.parametrize(
    ("variables", "sent"),
    [({"GH_TOKEN": "a", "GITHUB_TOKEN": "b"}, "a"), ({"GITHUB_TOKEN": "b"}, "b"), ({}, "stored")],
)
def test_which_token_is_sent(pinned, github, monkeypatch, tmp_path, variables, sent):
    for name, text in [("gh", "#!/bin/sh\necho stored\n"), ("netrc", "default login x password y")]:
        (tmp_path / "bin").mkdir(exist_ok=True)
        (tmp_path / "bin" / name).write_text(text)
        (tmp_path / "bin" / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    for name, value in (variables | {"NETRC": str(tmp_path / "bin/netrc")}).items():
        monkeypatch.setenv(name, value)
    check(pinned)
    assert authorizations(github) == [f"Bearer {sent}"] * len(EVERYTHING)


@pytest.mark.parametrize(("status", "said"), [(401, "Bad credentials"), (403, "IP allow list")])
def test_a_refused_token_is_dropped(pinned, github, monkeypatch, status, said):
    monkeypatch.setenv("GITHUB_TOKEN", SECRET)
    github.fail("", Reply(status, {"message": said}), times=1)
    assert check(pinned)["status"] == "ran"
    assert authorizations(github) == [f"Bearer {SECRET}", *[None] * len(EVERYTHING)]


@pytest.mark.parametrize("token", [SECRET, f"{SECRET}\nmore"])
def test_the_token_reaches_no_output_or_cache(pinned, github, monkeypatch, tmp_path, token):
    monkeypatch.setenv("GH_TOKEN", token)
    github.fail(LISTING, Reply(403, {"message": f"{SECRET} is not allowed"}))
    run = pinned.run("vocab", "--format", "report")
    assert "*** is not allowed" in run.out.replace("\\", "") or "GH_TOKEN holds" in run.out
    cached = b"".join(file.read_bytes() for file in tmp_path.glob("cache/*"))
    assert SECRET.encode() not in cached + (run.out + run.err).encode()


def test_a_private_upstream_says_why_the_token_was_refused(pinned, github, monkeypatch):
    monkeypatch.setenv("GH_TOKEN", SECRET)
    github.fail("", Reply(403, {"message": "SAML enforcement"}), times=1)
    github.fail("", NOT_FOUND)
    assert "SAML enforcement" in check(pinned)["message"]


def test_a_rate_limit_is_no_reason_to_drop_the_token(pinned, github, monkeypatch):
    monkeypatch.setenv("GH_TOKEN", SECRET)
    github.fail("", Reply(403, {"message": "You have exceeded a secondary rate limit"}))
    assert "rate limit is used up" in check(pinned)["message"]
    assert github.asked() == [LISTING]


def test_no_api_version_is_named_since_github_retires_them(pinned, github):
    github.retired_versions.add("2022-11-28")
    assert check(pinned)["summary"]["duplicates"] == 1


def test_a_hook_has_one_allowance_for_all_replies(pinned, github, monkeypatch):
    monkeypatch.setattr(remote, "HOOK_SECONDS", 0.5)
    github.delay = 0.2
    assert "cannot be reached in time; run 'univocal vocab'" in commit_hook(pinned)
    assert check(pinned)["summary"]["duplicates"] == 1


def test_a_hook_out_of_time_leaves_the_latest_to_a_command(pinned, github):
    github.fail(LATEST, Reply(silent=True))
    commit_hook(pinned)
    github.recover()
    assert check(pinned)["summary"]["latest"] == "v1.0.0"


@pytest.mark.parametrize(
    "links",
    [
        {f"{VOCABULARIES}/extra": "../../../../words"},
        {f"{VOCABULARIES}/extra": "../../../../hop/", "hop": "words"},
        {f"{VOCABULARIES}/extra/accept.txt": "../../../../../words/accept.txt"},
        {f"{VOCABULARIES}/extra/accept.txt": "../../../../../hop", "hop": "words/accept.txt"},
    ],
)
def test_a_symlinked_vocabulary_is_read(pinned, github, links):
    files = github.tags["v1.0.0"]
    files |= {"words/accept.txt": "zorbl\n", f"{VOCABULARIES}/NOTES": Symlink("devices/accept.txt")}
    files |= {path: Symlink(target) for path, target in links.items()}
    summary = check(pinned)["summary"]
    assert (summary["upstream_vocabularies"], summary["candidates"]) == (3, 0)


def test_the_folder_of_vocabularies_may_be_a_symlink(pinned, github):
    github.release("v1.0.0", {"technical": "zorbl\n"}, path="src/styles/config/lists")
    github.tags["v1.0.0"][VOCABULARIES] = Symlink("lists")
    assert check(pinned)["summary"]["duplicates"] == 1


@pytest.mark.parametrize("target", ["gone", "extra", "/words", "../../../../../words"])
def test_a_symlink_that_leads_nowhere_is_named(pinned, github, target):
    github.tags["v1.0.0"][f"{VOCABULARIES}/extra"] = Symlink(target)
    assert "extra in nolte/vale-style@v1.0.0 is a symlink" in check(pinned)["message"]
    assert all(asked.startswith(f"contents/{VOCABULARIES}") for asked in github.asked())


@pytest.mark.parametrize("item", [{"type": "submodule"}, {"type": "file", "download_url": None}])
def test_a_vocabulary_in_a_submodule_is_named(pinned, github, item):
    github.fail(LISTING, Reply(200, [{"name": "technical", "type": "dir"}, {"name": "x"} | item]))
    assert "is a submodule" in check(pinned)["message"]
