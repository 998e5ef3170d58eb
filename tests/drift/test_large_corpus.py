"""The shortcuts that keep drift quick must not change what it finds."""

import random

from univocal.checks.drift.corpus.inventory import Inventory
from univocal.checks.drift.corpus.uses import FileWords
from univocal.checks.drift.finders.meaning import sample
from univocal.markdown.parse import parse_file

VARIANTS = [
    ["wheelbarrow", "wheel barrow", "wheel-barrow"],
    ["GitHub", "Github", "git hub"],
    ["colour", "color"],
    ["repository", "repo"],
    ["filename", "file name", "file-name"],
    ["necessary", "neccessary"],
]


def test_a_named_file_gets_its_share_of_the_whole_result(repo):
    rng = random.Random(1)
    terms = [term for variants in VARIANTS for term in variants]
    files = {
        f"{number}.md": "".join(
            f"We mend the {t} today, at {number}.\n\n" for t in rng.sample(terms, 4)
        )
        for number in range(14)
    }
    whole = [finding["data"] for finding in repo.write(files).findings("drift", "--all")]
    assert len(whole) >= 5
    for name, text in files.items():
        own = [data for data in whole if any(f"the {t} today" in text for t in data["terms"][:-1])]
        assert [finding["data"] for finding in repo.findings("drift", "--all", name)] == own


def drawn(text):
    document = parse_file("a.md", text.encode())
    return set(sample.Sample(Inventory([FileWords.of(document)])).words)


def test_an_edit_does_not_redraw_the_sample(monkeypatch):
    monkeypatch.setattr(sample, "MOST_CHARACTERS", 2000)
    text = "".join(f"row{number}\n\n" for number in range(1000))
    before = drawn(text)
    assert 200 < len(before) < 400
    assert drawn(f"An added sentence\n\n{text}") - {"an", "added", "sentence"} == before
