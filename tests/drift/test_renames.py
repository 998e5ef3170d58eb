import subprocess

import pytest

from support.repo import Repo
from univocal.cli import hooks

GUIDE = """\
Each {0} holds one ship for a night.

The clerk assigns a {0} when the tide turns.

Pilots steer to the {0} that the clerk names.

Unpaid {0}s are released at noon.
"""
LEFT = "A storm can close a dock for a week.\n\nThe clerk assigns a dock when ships queue.\n"


def renames(repo, *arguments):
    findings = repo.findings("drift", "--all", *arguments)
    return [
        (f["data"]["confidence"], f["message"]) for f in findings if f["data"]["kind"] == "rename"
    ]


@pytest.fixture
def started(repo):
    return repo.commit({"guide.md": GUIDE.format("dock"), "faq.md": LEFT, "other.md": "Tides.\n"})


def test_a_commit_is_the_evidence_and_the_likest_leftover_comes_first(started):
    started.commit({"guide.md": GUIDE.format("berth")}, "Tidy the guide")
    commit = started.git("rev-parse", "HEAD")[:7]
    [finding] = started.findings("drift")
    assert finding["message"] == (
        f'commit {commit} replaced "dock" with "berth" 4 times; 2 uses remain in 1 file'
    )
    assert [(at["path"], at["line"]) for at in finding["locations"][:2]] == [
        ("faq.md", 3),
        ("faq.md", 1),
    ]
    assert finding["data"] == {
        "terms": ["dock", "berth"],
        "counts": {"dock": 2, "berth": 4},
        "suggested_canonical": "berth",
        "disposition": "drift",
        "confidence": "high",
        "kind": "rename",
    }
    assert (
        f'Commit {commit} ("Tidy the guide") replaced'
        in started.run("drift", "--format", "report").out
    )


def test_the_hook_reads_the_staged_change_and_shows_it_where_it_happened(started):
    started.stage({"guide.md": GUIDE.format("berth")})
    assert (
        'this commit replaces "dock" with "berth" 4 times'
        in started.run("guide.md", entry=hooks.drift).out
    )
    assert started.run("other.md", entry=hooks.drift).out == ""


def test_a_rename_ranks_first_and_beats_the_glossary_and_the_count(started):
    spellings = "The colour fades. " * 9 + "The color runs. " * 8
    started.commit(
        {"guide.md": GUIDE.format("berth"), "glossary.md": "## dock\n", "paint.md": spellings}
    )
    assert [f["data"]["suggested_canonical"] for f in started.findings("drift")] == [
        "berth",
        "colour",
    ]


def test_a_new_spelling_is_one_candidate(repo):
    repo.commit(
        {"guide.md": GUIDE.format("dry-dock"), "faq.md": LEFT.replace("dock", "dry-dock") * 3}
    )
    repo.commit({"guide.md": GUIDE.format("drydock")})
    [finding] = repo.findings("drift")
    assert (finding["data"]["kind"], finding["data"]["terms"]) == (
        "rename",
        ["dry-dock", "drydock"],
    )


def test_a_word_that_both_phrases_share_is_part_of_the_term(repo):
    others = "Work goes on all night. Lamps burn at night. " * 9 + "Ask for the night rate.\n"
    repo.commit({"guide.md": GUIDE.format("night rate"), "faq.md": others})
    repo.commit({"guide.md": GUIDE.format("late rate")})
    assert [f["data"]["terms"] for f in repo.findings("drift")] == [["night rate", "late rate"]]


@pytest.mark.parametrize(
    "leftover",
    [
        {"faq.md": "A berth was formerly a dock. A berth (a.k.a. dock) is wet.\n"},
        {"faq.md": "Run `dock` and `dock --all`.\n"},
        {"faq.md": "| Old | New |\n|-|-|\n| dock | berth |\n\nSo dock → berth.\n"},
        {"faq.md": "Meet us in Dock Street.\n"},
        {"faq.md": "None.\n", "release-notes.md": LEFT},
        {"faq.md": "Cargo waits by the dock, then moves on. " * 60},
    ],
    ids=["explained", "code", "mapped", "in-a-name", "record", "barely-touched"],
)
def test_what_is_no_leftover(started, leftover):
    started.commit(leftover).commit({"guide.md": GUIDE.format("berth")})
    assert renames(started) == []


@pytest.mark.parametrize(
    "template",
    [f"```\n{GUIDE}```\n", "Each {0} holds one ship.\n\n" * 5, GUIDE.replace("{0}", "`{0}`")],
    ids=["example-code", "one-sentence-copied", "code-spans"],
)
def test_what_is_no_sweep(repo, template):
    repo.commit({"guide.md": template.format("dock"), "faq.md": LEFT})
    assert renames(repo.commit({"guide.md": template.format("berth")})) == []


def test_a_reversed_rename_counts_only_the_new_way(started):
    started.commit({"guide.md": GUIDE.format("berth"), "other.md": "Each berth has a lamp.\n"})
    started.commit({"guide.md": GUIDE.format("dock")})
    assert [f["data"]["terms"] for f in started.findings("drift")] == [["berth", "dock"]]


def test_terms_that_the_text_sets_apart_are_in_doubt(started):
    started.commit({"faq.md": "Choose a dock or a berth.\n"}).commit(
        {"guide.md": GUIDE.format("berth")}
    )
    [(confidence, message)] = renames(started)
    assert (confidence, message.rpartition(", but ")[2]) == (
        "low",
        "the text uses the two side by side",
    )


def test_history_is_bounded_by_a_setting(started):
    started.commit({"guide.md": GUIDE.format("berth")}).commit({"other.md": "Low tides.\n"})
    assert len(renames(started.write({".univocal.toml": "drift.history-commits = 2"}))) == 1
    assert renames(started.write({".univocal.toml": "drift.history-commits = 1"})) == []


def test_a_shallow_clone_gives_less_until_it_is_deepened(started, tmp_path):
    started.commit({"guide.md": GUIDE.format("berth")})
    folder = tmp_path / "shallow"
    subprocess.run(["git", "clone", "-q", "--depth=1", started.path.as_uri(), folder], check=True)
    clone = Repo(folder, git=False)
    assert renames(clone) == []
    clone.git("fetch", "-q", "--unshallow")
    assert renames(clone) == renames(clone) == renames(started, "--no-cache") != []


@pytest.mark.parametrize(("old", "new"), [("true", "false"), ("safe", "unsafe"), ("hour", "day")])
def test_a_changed_value_is_no_rename(repo, old, new):
    repo.commit({"guide.md": GUIDE.format(old), "faq.md": LEFT.replace("dock", old)})
    assert renames(repo.commit({"guide.md": GUIDE.format(new)})) == []


def test_uses_in_dated_pages_are_no_leftovers(started):
    started.commit({"guide.md": GUIDE.format("berth"), "2020-01-02-news.md": "A new dock.\n"})
    [(_, message)] = renames(started)
    assert message.endswith("2 uses remain in 1 file")


def test_the_hook_does_not_repeat_an_old_rename(started):
    started.commit({"guide.md": GUIDE.format("berth")})
    started.stage({"guide.md": GUIDE.format("berth") + "\nGulls.\n", "faq.md": LEFT + "\nFog.\n"})
    assert started.run("guide.md", "faq.md", entry=hooks.drift).out == ""


def test_leftovers_that_stood_through_later_edits_are_in_doubt(started):
    started.commit({"guide.md": GUIDE.format("berth")})
    for day in range(6):
        started.commit({"other.md": f"Tides of day {day}.\n"})
    assert [confidence for confidence, _ in renames(started)] == ["low"]
