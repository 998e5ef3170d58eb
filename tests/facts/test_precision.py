import pytest

CODE = {"src/quay.py": "", "src/crane.py": "", "src/+dock.py": "", ".gitignore": "/src/local/\n"}
LINK = "See [the berth](../src/berth.py).\n"
TREE = "```\nsrc/\n├── quay.py\n├── crane.py\n├── +dock.py\n{}```\n"


def messages(repo, files):
    repo.commit(CODE | files)
    rules = ("dead-reference", "broken-link", "fact-mismatch")
    return [f["message"] for f in repo.findings("audit", "--no-report") if f["rule"] in rules]


@pytest.mark.parametrize(
    "excuse",
    [
        "\nThis plan adds berths.\n",
        "\n" + "- [ ] Write `src/a.py`\n" * 3,
        "\n| File | State |\n|-|-|\n" + "| a | New |\n" * 3,
    ],
)
def test_a_page_that_reads_as_a_plan_is_left_alone(repo, excuse):
    assert len(messages(repo, {"docs/berth.md": LINK})) == 1
    assert messages(repo, {"docs/berth.md": LINK + excuse}) == []


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("tasks/07-berth.md", LINK),
        ("docs/_menu.md", LINK),
        ("README.md", "[a](src/quay.py:12) and [b](src/crane.py:3:1)\n"),
        ("README.md", "[Yours](src/local)\n"),
        ("README.md", "# Port\n\n## Future layout\n\nSee `src/berth.py`.\n"),
        ("README.md", TREE.format("")),
    ],
)
def test_look_alikes(repo, page, text):
    assert messages(repo, {page: text}) == []


def test_a_link_to_a_line_of_a_missing_file_is_broken(repo):
    assert len(messages(repo, {"README.md": "[a](src/berth.py:12)\n"})) == 1


def test_a_last_resort_is_no_default(repo):
    page, read = {"README.md": "`MAX_BOATS` (default: 9)\n"}, 'os.getenv("MAX_BOATS", "4")\n'
    assert len(messages(repo, page | {"dock.py": f"most = {read}"})) == 1
    assert messages(repo, page | {"dock.py": f"most = settings.most or {read}"}) == []


def test_a_guide_may_name_the_variables_of_a_client(repo):
    page = {"docs/use.md": "```sh\nexport FERRY_TEAM=a\n```\n"}
    reads = [f'os.getenv("FERRY_{name}")\n' for name in ("HOST", "PORT", "MODE")]
    assert messages(repo, page | {"dock.py": reads[0]}) == []
    assert len(messages(repo, page | {"dock.py": "".join(reads)})) == 1


def test_a_tree_with_a_deep_program_of_ours_is_ours(repo):
    tree = "```\nsrc/tide/\n├── ebb.py\n├── flow.py\nsrc/pilot/\n├── main.py\n```\n"
    files = {"src/tide/ebb.py": "", "src/tide/flow.py": "", "docs/use.md": tree}
    assert messages(repo, files) == ["src/pilot does not exist"]


SERVER = '@app.get("/api/ships")\ndef a(): ...\n@app.options("/api/{p:path}")\ndef b(): ...\n'


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"docs/use.md": "```sh\ncd src\nnode tug.js\n```\n"}, "tug.js"),
        ({"go.mod": "go 1.24\n", "README.md": "## Build (requires Go 1.20+)\n"}, "1.20+"),
    ],
)
def test_plain_faults(repo, files, said):
    [message] = messages(repo, files)
    assert said in message


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "[a](api.md#quay)\n", "api.md": "# API\n\n::: port.quay\n"},
        {"tests/render/input.md": LINK},
        {
            "src/a.rs": 'limit("TIDE_CAP", 10);',
            ".env.example": "TIDE_CAP=20\n",
            "README.md": "- `TIDE_CAP` (default: `10`)\n",
        },
        {"wiki/agents/a.md": "[b](/agents/b.md)\n", "wiki/agents/b.md": "# B\n"},
        {"DEVELOPMENT.md": "Files to create:\n\n- `src/berth.py`\n\n" * 3},
        {"go.mod": "go 1.24\n", ".agents/skills/a/SKILL.md": "- Go 1.20+\n"},
        {"src/app.py": SERVER, "docs/use.md": "`POST /api/cars` and `POST /api/vans`\n"},
    ],
)
def test_what_cannot_be_known_is_left_alone(repo, files):
    assert messages(repo, files) == []


@pytest.mark.parametrize(
    ("site", "dead"),
    [({"mkdocs.yml": "site_name: Quay\n"}, ["fees"]), ({}, ["tides", "fees"])],
)
def test_an_ignored_page_of_a_site_is_made_by_its_build(repo, site, dead):
    files = {"docs/a.md": "[a](tides.md#ebb) [b](fees.md)\n", "docs/.gitignore": "tides.md\n"}
    assert messages(repo, files | site) == [f"broken link: there is no docs/{n}.md" for n in dead]


def test_a_path_behind_a_symlink_does_not_hide_that_another_is_ignored(repo):
    (repo.write({"lib/rope.py": ""} | CODE).path / "src/shared").symlink_to("../lib")
    names = ("quay", "crane", "local/keys", "shared/knot")
    page = "".join(f"Read `src/{name}.py` first.\n\n" for name in names)
    assert messages(repo, {"AGENTS.md": page}) == ["src/shared/knot.py does not exist"]
