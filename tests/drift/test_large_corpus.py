"""The shortcuts that keep drift quick must not change what it finds."""

import random

from hypothesis import given
from hypothesis import strategies as st

from univocal.checks.drift.uses import TOKEN, words_in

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


@given(st.text("aZ7_- \n\0.é×ɏɐ—語"))
def test_words_are_split_as_the_pattern_would(text):
    assert words_in(text) == TOKEN.findall(text)


def test_an_open_compound_is_found_in_any_case_and_number(drift):
    (data,) = drift("A toolchain helps. " * 3, "Our Tool chains — all. Get a tool chain.")
    assert data["counts"] == {"tool chain": 2, "toolchain": 3}
