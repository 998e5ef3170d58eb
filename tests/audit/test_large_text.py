"""Text that would take minutes or more if any step were quadratic or backtracked."""

import pytest

SPECS = {
    "dotted name": f"It calls `{'a.' * 60}-`.",
    "full stops": "." * 100_000 + "x",
    "open brackets": "## " + "a(" * 100_000,
    "long column name": f"| a | {'b' * 500_000} |\n|-|-|\n" + "| ship | berth |\n" * 1000,
}


@pytest.mark.parametrize("spec", SPECS.values(), ids=SPECS)
def test_odd_text_is_read(audit, spec):
    found = audit("vague-requirement", spec=f"{spec}\n\nIt must load quickly.")
    assert found == [("critical", "quickly")]


def test_each_of_many_values_conflicts_once(audit):
    spec = "\n\n".join(f"A mooring permit expires after {days} days." for days in range(2, 502))
    assert len(audit("contradiction", spec=spec)) == 499


def test_a_title_of_one_long_word_is_a_concept_like_any_other(audit):
    assert audit("missing-cross-reference", {"kb/page.md": f"# {'a' * 300_000}\n"}) == []


def test_a_link_longer_than_any_path_is_left_alone(audit):
    assert audit("broken-link", spec=f"See [it]({'a/' * 100_000}).") == []
