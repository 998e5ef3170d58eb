"""`ask` with code, with an endpoint, and with a memory."""

import json
import re

import pytest

from support.model import completion, serving

SAVED = ".univocal/opinions.yaml"
FILES = {
    "README.md": "# Lock\n\nThe gate stays shut at night.\n",
    "docs/tides.md": "# Tides\n\nThe tide is read hourly.\n",
    "gate.py": "def gate_at_night():\n    return 'open'\n",
}


def opinion(said="stays shut", why="They differ.", path="README.md"):
    quotes = [{"path": path, "text": said}, {"path": "gate.py", "text": "return 'open'"}]
    return {"kind": "conflict", "why": why, "quotes": quotes}


def ask(repo, *replies, flags=("--save",)):
    with serving(*replies) as model:
        run = repo.run("ask", "--source", "--url", model.url, "--model", "m", *flags)
    return run, model.requests


def shown(repo):
    findings = json.loads(repo.run("audit", "--format", "json").out)["findings"]
    return [f["severity"] for f in findings if f["rule"] == "model-opinion"]


def test_code_is_sent_only_on_request_and_without_secrets(repo):
    private = [".env", "secrets.yaml", "gate.pem", "ignored.py"]
    repo.commit(FILES | dict.fromkeys(private, "gate night = 4711\n"))
    repo.commit({".gitignore": "ignored.py\n", "door.py": 'gate_password = "4711-x"\nnight = 1\n'})
    repo.write({"untracked.py": "gate night = 4711\n"})
    assert "gate_at_night" not in repo.run("ask").out
    sent = repo.run("ask", "--source").out
    assert ("gate_at_night" in sent, "night = 1" in sent, "4711" in sent) == (True, True, False)


def test_a_saved_opinion_warns_until_a_quote_changes(repo):
    assert ask(repo.commit(FILES), completion(opinion()))[0].code == 0
    assert shown(repo.write({"README.md": "\n" + FILES["README.md"]})) == ["warning"]
    repo.write({".univocal.toml": '[audit.severity]\nmodel-opinion = "critical"\n'})
    assert repo.run("audit").code == 1
    assert shown(repo.write({"gate.py": "def gate_at_night():\n    return 'shut'\n"})) == []


def test_only_what_changed_is_read_again(repo):
    ask(repo.commit(FILES), completion(opinion()))
    run, requests = ask(repo, completion())
    assert (requests, "They differ" in run.out) == ([], True)
    _, [(_, _, body)] = ask(repo.write({"docs/tides.md": "# Tides\n\nDaily.\n"}), completion())
    text = body["messages"][0]["content"]
    assert (text.count(" main>"), 'tides.md" line="1" main>' in text) == (1, True)
    assert shown(repo) == ["warning"]


def test_a_dismissed_opinion_does_not_come_back_in_other_words(repo):
    ask(repo.commit(FILES), completion(opinion()))
    repo.run("baseline")
    repo.write({"README.md": FILES["README.md"] + "\nBoats wait.\n"})
    run, _ = ask(repo, completion(opinion("The gate stays", "Not alike.")))
    assert ("Not alike" in run.out, shown(repo)) == (False, [])


def test_an_interrupted_reading_goes_on_where_it_stopped(repo):
    repo.commit(FILES | {f"p{n}.md": f"# {n}\n\n{'Crates weigh tons. ' * 60}\n" for n in range(4)})
    flags = "--save", "--budget", "1800"
    run, _ = ask(repo, completion(opinion()), (401, {}), flags=flags)
    assert (run.code, shown(repo), "tokens in all" in run.err) == (2, ["warning"], True)
    total = int(re.search(r"takes (\d+) requests", run.err)[1])
    run, requests = ask(repo, completion(), flags=flags)
    assert (run.code, len(requests)) == (0, total - 1)


def test_two_branches_merge(repo):
    repo.commit(FILES).git("branch", "other")
    ask(repo, completion(opinion()), flags=("--save", "README.md"))
    repo.commit({}).git("checkout", "-q", "other")
    said = opinion("read hourly", path="docs/tides.md")
    ask(repo, completion(said), flags=("--save", "docs/tides.md"))
    repo.commit({}).git("merge", "--no-edit", "@{-1}")
    assert shown(repo) == ["warning", "warning"]


@pytest.mark.parametrize("text", ["", "[", "version: 1\nentries: [7]", "version: 2\nentries: []"])
def test_a_damaged_file_is_an_error_and_is_kept(repo, text):
    run, requests = ask(repo.commit(FILES | {SAVED: text}), completion())
    assert (run.code, SAVED in run.err, requests) == (2, True, [])
    assert (repo.run("audit").code, (repo.path / SAVED).read_text()) == (2, text)


def test_the_key_goes_to_the_endpoint_and_is_never_printed(repo, monkeypatch):
    monkeypatch.setenv("UNIVOCAL_MODEL_KEY", "k-4711")
    run, [(path, login, _)] = ask(repo.commit(FILES), (401, {"error": "k-4711 is wrong"}))
    assert (path, login) == ("/v1/chat/completions", "Bearer k-4711")
    assert (run.code, "is wrong" in run.err, "4711" in run.err) == (2, True, False)
    assert "4711" not in repo.run("ask", "--with", "echo $UNIVOCAL_MODEL_KEY").err


def test_a_busy_or_plain_server_is_asked_again(repo):
    run, requests = ask(repo.commit(FILES), (429, {}), (400, {}), completion(opinion()))
    assert ["response_format" in body for _, _, body in requests] == [True, True, False]
    assert "They differ" in run.out


@pytest.mark.parametrize(
    ("reply", "cause", "tries"),
    [
        (completion(read=100), "OLLAMA_CONTEXT_LENGTH", 1),
        (completion(finish="length"), "cut its reply short", 1),
        ((503, {}), "answered 503", 3),
        ((307, {}), "answered 307", 1),
        ((200, []), "no chat completion", 1),
    ],
)
def test_a_server_that_fails_saves_nothing(repo, reply, cause, tries):
    run, requests = ask(repo.commit(FILES), reply)
    assert (run.code, cause in run.err, len(requests)) == (2, True, tries)
    assert not (repo.path / SAVED).exists()


def test_a_retired_feature_is_not_sent(repo):
    spec = "# Old\n\n**Status**: Superseded\n"
    repo.commit(
        FILES | {".kiro/specs/a/requirements.md": spec, ".kiro/specs/a/design.md": "Ropes."}
    )
    assert "Ropes" not in repo.run("ask").out


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", 'GATE_PASSWORD: str = b"4711 x"'),
        ("a.py", 'GATE_API_KEY = (\n    "4711"\n)'),
        ("a.py", 'gate = "redis://:4711@cache"'),
        ("a.py", 'gate = {"Authorization": "Bearer 4711"}'),
        ("a.sh", "export GATE_PASS=4711"),
        ("a.yaml", "- name: GATE_PASSWORD\n  value: x4711  # live"),
        ("Dockerfile", "ENV GATE_TOKEN 4711"),
        ("clientSecrets_live.json", '{"gate": 4711}'),
        ("mine.md", "The gate opens with 4711."),
    ],
)
def test_a_secret_is_not_sent(repo, path, text):
    repo.commit(FILES | {path: f"# gate at night\n{text}\n"}).commit({".gitignore": "mine.md\n"})
    assert "4711" not in repo.run("ask", "--source").out


def test_two_faults_of_one_paragraph_are_both_saved(repo):
    repo.commit(FILES | {"README.md": "The gate stays shut. It never opens.\n"})
    ask(repo, completion(opinion(), opinion("never opens")))
    assert shown(repo) == ["warning", "warning"]


def test_a_reply_of_invented_quotes_stops_no_other_request(repo):
    repo.commit(FILES | {f"p{n}.md": f"# {n}\n\n{'Crates weigh tons. ' * 60}\n" for n in range(4)})
    replies = completion(opinion("invented")), completion(opinion())
    run, _ = ask(repo, *replies, flags=("--save", "--budget", "1800"))
    assert (run.code, "on request 1" in run.err, shown(repo)) == (2, True, ["warning"])


def test_an_ignored_file_of_a_project_in_a_subfolder_is_not_sent(repo):
    repo.commit({"lock/README.md": FILES["README.md"], "lock/mine.py": "gate_at_night = 4711\n"})
    run = repo.commit({".gitignore": "mine.py\n"}).run("ask", "--source", "--root", "lock")
    assert ("stays shut" in run.out, "4711" in run.out) == (True, False)


def test_an_answer_with_no_findings_saves_nothing(repo):
    repo.commit(FILES).write({"reply.txt": '{"findings": []}'})
    assert repo.run("ask", "--answer", "reply.txt", "--save").code == 0
    assert not (repo.path / ".univocal").exists()


def test_saving_says_where(repo):
    repo.commit(FILES).write({"reply.txt": json.dumps({"findings": [opinion()]})})
    assert SAVED not in repo.run("ask", "--answer", "reply.txt").err
    assert SAVED in repo.run("ask", "--answer", "reply.txt", "--save").err


def test_a_closed_standard_input_is_an_empty_reply(repo, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    run = repo.commit(FILES).run("ask", "--answer", "-")
    assert (run.code, "standard input" in run.err, "internal" in run.err) == (2, True, False)
