"""Forms that look like slips and are meant, each beside the slip that it looks like."""

import pytest


def uses(term, times):
    return f"We like the {term} here. " * times


def confident(candidates):
    return [candidate for candidate in candidates if candidate[1] != "low"]


@pytest.mark.parametrize(
    ("meant", "habit"),
    [
        (uses("Tim", 2), uses("TIM", 12)),
        (uses("GPs", 2), uses("GPS", 12)),
        (uses("markdowns", 2), uses("Markdown", 12)),
        (uses("os", 2), uses("OS", 12)),
        ("It is a can't-rip seal. " * 2, uses("trip", 9) + uses("subtrip", 9)),
        ("It works with Zorbflow too. " * 2, uses("zorb-flow", 9)),
        (uses("ZorbCloud", 2), uses("Zorb Cloud", 9)),
    ],
    ids=["person", "plural", "word", "two letters", "contraction", "project", "type"],
)
def test_what_may_be_meant_is_not_confident(found, meant, habit):
    assert not confident(found(meant, habit))


def test_a_name_is_no_rival_of_its_plain_words(found):
    habit = "We bought it from Harbourside today. " * 20
    assert [c[1] for c in found(uses("harbour side", 1), habit)] == ["low"]


def test_the_end_of_a_longer_name_is_no_name(found):
    assert not found("It nears End of Lease. " * 6, "Sign at the start of lease.")


@pytest.mark.parametrize(
    ("right", "odd"),
    [("usable", "useable"), ("Zorbflow", "ZorbFlow"), ("autopilot", "auto pilot")],
)
def test_a_slim_majority_does_not_make_an_odd_form_right(found, right, odd):
    assert [c[1] for c in found(uses(right, 3), uses(odd, 7))] == ["low"]
