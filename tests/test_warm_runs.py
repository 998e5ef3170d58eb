"""A warm run prints what a cold one prints, whatever happened to the files or the cache between."""

import json
import random
import shutil

import pytest

from support.harbour import KB
from support.repo import Repo

SENTENCES = (
    *("The sub-agent waits at the quay.", "Each subagent logs its colour.", "A sub agent sleeps."),
    *("We keep it on GitHub for now.", "It lives on Github too.", "The color is set in the repo."),
    *("Clone the repository, then `moor`.", "They recieve a rope.", "Ships receive a rope here."),
    *("The mooring timeout MUST be 60 seconds.", "See [fees](../docs/p0.md#fees).", "## Fees"),
    *("The Harbour Master MUST reply quickly.", "Read `docs/p1.md` first.", "Café nets dry."),
)
PAGES = [f"{folder}/p{number}.md" for folder in ("docs", "kb") for number in range(4)]


def page(chance):
    lines = (f"{chance.choice(SENTENCES)} Tide {chance.randrange(99)}." for _ in range(9))
    return "# Page\n\n" + "\n\n".join(lines).replace("Fees Tide", "Fees\n\nTide") + "\n"


def existing(repo):
    return [path for path in PAGES if (repo.path / path).exists()]


def edit(repo, chance, _):
    repo.stage({path: page(chance) for path in chance.sample(PAGES, chance.choice((1, 1, 4)))})


def rename(repo, chance, _):
    old, new = chance.choice(existing(repo)), chance.choice(PAGES)
    repo.stage({old: None} | {new: repo.read(old)})


def mirror(repo, chance, _):
    original = repo.read(chance.choice(existing(repo)))
    repo.stage(dict.fromkeys(chance.sample(PAGES, 3), original))


def delete(repo, chance, _):
    repo.stage(dict.fromkeys(chance.sample(existing(repo), len(existing(repo)) > 3)) | KB)


def switch(repo, chance, _):
    repo.commit(KB).git("checkout", "-q", chance.choice(("one", "two")))


def damage(_, chance, cache):
    for path in cache.iterdir():
        content = bytearray(path.read_bytes() or b"a")
        content[chance.randrange(len(content))] ^= 1
        path.write_bytes(chance.choice((content, content[: len(content) // 2])))


def share(repo, chance, cache):
    """Another clone uses the cache, and then the cache goes back to how it was."""
    older = {path: path.read_bytes() for path in cache.iterdir()}
    other = Repo(repo.path.with_name("other"))
    other.commit({path: page(chance) for path in PAGES}).run("check", PAGES[0])
    shutil.rmtree(other.path)
    edit(repo, chance, cache)
    repo.run("check", existing(repo)[0])
    for path, content in older.items():
        path.write_bytes(content)


@pytest.mark.parametrize("seed", range(3))
def test_warm_equals_cold(repo, tmp_path, seed):
    chance, checks = random.Random(seed), set()
    repo.commit(KB | {path: page(chance) for path in PAGES}).git("branch", "two")
    repo.git("checkout", "-qb", "one")
    repo.run("check", PAGES[0])
    for step in chance.sample([edit, rename, mirror, delete, switch, damage, share] * 2, 14):
        step(repo, chance, tmp_path / "cache")
        named = chance.sample(existing(repo), chance.choice((0, 1, 1, 2)))
        arguments = ("check", "--format", "json", "--all", *named)
        warm = repo.run(*arguments)
        assert warm == repo.run(*arguments, "--no-cache"), step.__name__
        checks.update(finding["check"] for finding in json.loads(warm.out)["findings"])
    assert checks == {"audit", "drift"}


@pytest.mark.parametrize("seed", range(3))
def test_naming_a_file_finds_what_a_whole_run_finds_in_it(repo, seed):
    chance = random.Random(seed)
    repo.commit(KB | {path: page(chance) for path in PAGES})

    def found(*named):
        return {(f["rule"], f["message"]) for f in repo.findings("check", "--all", *named)}

    assert set().union(*map(found, [*PAGES, *KB])) == found()


def test_a_named_page_answers_for_the_links_into_it(repo):
    repo.commit(KB | {"README.md": "# Port\n", "guide.md": "# Guide\n"})
    repo.write({"kb/quay.md": KB["kb/quay.md"] + "\nSee [fees](../#fees).\n"})
    assert [f["rule"] for f in repo.findings("check", "README.md")] == ["broken-link"]
