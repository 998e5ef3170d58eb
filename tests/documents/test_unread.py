"""Text that could go unread: it is read, or it gets a notice."""

import pytest

from support.documents import parse, words
from univocal.core.errors import UnreadableError


@pytest.mark.parametrize(
    "source",
    [
        "costs $5 and the other $10",
        "between $5 and $10 a month",
        "US$5 here and US$ 6 there",
        "pay $5 or else 6$",
        "$HOME/$USER and $PATH:$HOME",
    ],
)
def test_prices_and_variables_are_prose(source):
    assert [block.prose for block in parse(source).blocks] == [source]


def test_markup_between_prices_is_read():
    assert [block.prose for block in parse("**$5** or **$10**").blocks] == ["$5 or $10"]


@pytest.mark.parametrize("formula", ["$x^2$", "$2 + x$", r"$2 \cdot ab$", "$$a b$$"])
def test_math_stays_hidden(formula):
    assert words(f"low {formula} water") == ["low", "water"]


@pytest.mark.parametrize("opener", ["```", "~~~~ a\n~~~", "<!-- a", "<pre>", "<div a"])
@pytest.mark.parametrize("lead", ["é\n\n\n", "<p>é</p>\n:::a\n\n"])
def test_what_swallows_text_gets_a_notice(lead, opener):
    [notice] = parse(f"{lead}{opener}\ntide\n").notices
    assert (notice.line, notice.message[:13]) == (4, "not checked: ")


@pytest.mark.parametrize("source", ["```\na\n```", "> ```\n> a\n> ```\n", "a\n```\n", "    a"])
def test_nothing_swallowed_is_no_notice(source):
    assert parse(source).notices == []


def test_an_lfs_pointer_is_not_read():
    with pytest.raises(UnreadableError, match="Git LFS pointer"):
        parse("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n")


CONFLICT = "<<<<<<< HEAD\n%s\n||||||| base\n=======\n%s\n>>>>>>> other\n"


@pytest.mark.parametrize(
    ("lead", "form", "kind"),
    [("\n\n", "%s", "paragraph"), ("\n- c\n", "- %s", "item"), ("|c|\n|-|\n", "|%s|", "cell")],
)
def test_both_sides_of_a_conflict_are_read(lead, form, kind):
    document = parse(lead + CONFLICT % (form % "a", form % "b"))
    assert [(b.kind, b.text) for b in document.blocks[-2:]] == [(kind, "a"), (kind, "b")]
    assert [notice.line for notice in document.notices] == [3]


def test_markers_in_code_are_no_conflict():
    document = parse(f"```\n{CONFLICT}```\nHarbour\n=======\n")
    assert ([block.kind for block in document.blocks], document.notices) == (["heading"], [])
