from hypothesis import given, settings
from hypothesis import strategies as st

from support.documents import parse, places

MARKDOWN = [
    *("é", "e\u0301", "港", "🙂", " ", "  ", "\t", "\n", "\n\n", "\r\n", "\u00a0", "\u200b", "’"),
    *("*", "**", "_", "`", "~~", "$", "\\", "&amp;", "[", "](x.md)", "![", "[[", "]]", "[^1]", "|"),
    *("# ", "- ", "1. ", "> ", "|-|\n", "```", "---\n", "<b>", "</b>", "<code>", "<!--", "-->"),
    *("description: ", "'", '"', "+++\n", "===\n", "5"),
]
DIALECTS = [
    *(
        "\n!!! a ",
        "\n!!! example\n    ",
        '\n=== "a"\n    ',
        "\n    ",
        "\n:::",
        "\n:::a[",
        "]",
        "\n: ",
    ),
    *("\n> [!a] ", "\n*[", "]: ", "\n--8<--", "\nimport 'a'", "<Tab>", "</Tab>", "<Aa b={", "/>"),
    *("{{", "}}", "{%", "%}", "{% if %}", "{% else %}", "{% endif %}", "{{< code >}}", "]("),
    *("{{< /code >}}", "{/*", "*/}", "{#a}", "{: ", "{# ", "#}", "}"),
]
HTML = [
    *("\n<div>", "</div>", "<table>", "</table>", "<tr>", "<td>", "</td>", "<ul>", "<li>", "</ul>"),
    *("\n<rules>", "</rules>", "<h2>", "</h2>", "<summary>", "</summary>", "<pre>", "</pre>"),
    *("<br>", "<img\nsrc=a>", "<a href=a>", "</a>", "\n<<<<<<< a\n", "\n=======\n", "<?td?>"),
]
PIECES = st.one_of(*map(st.sampled_from, (["tide", "\n"], MARKDOWN, DIALECTS, HTML)))
SOURCES = st.lists(PIECES, max_size=40).map("".join)


@settings(max_examples=400)
@given(SOURCES)
def test_every_word_is_found_at_its_position(source):
    lines = source.replace("\r\n", "\n").split("\n")
    for line, column, text in places(source, "tide"):
        assert text == "tide"
        assert lines[line - 1].startswith(text, column - 1)


@given(SOURCES)
def test_marks_and_comments_lie_inside_the_file(source):
    document = parse(source)
    spans = [mark.source for block in document.blocks for mark in block.marks]
    spans += [span for comment in document.comments for span in (comment.source, comment.covers)]
    assert all(0 <= start <= end <= len(document.source.encode()) for start, end in spans)


@given(SOURCES, st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"]))
def test_the_encoding_and_the_line_ends_make_no_difference(source, encoding):
    source = source.replace("\r", "")
    saved = f"\ufeff{source}".replace("\n", "\r\n").encode(encoding)
    assert parse(saved).blocks == parse(source).blocks
