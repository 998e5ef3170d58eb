import itertools
import re

import pytest
import re2
from hypothesis import given
from hypothesis import strategies as st

from univocal.checks.vocab.pattern import Pattern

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


@given(EXPRESSIONS)
def test_it_agrees_with_re_where_the_dialects_do(text):
    ours = Pattern(text)
    expected = {word for word in SHORT_WORDS if re.fullmatch(text, word)}
    assert {word for word in SHORT_WORDS if ours.matches(word)} == expected
    assert all(word.lower().startswith(ours.prefix) for word in expected)


@given(st.text(r"ab()[]{}|?*+\^$.-,:i1", min_size=1, max_size=14))
def test_any_text_lists_only_words_that_re2_matches(text):
    assert all(re2.fullmatch(text, word) for word in Pattern(text).words or ())


def test_a_finite_pattern_lists_its_words():
    assert Pattern(r"\b[Zz]orb(ed|s)?\b").words == {
        *("Zorb", "Zorbed", "Zorbs"),
        *("zorb", "zorbed", "zorbs"),
    }


@pytest.mark.parametrize("text", ["C++", "foo(", "foo)", "[a", "[z-a]", "*a", "a\\", "a{3,1}"])
def test_what_vale_refuses(text):
    assert Pattern(text).error


@pytest.mark.parametrize(
    "text",
    [
        *("(?<=a)b", r"(a)\1"),
        "((a{999}){999}){999}",
        "((){999}){999}",
        "a{" + "9" * 900 + "}",
        "[a]" * 9000,
    ],
    ids=lambda text: text[:20],
)
def test_what_we_cannot_follow_matches_nothing(text):
    ours = Pattern(text)
    assert not ours.error
    assert not ours.matches("a")


@pytest.mark.parametrize("text", ["(a+)+b", "(a|a?)*b", "(.*){20}b", "[ab]{200}b"])
def test_patterns_that_make_backtracking_explode(text):
    assert not Pattern(text).matches("a" * 200 + "c")
    assert Pattern(text).matches("a" * 200 + "b")
