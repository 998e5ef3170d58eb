"""The anchors that GitHub makes, link text with brackets, and frontmatter below a comment."""

import pytest

from support.documents import parse, words


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("## 2.  Dues", ["2--dues"]),
        ("## Low\u2011tide dues", ["lowtide-dues"]),
        ("## Pier&nbsp;4\tnorth", ["pier4north"]),
        ("## Area in m² or ½ Ⅳ", ["area-in-m-or--ⅳ"]),
        ("## Ⓐ a\u203fb", ["ⓐ-a\u203fb"]),
        ("## PUT /ships/{:id}", ["put-shipsid"]),
        ("# Pier\n# Pier\n# Pier 1", ["pier", "pier-1", "pier-1-1"]),
        ("# Pier 1\n# Pier\n# Pier", ["pier-1", "pier", "pier-2"]),
        ("Low\ntide\n===", ["lowtide"]),
        ("# ![logo](a.png) *The* [`<b>`](b.md) <kbd>key</kbd>", ["-the-b-key"]),
        ("# The <title> tag", ["the-title-tag"]),
        ("# Dues[^a]\n\n[^a]: Yearly.", ["dues1"]),
        ('# Dues\n\n<H2 title="a > b">Dues</H2>', ["dues", "dues-1"]),
        ("| a |\n|---|\n| <h3>R&amp;D</h3> |", ["rd"]),
        ("<!--\n<h1>Old</h1>\n-->\n\n`<a id=a>`\n\n```\n# Code\n```", []),
        ("<A NAME='Low tide'></A> <span title='id=no' ID=a&amp;b>", ["Low tide", "a&b"]),
        ("---\ntitle: Dues\n---\n", []),
    ],
)
def test_anchors_are_githubs(markdown, expected):
    assert parse(markdown).github_anchors == expected


def links(markdown):
    return [
        (mark.kind, block.text[mark.start : mark.end], mark.target)
        for block in parse(markdown).blocks
        for mark in block.marked("link", "image", "wikilink")
    ]


@pytest.mark.parametrize(
    ("markdown", "label"),
    [
        ("[[1]](a.md)", "[1]"),
        ("[[[1]]](a.md)", "[[1]]"),
        ("[see [[1]] too](a.md)", "see [[1]] too"),
        ("[[1] and [2]](a.md)", "[1] and [2]"),
        ("[[1]][r]\n\n[r]: a.md", "[1]"),
        ("[[1]]\n\n[1]: a.md", "1"),
        ("$5 or [[1]](a.md) or 6$7", "[1]"),
    ],
)
def test_link_text_may_hold_brackets(markdown, label):
    expected = [("wikilink", "Tide", "Tide"), ("link", label, "a.md")]
    assert links(f"[[Tide]] {markdown}") == expected


@pytest.mark.parametrize(
    ("html", "targets"),
    [
        ('<img alt="a src=no" data-src="no" SRC=a.png>', ["a.png"]),
        ('<picture>\n<source srcset="a.png 1x, b.png 2x">\n</picture>', ["a.png", "b.png"]),
        ('<video src="a.mp4" poster="b.png"></video>', ["a.mp4", "b.png"]),
        ('<a href="a.md">\n\nText\n\n</a>', ["a.md"]),
        ('<a href="a.md">One <a href="b.md">two</a>', ["a.md", "b.md"]),
        ('<p align="center"><img src="a.png"></p>', ["a.png"]),
        ('<div>\n  <img\n    src="a.png"/> </div>', ["a.png"]),
        ("<table><tr><td><img src=a.png><td><img src=b.png></table>", ["a.png", "b.png"]),
        ("<figure><img src=a.png><figcaption>A</figcaption></figure>", ["a.png"]),
        ("<Frame><img src=a.png></Frame>", ["a.png"]),
        ('<div><a href="a.md"><h3>One</h3></a></div>', ["a.md"]),
        ('<img srcset="{{ base }}/a.png 2x">', []),
    ],
)
def test_html_addresses_are_links(html, targets):
    assert [target for _, _, target in links(html)] == targets


@pytest.mark.parametrize(
    "above", ["<!-- MIT -->\n", "<!--\nMIT\n-->\n\n<!-- © -->\n", "{/* MIT */}\n"]
)
@pytest.mark.parametrize("data", ["---\nstatus: old\n---", '+++\nstatus = "old"\n+++'])
def test_frontmatter_may_follow_comments(above, data):
    text = f"{above}{data}\n\nTide\n"
    assert parse(text).metadata["status"].value == "old"
    assert parse(text).comments[0].text == "MIT"
    assert words(text) == ["Tide"]


@pytest.mark.parametrize("between", ["\nNote: tide\n", "# tide", "Note: low\n\ntide"])
def test_rules_below_a_comment_hide_no_prose(between):
    assert "tide" in words(f"<!-- MIT -->\n---\n{between}\n---\n")
