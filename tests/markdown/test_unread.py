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


@pytest.mark.parametrize("opener", ["```", "~~~~ a\n~~~", "<!-- a", "<pre>"])
@pytest.mark.parametrize("lead", ["é\n\n\n", "<p>é</p>\n:::a\n\n"])
def test_what_swallows_text_gets_a_notice(lead, opener):
    source = f"{lead}{opener}\nThe tide is low.\n"
    [notice] = parse(source).notices
    is_fence = not opener.startswith("<")
    assert (notice.line, notice.message.startswith("not checked: ")) == (4, not is_fence)
    assert ("tide" in words(source)) == is_fence


@pytest.mark.parametrize("source", ["```\na\n```", "> ```\n> a\n> ```\n", "a\n```\n", "    a"])
def test_nothing_swallowed_is_no_notice(source):
    assert parse(source).notices == []


PROSE = "\nThe tide is low.\n\n"
SAMPLE = "```markdown\nRun it like this:\n```sh\nls\n```\n```\n"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (f"```sh\nls\n{PROSE}```sh\npwd\n```\n", 1),
        (f"```sh\nls\n{PROSE}```\npwd\n```\n", 1),
        (f"```sh\nls\n{PROSE}```sh\npwd\n```\n\n```\nid\n```\n", 1),
        ("- a\n\n  ```sh\n  ls\n\n  The tide is low.\n", 3),
        ("```\nls\n\n## Limits\n", 1),
        ("```\nls\n\n- ships must wait\n", 1),
        (f"{SAMPLE}{PROSE}```sh\npwd\n```\n", 6),
    ],
)
def test_prose_behind_a_missing_end_is_read(source, line):
    assert [notice.line for notice in parse(source).notices] == [line]
    assert {"tide", "Limits", "ships"} & set(words(source))


@pytest.mark.parametrize("source", [f"<!-- a\n{PROSE}<!-- b -->\n", f"```sh\nls\n{PROSE}" * 8])
def test_prose_that_stays_hidden_is_named(source):
    assert parse(source).notices[-1].message.startswith("not checked")


@pytest.mark.parametrize(
    "source",
    [
        "```sh\n# List all the files\nls -l\nmake all tests\n",
        "```sh\nls\n\n```sh\npwd\n```\n",
        SAMPLE,
        f"{SAMPLE}\n```sh\npwd\n```\n",
        f"````markdown\n{PROSE}```sh\nls\n```\n````\n{PROSE}",
        f"```text\n{PROSE}```\n",
        f"<!-- a\n{PROSE}<!-- b -->\n-->\n",
    ],
)
def test_code_and_samples_hide_no_prose(source):
    assert parse(source).notices == []


@pytest.mark.parametrize(
    "html",
    [
        *("<div a\nlow tide", "<p>a < b\nlow tide</p>", "<div a<b>\nlow tide\n</div>"),
        *("<Your text here>\nlow tide", "<Summary of it, briefly>\nlow tide", "<A tip, low tide>"),
    ],
)
def test_html_with_a_stray_bracket_is_read(html):
    assert (parse(html).notices, words(html)[-2:]) == ([], ["low", "tide"])


@pytest.mark.parametrize("form", ["> %s", "<div>\n%s\n</div>", "<blockquote>%s</blockquote>"])
@pytest.mark.parametrize(("label", "title"), [("At sea:", "At sea"), ("We sail.", "")])
def test_a_label_names_the_block_under_it(form, label, title):
    document = parse(f"{label}\n\n{form % 'Wait.'}\n\nMoor up.\n")
    assert [block.title for block in document.blocks] == ["", title, ""]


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
