import pytest

from support.github import vale_config

ACCEPT = "styles/config/vocabularies/local/accept.txt"


def verdicts(repo):
    return [
        (f["data"]["match"], f["data"]["safe_to_remove"]) if "match" in f["data"] else "candidate"
        for f in repo.findings("vocab")
    ]


@pytest.mark.parametrize(
    ("upstream", "local", "expected"),
    [
        ("Zorbl", "Zorbl", [("exact", True)]),
        ("Zorbl", "  Zorbl \r\n# Zorbl\n\nC#", [("exact", True), "candidate"]),
        ("Zorbl", "ZorbL", [("case", False)]),
        ("Zorbl", "Zorbls", ["candidate"]),
        ("[Zz]orbl(ed|s)?", "zorbl\nZorbls\nZORBL", [*[("pattern", True)] * 2, ("case", False)]),
        ("[Zz]orbl(ed|s)?", "[Zz]orbls?", [("pattern", True)]),
        ("zorbl\nzorbls", "zorbls?", [("pattern", True)]),
        ("zorbl", "zorbls?", ["candidate"]),
        ("zorbl\nquux", "zorbl|quux", [("pattern", False)]),
        ("zorbl\nquux", "(zorbl|quux)", [("pattern", True)]),
        ("Zorbl", "[Zz]orbl\n(?i)zorbl", [("pattern", False)] * 2),
        ("(?i)zorbl", "ZORBL", [("pattern", True)]),
        (r"zorbl\w*", "zorbling", [("pattern", False)]),
        (r"zorbl\w*", "zorbls", [("pattern", True)]),
        (r"zorbl\w*", r"zorbl\w*" + "\nzorbl.+", [("exact", True), "candidate"]),
        (r"Zorb\.js", "Zorb.js", [("pattern", False)]),
        ("(?<=x)zorbl", "(?<=x)zorbl", [("exact", True)]),
        ("Zorbl", "zorbl\nZorbl", [("case", False), ("exact", False)]),
        ("Zorbl", "Zorbl\nzorbl", [("exact", True), ("case", False)]),
        ("Zorbl", "Zorbl\nZorbl", [("exact", True)] * 2),
        ("zorbl\nZorbl", "zorbl", [("exact", False)]),
        ("[Zz]orbl", "(?:zorbl)", [("pattern", False)]),
        ("Zorbl\nQuux", "\ufeffZorbl\nQuux", [("exact", False), ("exact", True)]),
        ("\ufeffZorbl", "Zorbl", ["candidate"]),
    ],
)
def test_verdicts(repo, github, upstream, local, expected):
    github.release("v1.0.0", {"technical": upstream})
    assert verdicts(repo.stage({".vale.ini": vale_config(), ACCEPT: local})) == expected


def test_a_large_vocabulary_is_compared(repo, github):
    words = [f"zorbl{number}" for number in range(4000)]
    github.release("v1.0.0", {"technical": "\n".join(words)})
    repo.stage({".vale.ini": vale_config(), ACCEPT: "\n".join(f"({word})" for word in words)})
    assert verdicts(repo) == [("pattern", True)] * len(words)


def test_a_finding_has_the_contracts_data_and_its_place(pinned):
    pinned.write({ACCEPT: "# ours\n  webhook\nZigbee2Cloud\nzorbl\n"})
    found = sorted(pinned.findings("vocab"), key=lambda f: f["locations"][0]["line"])
    assert [f["data"] for f in found] == [
        {
            "entry": "webhook",
            "upstream_vocabularies": ["technical"],
            "match": "pattern",
            "safe_to_remove": True,
        },
        {"entry": "Zigbee2Cloud", "suggested_vocabulary": "technical"},
        {"entry": "zorbl", "suggested_vocabulary": "technical"},
    ]
    place = {"path": ACCEPT, "line": 2, "column": 3, "text": "webhook"}
    assert place.items() <= found[0]["locations"][0].items()


def test_an_inactive_vocabulary_must_be_named_first(pinned):
    (finding,) = pinned.write({ACCEPT: "Zigbee\n"}).findings("vocab")
    assert "devices is not active" in finding["message"]
    assert "Add devices to Vocab in .vale.ini" in finding["recommendation"]
    pinned.write({".vale.ini": vale_config(vocab="local, devices")})
    assert verdicts(pinned) == [("exact", True)]


def test_only_the_packages_own_config_activates_a_vocabulary(pinned, github):
    github.release("v1.0.0", {"technical": "webhook\n"}, active=())
    assert verdicts(pinned) == [("exact", False), "candidate"]


def test_a_tracked_file_that_vale_sync_overwrites_is_never_safe(pinned):
    pinned.commit({ACCEPT: None, ACCEPT.replace("local", "technical"): "[Ww]ebhooks?\n"})
    assert verdicts(pinned) == [("exact", False)]


def test_a_file_that_another_config_needs_is_not_safe(pinned):
    pinned.commit({"site/.vale.ini": "StylesPath = ../styles\nVocab = local\n"})
    assert verdicts(pinned) == [("pattern", False), "candidate"]


def test_which_files_are_vocabularies(pinned):
    counted = ["styles/Vocab/öld/accept.txt", "tools/vocabularies/x/accept.txt"]
    pinned.commit(dict.fromkeys([*counted, "data/accept.txt", "styles/no-accept.txt"], "webhook"))
    pinned.write({"styles/config/vocabularies/synced/accept.txt": "webhook"})
    assert {f["locations"][0]["path"] for f in pinned.findings("vocab")} == {ACCEPT, *counted}


def test_a_comment_is_never_an_entry(pinned):
    report = pinned.write({ACCEPT: "#ours\n## Ours\n#\n#(?=a)\n# C++\nzorbl\n"}).json("vocab")
    assert (report["checks"]["vocab"]["summary"]["local_entries"], report["notices"]) == (1, [])


def test_a_comment_that_stops_vale_is_reported_once(pinned):
    report = pinned.write({ACCEPT: "## C++ tools\n"}).json("vocab")
    (finding,) = report["findings"]
    assert (finding["rule"], report["notices"]) == ("invalid-entry", [])
    assert "one # and a space" in finding["recommendation"]


@pytest.mark.parametrize(
    ("path", "shown"),
    [("a.md", False), (ACCEPT, True), (".vale.ini", True), (".univocal.toml", True)],
)
def test_which_named_files_show_a_duplicate(pinned, path, shown):
    pinned.stage({"a.md": "Send a webhook.\n", ".univocal.toml": "[vocab]\n"})
    found = pinned.findings("check", "--checks", "vocab", path)
    assert ("duplicate-entry" in [finding["rule"] for finding in found]) == shown
