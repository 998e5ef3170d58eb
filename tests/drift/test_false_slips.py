"""Forms that look like slips and are meant, each beside the slip that it looks like."""

import pytest


def uses(term, times):
    return f"We like the {term} here. " * times


def confident(candidates):
    return [candidate for candidate in candidates if candidate[1] != "low"]


@pytest.mark.parametrize(
    ("meant", "slip", "habit"),
    [
        (uses("Tim", 2), uses("tim", 2), uses("TIM", 12)),
        (uses("GPs", 2), uses("gps", 2), uses("GPS", 12)),
        (
            uses("beautifiers", 2),
            uses("beautifeis", 2),
            uses("beautifies", 9),
        ),
        ("It is a can't-rip seal. " * 2, uses("sub-trip", 2), uses("trip", 9) + uses("subtrip", 9)),
        ("It works with Zorbflow too. " * 2, uses("zorbflow", 2), uses("zorb-flow", 9)),
        (uses("dryrun", 2) + "Set `dryrun_mode`.", uses("dryrun", 2), uses("dry-run", 9)),
    ],
    ids=["person", "plural", "derivation", "contraction", "project", "identifier"],
)
def test_only_the_slip_is_confident(found, meant, slip, habit):
    assert not confident(found(meant, habit))
    assert confident(found(slip, habit))


def test_a_name_is_no_rival_of_its_plain_words(found):
    habit = "We bought it from Harbourside today. " * 20
    assert [c[1] for c in found(uses("harbour side", 1), habit)] == ["low"]


def test_the_end_of_a_longer_name_is_no_name(found):
    assert not found("It nears End of Lease. " * 6, "Sign at the start of lease.")


def test_a_name_that_code_closes_up_stays_confident(found):
    habit = "We work with Zorb Cloud daily. " * 9 + "Set `zorbcloud_url`."
    assert confident(found("We work with ZorbCloud daily. " * 2, habit))


@pytest.mark.parametrize(
    ("right", "odd"),
    [("usable", "useable"), ("Zorbflow", "ZorbFlow"), ("autopilot", "auto pilot")],
)
def test_a_slim_majority_does_not_make_an_odd_form_right(found, right, odd):
    assert [c[1] for c in found(uses(right, 3), uses(odd, 7))] == ["low"]
