import re

from hypothesis import given, settings
from hypothesis import strategies as st

from univocal.cli.arguments import parse_command
from univocal.cli.opening import open_project
from univocal.decisions.model import Decisions
from univocal.fix.terms import TermFixer

DECISIONS = Decisions(
    {"task": "item", "sub agent": "helper", "PR": "pull request", "Github": "GitHub"}
)
CHAINED = Decisions({**DECISIONS.preferred, "item list": "agenda", "agent": "sub task"})
WORDS = ["task", "Task", "tasks'", "a task", "An", "a", "sub", "agent", "sub agent", "PR", "list"]
WORDS += ["Github", "é", "😀", "the", "`task`", "[task](task)", "**", "*", '"', "&amp;", "<b>", "."]
GAPS = [" "] * 8 + ["", "\n", "\r\n", "\r", "\n\n", "\n- ", "\n> ", "\n# ", "\n```\n", " | ", "  "]
texts = st.lists(
    st.tuples(st.sampled_from(WORDS), st.sampled_from(GAPS)), min_size=5, max_size=40
).map(lambda pairs: "".join(word + gap for word, gap in pairs))


def planner(repo, decisions):
    flags = parse_command(["fix", "--root", str(repo.path)])
    return TermFixer(open_project(flags), decisions)


def test_nothing_changes_outside_the_reported_spans(repo):
    fixer = planner(repo, DECISIONS)

    @settings(max_examples=300)
    @given(texts)
    def check(text):
        plan = fixer.plan("a.md", text.encode())
        line_starts = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", text))]
        expected, position = "", 0
        for at, new in sorted(plan.changes):
            start = line_starts[at.line - 1] + at.column - 1
            expected += re.escape(text[position:start]) + with_any_line_end(new)
            position = re.compile(with_any_line_end(at.text)).match(text, start).end()
        assert re.fullmatch(expected + re.escape(text[position:]), plan.after.decode())

    check()


def test_a_second_run_changes_nothing(repo):
    fixer = planner(repo, CHAINED)

    @settings(max_examples=300)
    @given(texts)
    def check(text):
        once = fixer.plan("a.md", text.encode()).after
        assert fixer.plan("a.md", once).after == once

    check()


def with_any_line_end(text):
    return r"(?:\r\n|\r|\n)".join(map(re.escape, text.split("\n")))
