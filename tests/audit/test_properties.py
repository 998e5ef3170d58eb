"""No grammar and no structure makes a rule crash. `Repo.run` fails on any internal error."""

import itertools
import random

import pytest

from support.kb import kb_files

CONDITIONS = [
    "",
    "After 3 failed attempts, ",
    "If the tide is over 2 m, ",
    "WHEN a ship docks THEN ",
    "Every 5 minutes, ",
    "Within no more than 1 hour, ",
    "Only ",
]
SUBJECTS = [
    "",
    "the client ",
    "no ship ",
    "it ",
    "2 pilots ",
    "`max_size` ",
    "each Tide Pass ",
    "the **limit** of ",
]
MODALS = [
    "",
    "must ",
    "must not ",
    "SHALL never ",
    "is ",
    "is not allowed to ",
    "cannot ",
    "has to ",
    "may ",
]
VERBS = [
    "",
    "retry ",
    "exceed ",
    "be ",
    "default to ",
    "own ",
    "belong to ",
    "be responsible for ",
    "handle ",
]
ENDINGS = [
    "",
    "5",
    "at most 10 MB",
    "one of `a`, `b` or",
    "errors gracefully",
    "no more than",
    "three states: a, b",
    "(a, b/c",
    "by",
]
PIECES = [
    *(
        "",
        "\n",
        "---\ntitle: Berth\n---\n",
        "---\nstatus:\n---\n",
        "# \n",
        "## Status\n",
        "## Glossary\n",
    ),
    *(
        "## Entities\n",
        "[ ](glossary.md#levy)\n",
        "[](#)\n",
        "![]()\n",
        "** **\n",
        "**:**\n",
        "- \n",
        "- **a**\n",
    ),
    *(
        "|  |\n|-|\n| |\n",
        "| a | b |\n|-|-|\n| | 5 |\n",
        "`` ` ``: \n",
        "FR-1:\n",
        "1.\n",
        "> \n",
        "P1-P3\n",
    ),
    *(
        "- [ ] 1.1\n",
        "### Requirement:\n",
        "_Requirements: _\n",
        "two things:\n",
        "<b></b>\n",
        "$ $\n",
    ),
]
PATHS = ["kb/spec.md", "kb/glossary/berth.md", "kb/index.md", "specs/a.md", "specs/001-a/spec.md"]


def sentence(rng):
    text = "".join(map(rng.choice, (CONDITIONS, SUBJECTS, MODALS, VERBS, ENDINGS)))
    words = text.split()
    kept = words[: rng.randint(1, len(words))] if words and rng.random() < 0.2 else words
    return (
        rng.choice(["", "- ", "- **FR-1**: ", "### "]) + " ".join(kept) + rng.choice([".", ":", ""])
    )


@pytest.mark.parametrize("seed", range(4))
def test_generated_grammar(repo, seed):
    rng = random.Random(seed)
    text = "\n\n".join(sentence(rng) for _ in range(1500))
    result = repo.write(kb_files(spec=text)).json("audit", "--all", "--pedantic")
    assert result["checks"]["audit"]["status"] == "ran"
    assert "contradiction" in {finding["rule"] for finding in result["findings"]}


def test_odd_structure(repo):
    rng = random.Random(0)
    repo.write(kb_files())
    for size, _ in itertools.product((1, 2, 6), range(20)):
        repo.write({path: "\n".join(rng.choices(PIECES, k=size)) for path in PATHS})
        assert repo.json("check", "--all")["checks"]["audit"]["status"] == "ran"
