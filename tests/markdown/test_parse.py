import pytest

from support.documents import parse, places, words
from univocal.core.errors import UnreadableError


@pytest.mark.parametrize(
    "hidden",
    [
        "`tide`",
        "<code>tide</code>",
        "https://tide.example/tide",
        "<https://tide.example>",
        "tide@port.example",
        "<!-- tide -->",
        "<img alt='tide'>",
        "$tide$",
        "~~tide~~",
        "![tide](tide.png)",
        "\n\n```tide\ntide\n```\n\n",
        "\n\n    tide\n\n",
        "\n\n<pre>\ntide\n</pre>\n\n",
        "\n\n$$\ntide\n$$\n\n",
        "\n\n[tide]: tide.md\n\n",
    ],
)
def test_only_prose_counts(hidden):
    assert words(f"low {hidden} water") == ["low", "water"]


def test_a_link_gives_its_label_and_not_its_target():
    assert words('[low water](tide.md "tide")') == ["low", "water"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Café — low water\n", (1, 8, "low water")),
        ("a &amp; b \\* low water\n", (1, 14, "low water")),
        ("> - at low\n>   water\n", (1, 8, "low\n>   water")),
        ("**low** water\n", (1, 3, "low** water")),
        ("| a |\n|---|\n| é low water |\n", (3, 5, "low water")),
        ("---\ntitle: é\n---\n\nlow water\n", (5, 1, "low water")),
        ("---\ndescription: é low water\n---\n", (2, 16, "low water")),
        ("---\ndescription: >-\n  At low\n  water.\n---\n", (3, 6, "low\n  water")),
        ('---\ndescription: "At\\nlow water"\n---\n', (2, 19, "low water")),
        ("low   water\n", (1, 1, "low   water")),
        ("e\u0301 low\u00a0water\n", (1, 4, "low\u00a0water")),
        ("\ufefflow water\r\n", (1, 1, "low water")),
        ("a\r\n\r\nlow\r\nwater\r\n", (3, 1, "low\nwater")),
    ],
)
def test_positions_count_characters_of_the_saved_file(source, expected):
    assert places(source, "low water") == [expected]


def test_blocks_know_their_kind_and_section():
    source = "# Port\n\n## Tides\n\nTwo kinds:\n\n- spring\n  - high\n- neap\n\n"
    source += "| a | b |\n|-|-|\n| | d |\n"
    document = parse(source)
    assert [(b.kind, b.text, b.depth, b.row, b.column, b.parent) for b in document.blocks] == [
        ("heading", "Port", 1, 0, 0, -1),
        ("heading", "Tides", 2, 0, 0, -1),
        ("paragraph", "Two kinds:", 0, 0, 0, -1),
        ("item", "spring", 1, 1, 0, 2),
        ("item", "high", 2, 1, 0, 3),
        ("item", "neap", 1, 2, 0, 2),
        ("cell", "a", 0, 0, 0, 5),
        ("cell", "b", 0, 0, 1, 5),
        ("cell", "d", 0, 1, 1, 5),
    ]
    assert [h.text for h in document.headings(document.blocks[-1])] == ["Port", "Tides"]


def test_frontmatter_values_stay_strings():
    source = "---\non: no\nVersion: 1.10\ndate: 2025-02-30\ntags: [a]\nloop: &a [*a]\n---\nText\n"
    values = {key: field.value for key, field in parse(source).metadata.items()}
    assert values == {"on": "no", "version": "1.10", "date": "2025-02-30"}
    assert words(source) == ["Text"]


@pytest.mark.parametrize("line", ["Status:  in review (v1.2), a/b ", "a: 1\na: no", "a-b: x - y"])
def test_plain_frontmatter_reads_as_the_yaml_parser_reads_it(line):
    plain, with_comment = (parse(f"---\n{line}\n{more}---\n") for more in ("", "# Note\n"))
    assert plain.metadata == with_comment.metadata != {}


def test_broken_frontmatter_is_a_notice_and_the_rest_is_still_read():
    document = parse("---\nstatus: draft\nhint: Use when: x\n---\nBody\n")
    [notice] = document.notices
    assert (notice.line, notice.message.partition(":")[0]) == (3, "frontmatter is not valid YAML")
    assert document.metadata["status"].value == "draft"
    assert [block.text for block in document.blocks] == ["Body"]


def test_an_opening_rule_is_not_frontmatter():
    assert words("---\n\nFirst part.\n\n---\n\nSecond\n") == ["First", "part", "Second"]


@pytest.mark.parametrize("content", [b"a\0b", b"\x81\x8d", b"\xff\xfea"])
def test_bytes_that_are_not_text_are_refused(content):
    with pytest.raises(UnreadableError, match="save it as UTF-8"):
        parse(content)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("é\n\n```Python title=a\nx\ny\n```\n\n    z\n", [("python", "x\ny\n")]),
        ("~~~\nx\n~~~\n```sh\n```\n", [("", "x\n")]),
        ("!!! note\n    ```{.sh}\n    x\n    ```\n", [("sh", "x\n")]),
        ("```sh\nx\ny", [("sh", "x\ny")]),
    ],
)
def test_a_fence_gives_its_language_and_content(source, expected):
    assert [(name, source[slice(*span)]) for name, span in parse(source).code_blocks] == expected


@pytest.mark.parametrize(
    "value",
    ["it's C# — a:b", "a # b", 'say "b"', '"a: b # c"', '"a\\tb"', '"a "', "a ", "'a'", "[a]"],
)
def test_a_value_is_the_same_whatever_else_the_frontmatter_holds(value):
    flat, nested = (parse(f"---\ntitle: {value}\n{rest}---\n") for rest in ("", "tags:\n  - a\n"))
    assert flat.metadata == nested.metadata
