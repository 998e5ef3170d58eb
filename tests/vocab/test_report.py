from support.github import vale_config

ACCEPT = "styles/config/vocabularies/local/accept.txt"


def report(repo):
    return repo.run("vocab", "--format", "report").out


def test_the_whole_report(pinned, github):
    github.latest = "v1.2.0"
    pinned.write({ACCEPT: "webhook\nZigbee\n`<b>\x1b\n"})
    assert report(pinned).split("\n\n") == [
        "# Vocab Drift Inventory",
        "Pin: nolte/vale-style@v1.0.0 (from .vale.ini)\nStylesPath: styles",
        "## Duplicates to remove",
        f"### {ACCEPT}",
        "- `webhook` (also in upstream: technical): safe to remove\n"
        "- `Zigbee` (also in upstream: devices): **not safe to remove**, because devices is not"
        " active. Add devices to Vocab in .vale.ini before you delete it.",
        "## Upstream PR candidates",
        f"### {ACCEPT}",
        "- `` `<b>? `` (suggested upstream vocab: technical)",
        "## Health",
        "- Local vocabularies: 1 file, 3 entries total\n"
        "- Upstream vocabularies at v1.0.0: 2 vocabs, 2 entries total\n"
        "- Duplicates: 2\n"
        "- PR candidates: 1\n"
        "- Latest nolte/vale-style release: v1.2.0 (the pin is behind)\n",
    ]


def test_empty_sections_are_left_out(pinned):
    lines = report(pinned.write({ACCEPT: ""})).splitlines()
    assert [line for line in lines if line[:1] == "#"] == ["# Vocab Drift Inventory", "## Health"]


def test_an_error_stands_alone(pinned):
    heading, cause = report(pinned.write({".vale.ini": vale_config("<b>")})).split("\n\n")
    assert heading == "## Error"
    assert cause.startswith(".vale.ini:2 pins nolte/vale-style at no version")


def test_a_skipped_check_says_why(repo):
    assert report(repo).endswith("Skipped: no Vale config found\n")
