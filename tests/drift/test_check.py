import json
import os
import subprocess
import sys

import pytest

from univocal.checks.rules import all_rules

WORDS = [
    *("armour", "behaviour", "candour", "clamour", "colour", "endeavour", "favour", "fervour"),
    *("flavour", "harbour", "honour", "humour", "labour", "neighbour", "odour", "parlour"),
    *("rigour", "rumour", "saviour", "splendour", "tumour", "valour"),
]


def uses(term, times=2):
    return f"We like the {term} here. " * times


def in_two_forms(words):
    return "".join(uses(f"sub-{word}") + uses(f"sub{word}", 3) for word in words)


@pytest.mark.parametrize(
    "rule",
    [rule for rule in all_rules().values() if rule.check == "drift"],
    ids=lambda rule: rule.id,
)
def test_the_rule_example(repo, rule):
    if rule.before:
        repo.commit(rule.before).git("rm", "-qr", ".")
    assert [f["rule"] for f in repo.stage(rule.example).findings("drift")] == [rule.id]
    assert repo.write(rule.mended).findings("drift") == []


def test_a_whole_finding(repo):
    repo.write(
        {"a.md": "# Née\n\n“A” **sub-task** ends. Two sub-tasks.\n", "b.md": uses("subtask", 4)}
    )
    (finding,) = repo.findings("drift", "--fail-on", "warning", "--strict")
    assert finding["message"] == '"sub-task" (2) and "subtask" (4) are one term; prefer "subtask"'
    assert finding["data"] == {
        "terms": ["sub-task", "subtask"],
        "counts": {"sub-task": 2, "subtask": 4},
        "suggested_canonical": "subtask",
        "disposition": "drift",
        "confidence": "high",
        "kind": "compound",
    }
    assert [(at["path"], at["line"], at["column"], at["text"]) for at in finding["locations"]] == [
        ("a.md", 3, 7, "sub-task"),
        ("a.md", 3, 28, "sub-tasks"),
        ("b.md", 1, 13, "subtask"),
        ("b.md", 1, 39, "subtask"),
        ("b.md", 1, 65, "subtask"),
    ]


def test_variants_of_one_concept_are_one_candidate(found):
    texts = uses("sub-task"), uses("sub task"), uses("subtask", 3)
    assert found(*texts) == [("compound", "high", "sub task", "sub-task", "subtask")]


def test_variants_from_two_finders_count_each_use_once(drift):
    (data,) = drift(uses("GitLab", 4), uses("Gitlab", 3), uses("Git Lab"))
    assert data["counts"] == {"Gitlab": 3, "Git Lab": 2, "GitLab": 4}


def test_a_doubtful_term_does_not_join_a_sure_candidate(found):
    texts = uses("organisation"), uses("organization", 3), uses("org")
    assert found(*texts) == [("spelling", "high", "organisation", "organization")]


@pytest.mark.parametrize("entry", ["## Sub-task\n", "- **Sub-task**: a part.\n"])
def test_the_glossary_beats_a_higher_count(found, entry):
    files = {"glossary.md": entry, "a.md": uses("sub-task") + uses("subtask", 9)}
    assert found(files=files) == [("compound", "low", "subtask", "sub-task")]


def test_rank_is_by_confidence_then_what_a_maintainer_would_mend(found):
    assert found(
        uses("repo", 30) + uses("repository", 31),
        "A long-running job stops. " * 30 + "A long running job starts. " * 9,
        uses("tool chain") + uses("toolchain", 20),
        uses("colour") + uses("color", 3),
        uses("sub-task") + uses("subtask", 5),
    ) == [
        ("compound", "high", "sub-task", "subtask"),
        ("spelling", "high", "colour", "color"),
        ("compound", "low", "tool chain", "toolchain"),
        ("abbreviation", "low", "repo", "repository"),
        ("compound", "low", "long running", "long-running"),
    ]


def test_twenty_are_shown(repo):
    repo.write({"a.md": in_two_forms(WORDS)})
    assert [f["data"]["terms"][0][4:] for f in repo.findings("drift")] == WORDS[:20]
    assert [f["data"]["terms"][0][4:] for f in repo.findings("drift", "--all")] == WORDS


def test_five_of_low_confidence_are_shown(repo):
    repo.write({"a.md": "".join(uses(f"sub-{word}") + uses(f"sub{word}") for word in WORDS[:6])})
    assert [f["data"]["confidence"] for f in repo.findings("drift")] == ["low"] * 5
    assert len(repo.findings("drift", "--all")) == 6


def test_a_named_file_narrows_and_gives_the_first_location(repo):
    repo.write({"a.md": uses("colour"), "b.md": uses("color", 9), "c.md": uses("colour", 1)})
    assert repo.findings("drift", "b.md") == []
    assert [f["locations"][0]["path"] for f in repo.findings("drift", "c.md")] == ["c.md"]


def test_a_folder_bounds_the_corpus(repo):
    repo.write({"docs/a.md": uses("colour"), "docs-old/b.md": uses("color", 3)})
    assert len(repo.findings("drift")) == 1
    assert repo.findings("drift", "docs") == []


def test_the_fingerprint_survives_a_change_of_majority(repo):
    (before,) = repo.write({"a.md": uses("colour") + uses("color", 3)}).findings("drift")
    (after,) = repo.write({"b.md": uses("colours", 5)}).findings("drift")
    assert before["data"]["suggested_canonical"] != after["data"]["suggested_canonical"]
    assert before["fingerprint"] == after["fingerprint"]


def test_no_markdown_is_skipped(repo):
    assert repo.write({"a.txt": "x"}).json("drift")["checks"]["drift"]["status"] == "skipped"


def test_every_use_in_a_very_long_line_counts_once(drift):
    (data,) = drift("A tool chain is our toolchain here. " * 10_000 + "A toolchain.")
    assert data["counts"] == {"tool chain": 10_000, "toolchain": 10_001}


def test_the_hash_seed_changes_nothing(repo):
    terms = "GitLab|Gitlab|Git Lab|sub task|sub-tasks|subtask|recieve|receive|repo|repository"
    repo.write({"a.md": in_two_forms(WORDS[:3]), "b.md": "".join(map(uses, terms.split("|")))})
    outputs = {
        subprocess.run(
            [sys.executable, "-m", "univocal", "drift", "--all", "--format", "json"],
            cwd=repo.path,
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "123"
    }
    assert [len(json.loads(output)["findings"]) for output in outputs] == [6]


def test_records_and_emoji_codes_are_no_uses(found):
    prose = {"a.md": "A color, the color, no color.\n"}
    assert found(files=prose | {"CHANGES.md": "A colour, the colour.\n"}) == []
    assert found(files={"b.md": "Done :colour: and done :colour: again.\n"}) == []


def test_kinds_that_are_always_doubtful_need_all(repo):
    repo.write({"a.md": uses("repo") + uses("repository")})
    assert (len(repo.findings("drift")), len(repo.findings("drift", "--all"))) == (0, 1)
