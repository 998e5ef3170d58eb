"""stale-reference: an agent, a skill, a slash command or a tool loses its name."""

import json

from univocal.cli.hooks import drift

SKILL, COMMAND = ".claude/skills/mooring/SKILL.md", ".claude/commands/moor.md"
BODY = "Tie the boat up.\n\nCheck each line twice.\n"


def told(repo):
    found = json.loads(repo.run("--format", "json", entry=drift).out)["findings"]
    return [
        (f["data"]["name"], f["data"]["now"], [at["line"] for at in f["locations"]])
        for f in found
        if f["rule"] == "stale-reference"
    ]


def skill(name):
    return f"---\nname: {name}\n---\n\n{BODY}"


def test_a_name_in_frontmatter(repo):
    readme = "Use `port:moor`.\n\n```\n/port:moor now\n```\n\n`port:moor` was renamed.\n"
    repo.commit({SKILL: skill("port:moor"), "README.md": readme})
    assert told(repo.stage({SKILL: skill("dock:moor")})) == [("port:moor", "dock:moor", [1, 4])]
    repo.commit({SKILL: skill("dock:moor")})
    assert "renamed port:moor to dock:moor" in repo.run("drift").out


def test_a_name_that_another_prompt_keeps(repo):
    other = {".claude/agents/hand.md": skill("tie-up"), "README.md": "Use `tie-up`.\n"}
    repo.commit({SKILL: skill("tie-up"), **other})
    assert not told(repo.stage({SKILL: skill("make-fast")}))


def test_a_name_in_an_example(repo):
    repo.commit({SKILL: "```yaml\nname: tie-up\n```\n", "README.md": "Use `tie-up`.\n"})
    assert not told(repo.stage({SKILL: "```yaml\nname: make-fast\n```\n"}))


def test_a_slash_command_gains_a_prefix(repo):
    repo.commit({COMMAND: BODY, "README.md": "Run `/moor fast`.\n\nWe `moor` at `/moor/a`.\n"})
    repo.stage({COMMAND: None, ".claude/commands/port.moor.md": BODY})
    assert told(repo) == [("moor", "port.moor", [1])]


def test_a_tool_whose_function_keeps_the_name(repo):
    code = '@tool(name="{}")\ndef tie_up():\n    pass\n'.format
    readme = "The `tie_up` tool moors.\n\nThe tool calls `tie_up()`.\n\nImport `tie_up`.\n"
    repo.commit({"src/port.py": code("tie_up"), "README.md": readme})
    assert told(repo.stage({"src/port.py": code("make_fast")})) == [("tie_up", "make_fast", [1])]
