"""The same findings, however the files were saved."""

import re
import textwrap
import unicodedata

import pytest

from support.kb import kb_files

GLOSSARY = "## Tidal Window\n\nThe hour around high tide.\n\n## Crêpe Stand\n\nThe quay's stall."
SPEC = """\
## Requirements

- A mooring permit expires after 2 days.
- Mooring permits expire after 36 hours.
- The pilot's "fast" café crane must lift quickly.
- The Crêpe Stand must show its Harbour Token in the Tidal Window.
- Each ship must show its Harbour Token at the [stall](glossary.md#crêpe-stand) or [bar](gone.md).

The sub-agent sends a log. Each sub-agent waits. A subagent stops, and the subagent rests.
"""
FILES = kb_files(glossary=GLOSSARY, spec=SPEC)


def wrapped(text):
    lines = (
        textwrap.fill(line, 22, break_long_words=False, break_on_hyphens=False)
        for line in text.split("\n")
    )
    return "\n".join(lines)


FORMS = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.replace("'", "’").encode("cp1252"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
    "curly quotes": lambda text: re.sub('"(.*)"', r"“\1”", text).replace("'", "’").encode(),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "hard wraps": lambda text: wrapped(text).encode(),
    "setext": lambda text: re.sub(r"(?m)^## (.*)", r"\1\n---", text).encode(),
    "admonition": lambda text: text.replace("\n- ", "\n!!! note\n    - ").encode(),
    "MDX": lambda text: f"import A from 'a'\n\n<Aa>\n{textwrap.indent(text, '    ')}</Aa>".encode(),
}
DECODINGS = {"UTF-16": "utf-16", "Windows-1252": "cp1252"}


def gist(findings):
    def plain(text):
        return " ".join(unicodedata.normalize("NFC", text).split())

    return sorted((f["rule"], f["severity"], plain(f["locations"][0]["text"])) for f in findings)


@pytest.mark.parametrize("form", FORMS)
def test_the_same_findings_at_their_places(repo, form):
    expected = gist(repo.write(FILES).findings("check", "--all", "--pedantic"))
    assert len({rule for rule, _, _ in expected}) >= 5
    saved = {name: FORMS[form](text) for name, text in FILES.items()}
    findings = repo.write(saved).findings("check", "--all", "--pedantic")
    assert gist(findings) == expected
    for place in (place for finding in findings for place in finding["locations"]):
        lines = saved[place["path"]].decode(DECODINGS.get(form, "utf-8-sig")).splitlines()
        assert lines[place["line"] - 1].startswith(
            place["text"].split("\n")[0], place["column"] - 1
        )


@pytest.mark.parametrize(
    "name", ["a b.md", "-a.md", "é.markdown", "e\u0301.MD", "a#b%20.mdx", "[a].md", "it's.md"]
)
def test_any_name(repo, name):
    repo.commit({f"specs/{name}": "Cranes must lift quickly.\n"})
    [finding] = repo.findings("audit", "--no-report", f"specs/{name}")
    assert unicodedata.normalize("NFC", finding["locations"][0]["path"]) == unicodedata.normalize(
        "NFC", f"specs/{name}"
    )


@pytest.mark.parametrize("name", ["Glossary.md", "GLOSSARY.markdown"])
def test_any_spelling_of_the_glossary(repo, name):
    repo.write({"kb/INDEX.md": f"[Terms]({name})\n", f"kb/{name}": GLOSSARY})
    assert repo.findings("audit", "--no-report") == []


@pytest.mark.parametrize(
    "text",
    [
        '=== "Free"\n    {}\n\n=== "Paid"\n    {}',
        "<TabItem value='on'>\n{}\n</TabItem>\n<TabItem value='off'>\n{}\n</TabItem>",
        "{{% if free %}}\n{}\n{{% else %}}\n{}\n{{% endif %}}",
    ],
)
def test_alternatives_do_not_contradict_each_other(repo, text):
    rule = "The harbour master must keep each cargo manifest for {} days."
    repo.write(kb_files(spec=text.format(rule.format(2), rule.format(5))))
    assert "contradiction" not in [f["rule"] for f in repo.findings("audit", "--no-report")]


@pytest.mark.parametrize("comment", ["{{/* {} */}}", "{{# {} #}}", "<!-- {} -->"])
def test_a_waiver_in_any_comment(repo, comment):
    waiver = comment.format("univocal-ignore vague-requirement: measured elsewhere")
    text = f"<Note>\n  {waiver}\n  Cranes must lift quickly.\n\n  Gates must open quickly.\n</Note>"
    findings = repo.write({"specs/a.mdx": text}).findings("audit", "--no-report")
    assert [place["line"] for f in findings for place in f["locations"]] == [5]


@pytest.mark.parametrize(
    "text",
    [
        "Der Kran muss fast jede Last heben. Die Last darf nicht fast fallen. Der Hafen Kran hebt"
        " die Last, und der Hafenkran ist gut. Der Hafen Kran und der Hafenkran sind also fast da.",
        "Formele și formulele sunt în fișă. Formele păstrează și o formule. Adaugă formule în"
        " pagină și șterge formele. Folosește formule, formule, formule, formule și formule.",
        "Zaznaczanie działa szybko, więc zaznaczanie włącza się samo. Użyj żółtego: zaznaczenie,"
        " zaznaczenie, zaznaczenie, zaznaczenie, zaznaczenie, zaznaczenie, zaznaczenie.",
        "クレーンは速く動く必要があります。クレーンは速く動いてはいけません。",
    ],
)
def test_another_language_gives_no_nonsense(repo, text):
    assert repo.write(kb_files(spec=text)).findings("check", "--all", "--pedantic") == []
