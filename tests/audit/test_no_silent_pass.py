"""Ways in which a contradiction could slip past the gate without a word."""

import pytest

from univocal.cli import hooks

CLASH = "The gate MUST log arrivals.\n\nThe gate MUST NOT log arrivals.\n"
SPEC = "specs/gate.md"


def test_a_feature_outside_specs_needs_no_pointer(repo):
    files = {".specify/memory/constitution.md": "# Rules\n", "work/gate/plan.md": "# Plan\n"}
    assert repo.write(files | {"work/gate/spec.md": CLASH}).run("check").code == 1


@pytest.mark.parametrize(
    "text",
    [f"---\ntitle: x\n\n# Gate\n\n{CLASH}\n---\n", f"<pre>\nls\n\n{CLASH}\n<pre>\nls\n</pre>\n"],
)
def test_what_is_closed_late_does_not_pass(repo, text):
    assert repo.write({SPEC: text.replace("MUST", "must")}).run("check").code == 2


def test_a_status_about_something_else_retires_nothing(repo):
    text = f"# Gate\n\n**Status**: Deprecated routes removed\n\n{CLASH}"
    assert repo.write({SPEC: text}).run("check").code == 1


def test_a_hook_says_when_a_change_retires_a_spec(repo):
    repo.commit({SPEC: "# Gate\n"}).stage({SPEC: f"# Gate\n\n**Status**: Superseded\n\n{CLASH}"})
    assert "makes it a record" in repo.run(SPEC, entry=hooks.audit).out


def test_a_symlink_to_other_text_gets_a_notice(repo):
    (repo.write({"specs/gate.txt": CLASH}).path / SPEC).symlink_to("gate.txt")
    assert "which is not Markdown" in repo.run("check").out


@pytest.mark.parametrize(
    ("before", "code"),
    [("<think>The form is ", 2), ("The fees conflict.\n\n", 2), ("<think>No.</think>Result:\n", 0)],
)
def test_an_empty_reply_counts_only_when_it_says_nothing_else(repo, before, code):
    repo.commit({SPEC: "# Gate\n"}).write({"reply.txt": before + '{"findings": []}'})
    assert repo.run("ask", "--answer", "reply.txt").code == code
