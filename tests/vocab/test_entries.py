"""The rules that need no upstream."""

import pytest

from support.github import vale_config

ACCEPT = "styles/config/vocabularies/local/accept.txt"
TEAM = "styles/config/vocabularies/team/accept.txt"


def config(vocab="local", glob="*.md", styles="styles"):
    return f"StylesPath = {styles}\nVocab = {vocab}\n[{glob}]\nBasedOnStyles = Vale\n"


def found(repo, rule):
    findings = (f for f in repo.findings("vocab") if f["rule"] == f"{rule}-entry")
    return [(f["locations"][0]["path"], f["locations"][0]["line"]) for f in findings]


def rules(repo):
    return sorted((f["locations"][0]["line"], f["rule"]) for f in repo.findings("vocab"))


def test_each_fault_is_reported_once_and_fix_leaves_them(repo, github):
    entries = "Zorbl\nZorbl\nQuuxly\n[wWide] [aArea]\nQuuxly\nC++\nC++\n"
    repo.commit({".vale.ini": config(), ACCEPT: entries, "a.md": "Zorbl is wide area.\n"})
    kinds = ["redundant", "unused", "invalid", "redundant", "invalid", "invalid"]
    assert rules(repo) == [(line, f"{kind}-entry") for line, kind in enumerate(kinds, 2)]
    report = repo.run("vocab", "--format", "report").out.splitlines()
    assert [line[3:] for line in report if line.startswith("## ")] == [
        *("Invalid entries", "Redundant entries", "Unused entries", "Health")
    ]
    repo.run("fix")
    assert (repo.path / ACCEPT).read_text() == entries
    assert github.asked() == []


def test_with_a_pin_a_duplicate_gets_no_second_finding(pinned):
    files = {".vale.ini": vale_config(vocab="local"), ACCEPT: "webhook\nwebhook\nzorbl\nzorbl\n"}
    pinned.stage(files | {"a.md": "Use zorbl.\n"})
    assert rules(pinned) == [
        *((1, "duplicate-entry"), (2, "duplicate-entry"), (3, "upstream-candidate")),
        *((4, "redundant-entry"), (4, "upstream-candidate")),
    ]
    assert "edundant" not in pinned.run("vocab", "--format", "report").out
    pinned.run("fix")
    assert (pinned.path / ACCEPT).read_text() == "zorbl\nzorbl\n"


def test_mistyped_patterns_are_found(repo):
    slips = [
        "[oOpen] [sSource]",
        "box[s|es]",
        "(i?)zorbl",
        "(Zz)orbl",
        "Zz]orbl",
        "a # b",
        "zorbl|",
    ]
    sound = ["[A|a]pi", "[aAbB]x", "[xyz]64", "[aAeiou]+", "C#", "zorbl(s|)", r"a\|", r"\[oOpen\]"]
    repo.stage({".vale.ini": config(), ACCEPT: "\n".join([*slips, *sound])})
    assert [f["data"]["entry"] for f in repo.findings("vocab")] == slips


@pytest.mark.parametrize(
    ("entries", "lines"),
    [
        ("zorbl\nZorbl\n[Zz]orbls?", [1, 2]),
        ("Zorbl\n(?i)zorbl", [1]),
        ("zorbling\nzorbl[a-z]*", [1]),
        ("zorbl\nZorbl", []),
        ("Zorbl\nzorbl\nZorbl", []),
        ("(?i)zorbl\n[Zz]orbl(s|ed)?", []),
        ("zorbl|quux\n(zorbl|quux|x)", []),
        ("\ufeffZorbl\nZorbl", []),
    ],
)
def test_redundant(repo, entries, lines):
    repo.stage({".vale.ini": config(), ACCEPT: entries})
    assert found(repo, "redundant") == [(ACCEPT, line) for line in lines]


def test_only_what_vale_cannot_meet_is_unused(repo):
    used = ["zorbl", "Quux Hub", "AT&T", "snake_case", "Node.js", r"blip\w+", "frob|x9", "^gone"]
    unused = ["zorb", "Quux Afar", "Vue.js", r"blop\w*", "[Gg]ones?"]
    text = "ZOR**BL** and [Quux](a.md)\nhub, AT&amp;T, snake\\_case, node js, blips, frobs.\n\nFar."
    repo.stage({".vale.ini": config(), ACCEPT: "\n".join(used + unused), "a.md": text})
    assert [f["data"]["entry"] for f in repo.findings("vocab")] == unused


def test_a_rule_on_capitals_finds_an_entry_inside_a_word(repo):
    repo.stage({".vale.ini": config(), ACCEPT: "Zorbl\n", "a.md": "# On Zorbling\n"})
    assert found(repo, "unused") == [(ACCEPT, 1)]
    assert found(repo.stage({"styles/House/Case.yml": "extends: capitalization"}), "unused") == []


@pytest.mark.parametrize(
    ("sections", "is_unused"),
    [
        ("[*.md]", True),
        ("[*.{md,rst}]", False),
        ("[**/guide/**/*.rst]", False),
        ("[guide/*]", False),
        ("[*]", False),
        ("[formats]\nrst = md\n[*.md]", False),
        ("[*.rst]\nBasedOnStyles =\n[*.md]", True),
    ],
)
def test_the_sections_say_which_files_count(repo, sections, is_unused):
    ini = config().replace("[*.md]", sections)
    repo.stage({".vale.ini": ini, ACCEPT: "zorbl\nquux\n", "a.md": "A.", "guide/b.rst": "zorbl"})
    repo.stage({".univocal.toml": 'exclude = ["guide/"]', "logo.png": b"\0\xff"})
    assert found(repo, "unused") == [(ACCEPT, 1)] * is_unused + [(ACCEPT, 2)]


def test_text_that_cannot_be_read_leaves_nothing_unused(repo, monkeypatch):
    monkeypatch.setattr("univocal.repo.tree.MAX_FILE_BYTES", 200)
    repo.stage({".vale.ini": config(), ACCEPT: "zorbl", "a.md": "A.", "big.md": "zorbl " * 50})
    report = repo.json("vocab")
    assert report["findings"] == []
    assert "big.md cannot be read" in report["notices"][0]["message"]


def test_a_shared_vocabulary_keeps_what_any_config_needs(repo):
    files = {TEAM: "zorbl\n", ACCEPT: "zorbl\nquux\n", "a.md": "zorbl", "b.rst": "quux"}
    repo.stage(files | {".vale.ini": config("team, local")})
    assert rules(repo) == [(1, "redundant-entry"), (2, "unused-entry")]
    assert rules(repo.stage({"ci/vale-rst.ini": config("local", "*", "../styles")})) == []


def test_the_layout_of_vale_2_is_read(repo):
    repo.stage({"tools/lint/_vale.ini": config(), "tools/lint/styles/Vocab/local/accept.txt": "("})
    assert rules(repo) == [(1, "invalid-entry")]


@pytest.mark.parametrize(
    ("files", "why"),
    [
        ({"vendor/x/.vale.ini": config(), f"vendor/x/{ACCEPT}": "("}, "in the Vocab of vendor/x/"),
        ({".vale.ini": config("other"), ACCEPT: "("}, "no accept.txt of the project"),
        ({"web/.vale.ini": "[broken"}, "web/.vale.ini:1 is not valid for Vale"),
    ],
)
def test_a_skip_says_why(repo, files, why):
    result = repo.stage(files).json("vocab")["checks"]["vocab"]
    assert result["status"] == "skipped"
    assert why in result["message"]


def test_named_files_narrow_the_findings(repo):
    repo.stage({".vale.ini": config(), ACCEPT: "(\n", "a.md": "A."})
    shown = {
        path: len(repo.findings("check", "--checks", "vocab", path))
        for path in ("a.md", ACCEPT, ".vale.ini")
    }
    assert shown == {"a.md": 0, ACCEPT: 1, ".vale.ini": 1}
