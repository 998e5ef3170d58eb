"""Each reason for low confidence, beside a case that looks like it and stays confident."""

import pytest


def uses(term, times):
    return f"We like the {term} here. " * times


@pytest.mark.parametrize(
    ("weak", "strong", "habit"),
    [
        (uses("sub-task", 2) + "`sub-task`", uses("sub-task", 2), uses("subtask", 5)),
        (uses("Zorbnet", 4), uses("Zorbnet", 2), uses("ZorbNet", 10)),
        (uses("Toml", 2) + "Call `Toml`.", uses("Toml", 2), uses("TOML", 10)),
    ],
    ids=["code", "name", "type"],
)
def test_a_weak_candidate_is_low(found, weak, strong, habit):
    assert [candidate[1] for candidate in found(weak, habit)] == ["low"]
    assert [candidate[1] for candidate in found(strong, habit)] in (["high"], ["medium"])


def test_an_irregular_form_completes_no_compound(found):
    assert found(uses("re-lend", 2), "They relent at last. " * 5) == []


def test_the_open_noun_is_no_stray_beside_a_hyphenated_modifier(found):
    texts = "A part-time cook came. " * 10, "A parttime cook left. " * 2, "He is part time. " * 2
    assert found(*texts) == [("compound", "low", "parttime", "part-time")]
