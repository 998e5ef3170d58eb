"""In each sample, `low water` is the only prose, and `tide` is markup or code."""

import pytest

from support.documents import parse, places, words

SAMPLES = {
    "alert": "> [!NOTE]\n> low water\n",
    "callout": "> [!tide]- low water\n",
    "callout's body": "> [!tide]\n> low water\n",
    "footnote": "[^tide]\n\n[^tide]: low water\n",
    "admonition": "!!! tide\n    low water\n",
    "admonition after a blank line": '???+ tide ""\n\n    low water\n\n        tide\n',
    "admonition with tabs": "!!! tide inline end\n\tlow water\n",
    "admonition's title": '!!! tide "low water"\n',
    "nested admonition": '- ` `\n\n    !!! tide\n\n        === "tide"\n\n            low water\n',
    "admonition in a quote": "> !!! tide\n>\n>     low water\n",
    "tab that opens a list item": '- === "tide"\n\n        low water\n',
    "MyST label": "(tide)=\n# low water\n",
    "directive options": ":::{tide}\n:class: tide\n:tide:\nlow water\n:::\n",
    "fence in a tab": '=== "tide"\n    ```\n    tide\n\ntide\n    ```\n    low water\n',
    "admonition in a fence": "```\n!!! tide\n    tide\n```\nlow water\n",
    "admonition in indented code": "    !!! tide\n        tide\n\nlow water\n",
    "snippet": '--8<-- "tide.md"\nlow water\n\n--8<--\ntide.md\ntide.txt\n--8<--\n',
    "table of contents": "[TOC]\n\nlow water\n",
    "heading id": "# low water {#tide}\n",
    "attributes": 'low water\n{: .tide title="tide" }\n\n![](a.png){ width="tide" }\n',
    "container": ":::tide\nlow water\n:::\n",
    "container's title": "::::tide[low water]{#tide}\n::::\n",
    "container's bare title": "::: tide low water\n:::\n",
    "block": "/// tide | low water\n///\n",
    "mkdocstrings": "::: tide.tide\n    options:\n      tide: true\n\nlow water\n",
    "definition": ": ` `\n\n    low water\n",
    "import": "import Tide from './tide';\nimport {\n  tide,\n} from 'tide'\n\nlow water\n",
    "export": "export const tide = () => {\n  tide()\n\n  return tide\n}\n\nlow water\n",
    "component": '<Tide>\n  <Tab value="tide">\n    low water\n  </Tab>\n</Tide>\n',
    "component over lines": "<Tide\n  a={[{tide: 1 > 0}]}\n>\n\n    low water\n\n</Tide>\n",
    "component around text": "<Tide>low water</Tide>\n",
    "component in a line": "<Tide a={{tide: 1}} /> low water <img src={tide('a b')} />\n",
    "code in a component": "<Tide>\n    ```\n    tide\n    ```\n    low water\n</Tide>\n",
    "code component": "<CodeBlock>\n\ntide\n\n</CodeBlock>\nlow water\n",
    "XML in indented code": "    <Tide>\n      tide\n    </Tide>\n\nlow water\n",
    "MDX comment": "{/* tide\n\ntide */} low water\n",
    "expression": "{props.tide} low water {tide(1)}\n",
    "wikilink": "[[tide|low water]] [[tide]] ![[tide.png|300]]\n",
    "Obsidian comment": "%%\ntide\n\ntide\n%%\nlow water\n",
    "shortcode": '{{< tide a="*tide*"\n  b="tide" >}}\nlow water\n{{< /tide >}}\n',
    "highlight shortcode": "{{< highlight go >}}\n\ntide\n\n{{< /highlight >}}\nlow water\n",
    "shortcode as a target": '[low water]({{< ref "tide" >}}/tide)\n',
    "Liquid": "{% if tide %}\nlow water {{ tide | tide }}\n{% endif %}\n",
    "Liquid blocks": "{% comment %}\ntide\n{% endcomment %}low water\n",
    "Liquid as a target": "[low water][a]\n\n[a]: {{ tide.url }}/tide\n",
    "Liquid in a table": "| |\n|-|\n{% for tide %}\n|{{ tide | a }} low water|\n{% endfor %}\n",
    "Jinja comment": "{# tide #}\nlow water\n",
    "indented description": "---\ndescription: >\n    ` `\n\n    low water\n---\n",
    "TOML frontmatter": '+++\ntitle = "tide"\ndescription = "low water"\n[tide]\n+++\n',
}


@pytest.mark.parametrize("source", SAMPLES.values(), ids=SAMPLES)
@pytest.mark.parametrize("lead", ["", "é\n\n"])
def test_the_prose_is_found_at_its_place(source, lead):
    source = source if source.startswith(("+++", "---")) else lead + source
    before = source.partition("low water")[0].split("\n")
    assert [word for word in words(source) if word != "é"] == ["low", "water"]
    assert places(source, "low water") == [(len(before), len(before[-1]) + 1, "low water")]


@pytest.mark.parametrize(
    "source",
    [
        "!!! Mind the tide",
        "??? tide",
        "import the tide from 'a table'",
        "export default tide settings",
        "Then\nimport tide from 'x'",
        "It costs $5-$10 a tide",
        "Set $A to the tide in /a/$B",
        'import "high" tide tables',
    ],
)
def test_plain_words_are_not_taken_for_a_dialect(source):
    assert "tide" in words(source)


@pytest.mark.parametrize("code", ["{/* a */}", "<Tide />", "{% a | b %}", "{#a}", "]({{ a }})"])
def test_a_code_span_stays_as_written(code):
    assert [block.text for block in parse(f"Write `{code}`.").blocks] == [f"Write {code}."]


def test_a_title_is_not_joined_to_its_body():
    source = '!!! note "One"\n    Two\nThree\n\n> [!info] Four\n> Five\n\n:::tip Six\nSeven\n:::\n'
    blocks = parse(source).blocks
    assert [b.text for b in blocks] == ["One", "Two", "Three", "Four", "Five", "Six", "Seven"]
    assert not any(block.quoted for block in blocks)


@pytest.mark.parametrize("source", ["!!! example\n    a\n\n    b\n\nc", "> [!quote] a\n> b\n\nc"])
def test_an_example_or_a_quotation_is_quoted(source):
    assert [block.quoted for block in parse(source).blocks] == [True, True, False]


def test_an_id_is_no_part_of_its_heading():
    document = parse("# One {#a}\n\n## Two { #b .wide }\n\n## Three {/* #c */}\n\n## GET /{id}\n")
    assert [block.text for block in document.blocks] == ["One", "Two", "Three", "GET /{id}"]
    assert document.html_ids == ["a", "b", "c"]


@pytest.mark.parametrize(
    "source",
    [
        '=== "A"\n    a\n=== "B"\n    b\n\nc',
        '<Tabs>\n<TabItem value="A">a</TabItem>\n<TabItem value="B">b</TabItem>\n</Tabs>\nc',
        '{{< tab "A" >}}\na\n{{< /tab >}}\n{{< tab "B" >}}\nb\n{{< /tab >}}\nc',
        "{% if free %}\na\n{% else %}\nb\n{% endif %}\nc",
    ],
)
def test_tabs_and_branches_are_variants(source):
    a, b, c = (block.variant for block in parse(source).blocks)
    assert a and b and a != b and not c


@pytest.mark.parametrize(
    ("opener", "closer"),
    [("{{", "}}"), ("{%", "%}"), ("{# ", "#}"), ("<Code>", "</Code>"), ("<Comment>", "</Comment>")],
)
@pytest.mark.parametrize("code", ["```\ntide %s tide\n```", "`tide %s tide`"])
def test_a_closer_in_code_closes_nothing(opener, closer, code):
    assert words(f"low {opener}\n\nwater\n\n{code % closer}\n\nmark\n") == ["low", "water", "mark"]
