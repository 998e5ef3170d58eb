import html
import os
import re
import subprocess

import pyromark
import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.kb import kb_files
from univocal.output.escaping import markdown_block, markdown_text

COMMAND = re.compile(r"(?m)^\s*::|##\[")
PIECES = [*"#-+*_`[]()<>!|~\\&.:= \n", "1", "a", "://", "www", "<b>", "&lt;", "    "]


@pytest.fixture
def workflow(repo, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    hyphenated = "The sub-agent prints ##[error]x. Each sub-agent has a task.\n::error::y\n"
    files = {f"a{n}.md": hyphenated for n in range(2)}
    files |= {f"b{n}.md": "The subagent reads. Each subagent reports.\n" for n in range(2)}
    files["##[error].md"] = "---\ntitle: [a\n---\nA task.\n"
    if os.name == "posix":
        files["::error::.md"] = "A task.\n"
    spec = "Cranes ##[error] must lift quickly. See [it](<##[error]>)."
    repo.write(kb_files(files, spec=spec)).run("prefer", "item", "task")
    return repo


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"check --all --format {name}" for name in ("text", "report", "json", "sarif")),
        "drift --format report",
        "audit --format report",
        "check ##[error]missing.md",
        "prefer ##[error]a b",
        "fix",
    ],
)
def test_no_output_holds_a_workflow_command(workflow, arguments):
    run = workflow.run(*arguments.split())
    assert re.search(r"##[ \\]+(\[|u005b)error", run.out + run.err)
    assert not COMMAND.search(f"{run.out}\n{run.err}")


def test_json_keeps_the_text(workflow):
    assert "##[error].md" in [notice["path"] for notice in workflow.json("check")["notices"]]


def test_a_patch_stays_exact_while_the_runner_looks_away(workflow):
    patch = workflow.run("fix", "--diff").out
    first, *body, last = patch.splitlines()
    token = re.fullmatch(r"::stop-commands::(\w{64})", first)[1]
    assert last == f"::{token}::" and token not in "".join(body)
    subprocess.run(["git", "apply"], cwd=workflow.path, input=patch.encode(), check=True)
    assert workflow.read("a0.md").endswith("x. Each sub-agent has an item.\n::error::y\n")


def test_the_joined_report_has_no_markup_from_a_quote(repo):
    repo.write({"<b>.md" if os.name == "posix" else "b.md": "A ``` **task** <img src=x>.\n"})
    repo.run("prefer", "item", "task")
    rendered = pyromark.html(repo.run("check", "--format", "report").out)
    rendered = re.sub("<li><strong>\\w+</strong>", "", rendered)  # The audit's own labels.
    assert "&lt;img" in rendered and not re.search("<img|<b>|<strong>", rendered)


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_escaped_text_renders_as_itself(text):
    rendered = pyromark.html(markdown_text(f"{text} a"))
    inner = re.fullmatch("<p>([^<]*)</p>\n", rendered)[1]
    assert html.unescape(inner).split() == f"{text} a".split()


@pytest.mark.parametrize("text", ["# a", "## a", "- a", "+ a", "1. a", "2) a", "---", "    a"])
def test_escaped_text_starts_no_block(text):
    assert pyromark.html(markdown_text(text)) == f"<p>{text.strip()}</p>\n"


def test_an_address_is_not_made_a_link():
    assert markdown_text("https://a.test www.a.test") == r"https\://a.test www\.a.test"


def test_a_sample_cannot_close_its_fence():
    assert markdown_block(["```", "<b>"], "text") == ["````text", "```", "<b>", "````"]
