"""`univocal ask`: the request, the user's command, and the checking of the reply."""

import json
import os
import signal
import subprocess
import sys

import pytest

from support.harbour import KB
from univocal.ask.request import tokens_of

PILOTS = "# Pilots\n\nOnly **pilots** may\nenter the quay’s gate.\n"
FILES = KB | {"docs/pilots.md": PILOTS, "CHANGELOG.md": "# Changes\n\nOld news.\n"}


def opinion(text="Only pilots may enter the quay's gate", path="docs/pilots.md", kind="conflict"):
    quotes = [{"path": path, "text": text}, {"path": "kb/quay.md", "text": "Each ship has"}]
    return {"kind": kind, "why": "They differ.", "quotes": quotes}


def reply(*opinions):
    return json.dumps({"findings": opinions})


def answered(repo, text, *arguments):
    repo.write({"reply.txt": text})
    return repo.run("ask", "--answer", "reply.txt", *arguments)


def command(tmp_path, script):
    (tmp_path / "model.py").write_text(f"import sys, time\n{script}\n")
    return f'"{sys.executable}" "{tmp_path / "model.py"}"'


def test_a_small_scope_is_sent_whole_without_records(repo):
    run = repo.commit(FILES).run("ask")
    assert all(text.strip() in run.out for text in (*KB.values(), PILOTS))
    assert "Old news" not in run.out
    assert "5 files whole" in run.err


def test_a_large_one_sends_the_change_its_neighbours_and_the_glossary(repo):
    filler = {f"docs/f{n}.md": f"# Cargo {n}\n\n{'Crates weigh tons. ' * 99}\n" for n in range(40)}
    repo.commit(FILES | filler).write({"docs/new.md": "# Gate\n\nGuests enter the quay gate.\n"})
    repo.git("add", ".")
    run = repo.run("ask", "--since", "HEAD", "--budget", "3000")
    assert '<text path="docs/new.md" line="1" changed>' in run.out
    assert all(words in run.out for words in ("Only **pilots**", "**Berth**"))
    assert tokens_of(run.out) <= 3000
    assert "raise --budget" in repo.run("ask", "--budget", "10").err


@pytest.mark.parametrize(
    ("flags", "hint"),
    [
        ([], " For changes of code, add --source and --since REF."),
        (["--source"], " For changes of code, add --since REF."),
        (["--since=HEAD"], " For changes of code, add --source."),
        (["--since=HEAD", "--source"], ""),
    ],
)
def test_with_nothing_to_ask_it_names_only_the_flags_that_it_lacks(repo, tmp_path, flags, hint):
    model = command(tmp_path, f"print({reply()!r})")
    repo.commit(FILES).run("ask", "--save", "--source", "--with", model)
    run = repo.run("ask", "--save", *flags)
    assert (run.code, run.err) == (0, f"univocal: No passage has a new line to ask about.{hint}\n")


@pytest.mark.parametrize("wrap", ["%s", "Sure! {not this}\n```json\n%s\n```\nDone.", "\ufeff%s"])
def test_quotes_are_checked_and_the_rest_reported(repo, wrap):
    wrong = [opinion("Nobody said so"), opinion(path="../x.md"), opinion(kind=[]), 7, opinion(" ")]
    repo.write(FILES | {".univocal.toml": 'fail-on = "warning"\n'})
    run = answered(repo, wrap % reply(opinion(), *wrong, opinion()), "--format", "json")
    result = json.loads(run.out)
    (found,) = result["findings"]
    assert (run.code, found["rule"], found["severity"]) == (0, "model-opinion", "info")
    assert [(at["path"], at["line"]) for at in found["locations"]] == [
        ("docs/pilots.md", 3),
        ("kb/quay.md", 3),
    ]
    assert (found["data"], result["checks"]["audit"]["summary"]["dropped"]) == (
        {"kind": "conflict"},
        5,
    )


@pytest.mark.parametrize("name", ["text", "report", "github", "gitlab", "sarif"])
def test_any_format(repo, name):
    run = answered(repo.write(FILES), reply(opinion()), "--format", name)
    assert (run.code, "They differ" in run.out) == (0, True)


def test_a_waiver_applies(repo):
    waiver = "\n<!-- univocal-ignore-file model-opinion: both hold -->\n"
    run = answered(repo.write(FILES | {"docs/pilots.md": PILOTS + waiver}), reply(opinion()))
    assert ("They differ" in run.out, "1 waived" in run.out) == (False, True)


def test_a_reply_is_cached_by_content(repo, tmp_path):
    log = tmp_path / "asked"
    script = f"open({str(log)!r}, 'a').write(sys.stdin.read()[:3]); print({reply(opinion())!r})"
    model = command(tmp_path, script)
    repo.commit(FILES)
    outs = [repo.run("ask", "--with", model).out for _ in range(2)]
    assert (outs[0], log.read_text()) == (outs[1], "You")
    repo.commit({"docs/more.md": "# More\n"}).run("ask", "--with", model)
    assert log.read_text() == "YouYou"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sys.exit('no credit')", "exited with 1: no credit"),
        ("time.sleep(60)", "no reply in 3 seconds"),
        ("print('I cannot help')", "I cannot help"),
        ("print(sys.stdin.read())", "holds no whole JSON object"),
        ('print(\'{"findings": [{"kind": 1}, \')', "holds no whole JSON object"),
        ("", "it is empty"),
        ('print(\'{"findings": ["They differ."]}\')', "no finding in the form asked for"),
        ("print('again ' * 4_000_000, flush=True); time.sleep(60)", "wrote over 20 MB"),
    ],
)
def test_a_failed_slow_or_garbled_command_is_an_error(repo, tmp_path, script, cause):
    run = repo.commit(FILES).run("ask", "--timeout", "3", "--with", command(tmp_path, script))
    assert (run.code, run.out) == (2, "")
    assert cause in run.err


def test_the_settings_cannot_name_a_command(repo):
    run = repo.write(FILES | {".univocal.toml": '[ask]\nwith = "touch ran"\n'}).run("ask")
    assert (run.code, (repo.path / "ran").exists()) == (2, False)


@pytest.mark.parametrize(
    ("text", "stands"),
    [("30 seconds", True), ("2.5 days", True), ("三十秒", True), ("0 seconds", False),
     ("5 days", False), ("or 2", False), ("safe", False)],
)  # fmt: skip
def test_a_quote_stands_only_as_whole_words(repo, text, stands):
    repo.write(FILES | {"a.md": "Wait 30 seconds or 2.5 days. It is unsafe. 等待三十秒以上\n"})
    run = answered(repo, reply(opinion(text, "a.md", kind="Conflict")))
    assert ("They differ" in run.out, "dropped 1" in run.out + run.err) == (stands, not stands)


def test_an_opinion_needs_both_sides(repo):
    one_sided = opinion() | {"why": "Alone.", "quotes": opinion()["quotes"][:1]}
    run = answered(repo.write(FILES), reply(opinion(), one_sided))
    assert ("Alone" in run.out, "dropped 1" in run.out + run.err) == (False, True)


def test_a_named_record_is_refused_with_the_reason(repo):
    run = repo.commit(FILES).run("ask", "CHANGELOG.md")
    assert (run.code, "in CHANGELOG.md; records" in run.err) == (2, True)


def test_no_passage_can_close_its_tag(repo):
    out = repo.commit({"a.md": "# A\n\n`<text>Quay</text>`\n"}).run("ask").out
    assert ("between <text2>" in out, out.count("</text2>")) == (True, 1)


def test_a_command_may_leave_its_input_unread_and_a_server_running(repo, tmp_path):
    done = tmp_path / "done"
    server = f"import os, time\nwhile not os.path.exists({str(done)!r}): time.sleep(0.05)"
    start = f"import subprocess; subprocess.Popen([sys.executable, '-c', {server!r}])"
    model = command(tmp_path, f"{start}; print({reply(opinion())!r})")
    repo.commit(FILES | {"long.md": "# Long\n\n" + "Crates weigh tons.\n\n" * 5_000})
    try:
        run = repo.run("ask", "--timeout", "30", "--with", model)
    finally:
        done.touch()
    assert (run.code, "They differ" in run.out) == (0, True)


def test_an_untracked_file_is_sent_only_under_its_own_name(repo):
    repo.commit(FILES).write({"docs/private.md": "# Mine\n\nThe safe opens with 4711.\n"})
    (repo.path / "docs/link.md").symlink_to("private.md")
    repo.git("add", "docs/link.md")
    for paths in ([], ["."], ["docs"], ["docs/link.md"], ["docs/pilots.md"]):
        assert "4711" not in repo.run("ask", *paths).out
    assert "untracked: docs/private.md" in repo.run("ask").err
    for paths in ([], ["."], ["kb"]):
        assert "4711" in repo.run("ask", *paths, "docs/private.md").out


def test_it_names_what_it_sends_even_if_the_command_fails(repo):
    err = repo.commit(FILES).run("ask", "--with", "exit 1").err
    assert all(path in err.partition("Sending: ")[2] for path in (*KB, "docs/pilots.md"))


@pytest.mark.parametrize(
    "text",
    [
        reply() + reply(opinion())[:-9],
        reply() + '{"fin',
        reply(opinion()) + "{",
        reply(opinion())[:-9] + reply(),
        reply(opinion()) + reply(),
        reply() + " But the timeouts differ.",
        json.dumps({"findings": [], "conflicts": [opinion()]}),
        json.dumps({"findings": [opinion()], "more": [opinion()]}),
        json.dumps(opinion()) + reply(),
        reply(opinion())[:-1] + ', "findings": []}',
        reply(opinion("Nobody said so")),
    ],
)
def test_findings_that_could_be_missed_are_an_error(repo, text):
    run = answered(repo.write(FILES), text)
    assert (run.code, run.out) == (2, "")


def test_a_whole_reply_may_follow_the_request_or_an_empty_draft(repo):
    request = repo.commit(FILES).run("ask").out
    assert answered(repo, f"{request}```json\n{reply()}\n```\n").code == 0
    assert "They differ" in answered(repo, reply() + reply(opinion())).out


def test_it_says_which_quotes_it_dropped(repo):
    run = answered(repo.write(FILES), reply(opinion(), opinion("Nobody said so")))
    assert '"Nobody said so" is not in docs/pilots.md' in run.err


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_the_command_ends_when_ask_does(repo, tmp_path, name):
    os.mkfifo(fifo := tmp_path / "alive")
    model = f"read line; (sleep 20; echo survived) > '{fifo}' & wait"
    arguments = [sys.executable, "-m", "univocal", "ask", "--with", model]
    with subprocess.Popen(arguments, cwd=repo.commit(FILES).path) as ask, fifo.open() as alive:
        ask.send_signal(getattr(signal, name))
        assert alive.read() == ""
