"""The readers of glossaries, quantities and Vale configs never crash, and quote what is there."""

import math
import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from support.github import VOCABULARIES, vale_config
from support.kb import kb_files
from support.repo import Repo
from univocal.english.quantities import find_quantities


def texts(*pieces, most=30):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


MARKUP = ("\n", "\n\n", " ", "é", "e\u0301", "\u00a0", "**", "`", "## ", "- ", "|", "\n|-|-|\n")
GLOSSARIES = texts(
    *MARKUP,
    *("Tidal Window", "TW", "berth", ": ", " — ", " (", ")", " / ", ", ", "Also called ", "\n: "),
    *("A place.", "{#a}", "![](a)", "[a](#b)", "# ", "**Berth**", "\n!!! note\n    "),
)
AMOUNTS = (
    *("0", "1", "36", "1,000", "2.5", "9" * 30, "²", "٣", "one", "twenty-", "half an ", "a ", "-"),
    *(" ", " ", "–", "$", "%", ":", "pm", "k", " days", " MB", "at most ", "between ", " and "),
    *(" to ", "every ", " or more", "daily", "ſ", "K"),
)
SPECS = texts(
    *MARKUP, *AMOUNTS[:12], "\n\nA permit must expire after ", " days.", " The Tidal Window is "
)
CONFIGS = texts(
    *vale_config().splitlines(keepends=True), *'\n=[]#;\\`",é ', "\r\n", "[*]\n", most=10
)


def check_places(files, *command):
    with tempfile.TemporaryDirectory() as folder:
        findings = Repo(Path(folder), git=False).write(files).findings(*command)
    for place in (place for finding in findings for place in finding["locations"]):
        lines = files[place["path"]].replace("\r\n", "\n").split("\n")
        rest = "\n".join(lines[place["line"] - 1 :])
        assert rest.startswith(place["text"], place["column"] - 1)


@given(GLOSSARIES, SPECS)
def test_any_glossary_and_spec(glossary, spec):
    spec += "\n\nA permit must expire after 7 days. Ships must use the berth in the Tidal Window."
    check_places(kb_files(glossary=glossary, spec=spec), "check", "--all", "--no-cache")


@given(CONFIGS, texts(*"ab[]()?\\#é \n", "webhook", "\r\n"), st.booleans())
def test_any_vale_config_and_vocabulary(config, entries, is_pinned):
    files = {
        ".univocal.toml": "vocab.local-copy = 'copy'",
        f"copy/v1.0.0/{VOCABULARIES}/technical/accept.txt": "[Ww]ebhooks?\n",
        f"copy/v2.0.0/{VOCABULARIES}/technical/accept.txt": "a\n",
        ".vale.ini": vale_config() * is_pinned + config,
        "styles/config/vocabularies/local/accept.txt": entries,
    }
    check_places(files, "vocab", "--no-cache")


@given(texts(*AMOUNTS, most=12))
def test_quantities_are_finite_and_in_order(text):
    end = 0
    for quantity in find_quantities(text, 0, len(text)):
        assert end <= quantity.start < quantity.end <= len(text)
        assert math.isfinite(quantity.value + quantity.upper)
        end = quantity.end


@given(st.integers(0, 10**9), st.sampled_from(["{} ", "{:,} ", "{}-"]))
def test_a_written_amount_is_read_back(minutes, form):
    text = f"wait {form.format(minutes)}minutes here"
    [quantity] = find_quantities(text, 0, len(text))
    assert text[quantity.start : quantity.end] == text[5:-5]
    assert quantity.value == minutes * quantity.unit
