import subprocess
import sys

import pytest
import yaml

REGISTRY = ".univocal/registry.yaml"


def decide(repo, *commands):
    for command in commands:
        run = repo.run(*command.split())
        assert run.code == 0, run.err
    data = yaml.safe_load(repo.read(REGISTRY))
    preferred = {item["canonical"]: item["deprecated"] for item in data.get("preferred", [])}
    return preferred, data.get("distinct", [])


def test_the_first_decisions_make_the_file(repo):
    decide(repo, "prefer berth dock quay", "distinct port harbour")
    assert repo.read(REGISTRY).partition("\n")[2] == (
        "version: 1\npreferred:\n  - canonical: berth\n    deprecated: [dock, quay]\n"
        "distinct:\n  - [port, harbour]\n"
    )


@pytest.mark.parametrize(
    ("commands", "preferred", "distinct"),
    [
        (["prefer b a a", "prefer b c"], {"b": ["a", "c"]}, []),
        (["prefer b a c", "prefer a b"], {"a": ["c", "b"]}, []),
        (["prefer b a", "prefer c b"], {"c": ["a", "b"]}, []),
        (["prefer b a", "prefer c a"], {"c": ["a"]}, []),
        (["prefer b a", "prefer c b", "prefer a c"], {"a": ["b", "c"]}, []),
        (["prefer b a", "distinct A b"], {}, [["A", "b"]]),
        (["distinct a b", "prefer b a"], {"b": ["a"]}, []),
        (["distinct a b", "distinct b a"], {}, [["a", "b"]]),
        (["prefer GitHub Github", "prefer Github GitHub"], {"Github": ["GitHub"]}, []),
        (["prefer GitHub github", "prefer Forge GitHub"], {"Forge": ["github", "GitHub"]}, []),
        (["prefer berth dock", "prefer Dock berth"], {"Dock": ["berth"]}, []),
    ],
)
def test_a_later_decision_among_earlier_ones(repo, commands, preferred, distinct):
    assert decide(repo, *commands) == (preferred, distinct)


def test_it_says_what_it_withdraws_and_what_it_knew(repo):
    decide(repo, "prefer b a")
    assert "already says so" in repo.run("prefer", "b", "a").out
    assert 'Withdrawn: "b" replaces "a"' in repo.run("prefer", "a", "b").out


@pytest.mark.parametrize(
    ("earlier", "arguments", "cause"),
    [
        ("prefer b a", ["prefer", "a", "c"], "univocal prefer a b c"),
        ("distinct a b", ["prefer", "c", "a", "b"], "are distinct"),
        ("prefer c a b", ["distinct", "a", "b"], "are distinct"),
        ("prefer b a", ["prefer", "c", "c"], "itself"),
        ("prefer b a", ["distinct", "c", "c"], "itself"),
        ("prefer b a", ["prefer", " ", "c"], "no term"),
        ("prefer b a", ["prefer", "c\x1b", "d"], "no term"),
    ],
)
def test_a_refusal_changes_nothing(repo, earlier, arguments, cause):
    decide(repo, earlier)
    before = repo.read(REGISTRY)
    run = repo.run(*arguments)
    assert (run.code, cause in run.err, repo.read(REGISTRY)) == (2, True, before)


def test_terms_that_yaml_would_misread(repo):
    terms = ["no", "1.0", "a: b", "null", "x #y", "[z]", "it's", '"q"', "*a", "-v", "0x1F", "é"]
    assert repo.run("prefer", "--", "On", *terms).code == 0
    assert decide(repo, "distinct yes 1e3") == ({"On": terms}, [["yes", "1e3"]])


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_comments_layout_and_line_ends_stay(repo, mark, end):
    text = (
        "# Ours.\n---\nversion: 1  # for now\n\npreferred:\n# Agreed in spring.\n"
        '- canonical: \'berth\' # not "slip"\n  deprecated:\n  - dock  # too vague\n  - "a #b"\n'
        "{}\n# Different things.\ndistinct:\n- [port, harbour]\n# The end.\n"
    )
    repo.write({REGISTRY: mark + text.format("").replace("\n", end)})
    decide(repo, "prefer berth quay", "prefer ship boat")
    added = "  - quay\n- canonical: ship\n  deprecated: [boat]\n"
    assert repo.read(REGISTRY) == mark + text.format(added).replace("\n", end)


def test_the_comments_of_a_withdrawn_decision_stay(repo):
    text = "version: 1\npreferred:\n  # Why.\n  - canonical: b # One.\n    deprecated: [a] # Two.\n"
    decide(repo.write({REGISTRY: text}), "distinct a b")
    assert all(comment in repo.read(REGISTRY) for comment in ("# Why.", "# One.", "# Two."))


@pytest.mark.parametrize(
    "text",
    [
        "version: 1\npreferred: []\ndistinct:",
        "{version: 1, preferred: [{canonical: x, deprecated: [y]}]}",
        "version: 1\npreferred:\n  - canonical: b\n    deprecated: [\n      no, # A\n      007]\n",
    ],
)
def test_other_layouts_can_be_added_to(repo, text):
    preferred, distinct = decide(repo.write({REGISTRY: text}), "prefer b a", "distinct c d")
    assert (preferred["b"][-1], distinct) == ("a", [["c", "d"]])


ENTRY = "  - {{canonical: {}, deprecated: [{}]}}\n"
START = "version: 1\npreferred:\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "version: 1"),
        ("version: 2\nnovel: x", "newer"),
        ("version: 1\npreferred: [", "not valid YAML"),
        ("version: 1\nprefered: []", "did you mean"),
        ("version: 1\npreferred: x", "must be a list"),
        ("version: 1\npreferred: [{canonical: a}]", "item 1"),
        ("version: 1\ndistinct: [[a, b, c]]", "item 1"),
        ("version: 1\ndistinct: [[a, b]]\ndistinct: []", "repeated"),
        (START + ENTRY.format("a", "b") + ENTRY.format("b", "a"), "replace each other"),
        (START + ENTRY.format("a", "c") + ENTRY.format("b", "c"), "for both"),
        (START + ENTRY.format("a", "b") + "distinct: [[a, b]]", "are distinct"),
        ("\0", "binary"),
    ],
)
def test_a_damaged_registry_is_never_empty_nor_overwritten(repo, content, cause):
    repo.write({REGISTRY: content, "a.md": "Text.\n"})
    for command in (["prefer", "x", "y"], ["distinct", "x", "y"], ["fix"]):
        run = repo.run(*command)
        assert (run.code, REGISTRY in run.err, cause in run.err) == (2, True, True)
    drift = repo.run("drift")
    assert (drift.code, f"NOT CHECKED: {REGISTRY}" in drift.out) == (0, True)
    assert repo.run("drift", "--strict").code == 2
    assert repo.read(REGISTRY) == content


def test_an_ignored_registry_counts_and_is_remarked_on(repo):
    repo.write({".gitignore": ".univocal/\n", "a.md": "The dock.\n"})
    assert "git ignores" in repo.run("prefer", "berth", "dock").out
    assert len(repo.findings("drift")) == 1


def test_no_yaml_is_imported_without_a_registry(repo):
    script = (
        "import sys; from univocal.cli.main import main; main(['drift']);"
        "assert not {'yaml', 'univocal.decisions.forms'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=repo.write({"a.md": "A."}).path, check=True)
