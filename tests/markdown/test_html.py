import pytest

from support.documents import parse, places, words

SAMPLES = [
    "<div>\nlow water\n</div>",
    '<div class="tide"\n  id="tide"\n>low water</div>',
    "<rules>\n      low water\n</rules>",
    "<user_rules>\nlow water\n</user_rules>",
    '<check if="tide < 5">low water</check>',
    "<rules>\n```\ntide\n\ntide\n```\nlow water `<p>tide`\n</rules>",
    "<table>\n\n    <tr>\n\n        <td>low water</td>\n    </tr>\n</table>",
    "<details>\n\n    tide\n\n    <p>tide</p>\n\nlow water\n</details>",
    "<br>\nlow water",
    '<img alt="tide"\n  src="tide.png">\nlow water',
    "<tide>\nlow water",
    "> <div>\n> low water\n> </div>",
    "- <div>\n      low water\n  </div>",
    "!!! note\n    <div>\n    low water\n    </div>",
    "    <div>\n    tide\n    </div>\n\nlow water",
    "<!-- tide\n<p>tide</p>\n--> low water",
    "<!-- tide --><p>low water</p>",
    "<div><code>tide</code> low water</div>",
    *(
        f"<div>\n<{name}>\ntide\n\ntide\n</{name}>\nlow water</div>"
        for name in ("pre", "script", "style", "svg", "code")
    ),
]


@pytest.mark.parametrize("source", SAMPLES)
def test_the_prose_is_found_at_its_place(source):
    source = f"é\n\n{source}\n"
    before = source.partition("low water")[0].split("\n")
    assert words(source) == ["é", "low", "water"]
    assert places(source, "low water") == [(len(before), len(before[-1]) + 1, "low water")]
    assert parse(source).notices == []


def cells(source):
    return [(b.text, b.row, b.column) for b in parse(source).blocks if b.kind == "cell"]


def test_a_table_gives_cells():
    source = "<table><tr><th>a<th>b<tr><td rowspan=2>1.<td>-<tr><td>\n\nc\n\n</td></table>\nd"
    assert cells(source) == [("a", 0, 0), ("b", 0, 1), ("1.", 1, 0), ("-", 1, 1), ("c", 2, 1)]


def test_rows_start_at_one_without_a_header():
    assert cells("<table><tr><th>a</th><td>b</td></tr></table>") == [("a", 1, 0), ("b", 1, 1)]


def test_an_unclosed_table_ends_at_a_blank_line():
    assert cells("<table><tr><td>a\n\nb") == [("a", 1, 0)]


@pytest.mark.parametrize(
    "source",
    [
        "<h2>1. A</h2>\n<ul><li><b>b</b><ol><li>c</li></ol></li>\n<li>d</ul>\ne",
        "<rules>\n    ## 1. A\n    - **b**\n      - c\n    - d\n</rules>\ne",
    ],
)
def test_structure_is_that_of_markdown(source):
    def shape(text):
        return [b._replace(pieces=(), marks=[m[:4] for m in b.marks]) for b in parse(text).blocks]

    assert shape(source) == shape("## 1. A\n- **b**\n  - c\n- d\n\ne")


@pytest.mark.parametrize("form", ["%s", "<p>%s</p>"])
def test_links_and_images_are_marks(form):
    [block] = parse(form % "a <a href='b.md?a&amp;b'>c</a> <img src=d.png> <a id=e></a>").blocks
    assert [(m.kind, m.target) for m in block.marks] == [("link", "b.md?a&b"), ("image", "d.png")]


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("<details>\n<summary><b>Free</b> plan</summary>\n\na\n</details>\nb", "Free plan"),
        ("<details><summary>X</summary><table><caption>Y</caption><td>a</table></details>b", "X Y"),
        ('!!! note "X"\n    ??? tip "**Y**"\n        a\nb', "X Y"),
        (":::tip n = 1\n:::note\n:::\na\n:::\nb", "n = 1"),
        ("> [!info] X\n> a\n\n> b", "X"),
    ],
)
def test_a_block_knows_its_title(source, title):
    assert [block.title for block in parse(source).blocks[-2:]] == [title, ""]


@pytest.mark.parametrize(
    "source",
    [
        "<div>\n<!-- w -->\nlow\n\nhigh\n</div>",
        "<!-- w -->\n<ul>\n<li>a</li>\n<li>low</li>\n</ul>\nhigh",
        "<ul>\n<li>low</li> <!-- w -->\n<li>high</li>\n</ul>",
        "<table><tr><td>low</td><td>a <!-- w --></td></tr>\n<tr><td>high</td></tr></table>",
    ],
)
def test_a_comment_covers_what_it_stands_in_or_before(source):
    [comment] = parse(source).comments
    covered = source[slice(*comment.covers)]
    assert "low" in covered and "high" not in covered
