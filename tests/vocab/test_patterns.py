import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from univocal.checks.vocab.patterns import budget
from univocal.checks.vocab.patterns.pattern import Pattern
from univocal.core.errors import CheckError

EXPRESSIONS = st.recursive(
    st.sampled_from(["a", "b", "A", "[aA]", "[a-b]", "[^a]", ".", r"\w", "(?i:b)"]),
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("({}|{})".format, inner, inner)
        | st.builds("(?:{}){}".format, inner, st.sampled_from(["?", "*", "+", "{2}", "{1,2}"]))
    ),
    max_leaves=6,
)
SHORT_WORDS = ["".join(w) for n in (1, 2, 3) for w in itertools.product("abAB", repeat=n)]


def pattern(text):
    return Pattern(text, budget.Budget())


@given(EXPRESSIONS)
def test_it_agrees_with_re_where_the_dialects_do(text):
    ours = pattern(text)
    expected = {word for word in SHORT_WORDS if re.fullmatch(text, word)}
    assert {word for word in SHORT_WORDS if ours.matches(word)} == expected
    assert ours.spellings("ab") == {word for word in expected if word.lower() == "ab"}


@given(st.text(r"ab()[]{}|?*+\^$.-,:i1", min_size=1, max_size=14))
def test_any_text_is_understood_or_has_one_reason_why_not(text):
    ours = pattern(text)
    states = [ours.words is not None, ours.is_open, bool(ours.invalid), bool(ours.unsupported)]
    assert sum(states) == 1


def test_a_finite_pattern_lists_its_words():
    assert pattern(r"\b[Zz]orb(ed|s)?\b").words == {
        *("Zorb", "Zorbed", "Zorbs"),
        *("zorb", "zorbed", "zorbs"),
    }


@pytest.mark.parametrize("text", ["C++", "foo(", "foo)", "[a", "[z-a]", "*a", "a\\", "a{3,1}"])
def test_what_vale_refuses(text):
    assert pattern(text).invalid


@pytest.mark.parametrize(
    "text",
    [
        *(r"\p{Lu}x", "[[:upper:]]x", "(?<=a)b", r"(a)\1", "^a"),
        "(" * 400 + ")" * 400,
        "((a{999}){999}){999}",
        "((){999}){999}",
        "a{" + "9" * 900 + "}",
        "[a]" * 9000,
    ],
    ids=lambda text: text[:20],
)
def test_what_we_cannot_follow_matches_nothing(text):
    ours = pattern(text)
    assert ours.unsupported
    assert not ours.matches("a")


@pytest.mark.parametrize("text", ["(a+)+b", "(a|a?)*b", "(.*){20}b", "[ab]{200}b"])
def test_patterns_that_make_backtracking_explode(text):
    assert not pattern(text).matches("a" * 200 + "c")
    assert pattern(text).matches("a" * 200 + "b")


def test_the_work_is_bounded(monkeypatch):
    monkeypatch.setattr(budget, "STEPS", 1000)
    with pytest.raises(CheckError, match="too costly"):
        pattern("(.*){20}b").matches("a" * 200)
