"""stale-reference: what left, where it is still named, and when it is told."""

import json
import subprocess
import sys

import pytest

from univocal.cli.hooks import drift, has_work

BODY = "def moor():\n    return 'fast'\n" * 3
TREE = "```\nharbour/\n├── README.md\n└── src/\n    ├── keep.py\n    └── moor.py  # ties up\n```"
OWN = "https://github.com/port/harbour"


def stale(repo, *arguments):
    return [f for f in repo.findings("drift", *arguments) if f["rule"] == "stale-reference"]


def in_hook(repo):
    found = json.loads(repo.run("--format", "json", entry=drift).out)["findings"]
    return [f for f in found if f["rule"] == "stale-reference"]


def lines(finding):
    return [(at["path"], at["line"]) for at in finding["locations"]]


def moved(repo, text, page="README.md"):
    repo.git("remote", "add", "origin", "git@github.com:port/harbour.git")
    repo.commit({"src/moor.py": BODY, "src/keep.py": "", page: f"# Port\n\n{text}\n"})
    return repo.stage({"src/moor.py": None, "src/net/moor.py": BODY})


def test_a_move_is_one_finding_with_all_its_lines(repo):
    moved(repo, "See `src/moor.py`.\n\nAnd [it](src/moor.py), or src/moor.py.")
    (found,) = in_hook(repo)
    told = "this change moves src/moor.py to src/net/moor.py; 2 lines still name it"
    assert (found["message"], found["severity"]) == (told, "advisory")
    assert lines(found) == [("README.md", 3), ("README.md", 5)]
    data = {"name": "src/moor.py", "kind": "path", "now": "src/net/moor.py", "commit": None}
    assert found["data"] == data


REWRITTEN = [
    "See [it](src/moor.py#L3).",
    "See [`src/moor.py`](./src/moor.py).",
    "See [it][m].\n\n[m]: src/moor.py",
    '<a href="src/moor.py">it</a>',
    f"See [it]({OWN}/blob/main/src/moor.py).",
    f"See {OWN}/blob/main/src/moor.py.",
    "@src/moor.py",
    "Café 🌊 code is in src/moor.py.",
    "Write tools use `src/moor.py:12`.",
    "```sh\npython ./src/moor.py --fast\n```",
    "- Run:\n\n  ```\n  python src/moor.py\n  ```",
]


@pytest.mark.parametrize("text", REWRITTEN)
def test_each_form_is_found_and_fixed(repo, text):
    assert len(in_hook(moved(repo, text))) == 1
    assert repo.run("fix").code == 0
    assert repo.read("README.md") == f"# Port\n\n{text}\n".replace("src/moor", "src/net/moor")
    assert not stale(repo)


def test_a_tree_is_found_and_left_for_a_person(repo):
    (found,) = in_hook(moved(repo, TREE))
    assert lines(found) == [("README.md", 8)]
    assert "skipped" in repo.run("fix").out
    assert TREE in repo.read("README.md")


@pytest.mark.parametrize(
    ("page", "text"),
    [
        ("README.md", "`src/moor.py` was renamed last year."),
        ("README.md", "## Migration\n\nEdit `src/moor.py`."),
        ("README.md", "See ~~`src/moor.py`~~."),
        ("README.md", "See `moor.py`."),
        ("README.md", "See `~/src/moor.py` and `other/src/moor.py`."),
        ("README.md", "See [`src/moor.py`](https://github.com/else/where/blob/main/src/moor.py)."),
        ("README.md", f"See [it]({OWN}/blob/v1.0/src/moor.py)."),
        ("README.md", "<!-- univocal-ignore stale-reference: on purpose -->\nSee `src/moor.py`."),
        ("CHANGELOG.md", "See `src/moor.py`."),
        ("docs/plans/ropes.md", "See `src/moor.py`."),
        ("docs/adr/0001-ropes.md", "See `src/moor.py`."),
        ("docs/2024-03-01-ropes.md", "See `src/moor.py`."),
    ],
)
def test_these_are_left_alone(repo, page, text):
    assert not in_hook(moved(repo, text, page))
    repo.run("fix")
    assert text in repo.read(page)


def test_a_line_that_the_change_wrote_is_meant(repo):
    moved(repo, "Ropes.").stage({"README.md": "# Port\n\nForks keep `src/moor.py`.\n"})
    assert not in_hook(repo)


def test_a_file_that_a_program_makes_or_git_ignores_is_not_gone(repo):
    page = "Edit `.port/tides.ini` and `local/keys.ini`.\n"
    code = {"cli.py": "open('.port/tides.ini', 'w')\n", "README.md": page}
    repo.commit(code | {".port/tides.ini": "a", "local/keys.ini": "b"})
    repo.stage({".port/tides.ini": None, "local/keys.ini": None}).stage({".gitignore": "local/\n"})
    assert not in_hook(repo)


def test_a_folder_that_left_whole_is_one_finding(repo):
    files = {f"quay/f{n}.py": f"a = {n}\n" for n in range(30)}
    repo.commit(files | {"README.md": "".join(f"- `{path}`\n" for path in files)})
    repo.stage(dict.fromkeys(files))
    (found,) = in_hook(repo)
    assert (found["data"]["name"], len(found["locations"])) == ("quay/", 30)
    assert repo.run(entry=drift).out.count("\n") < 8


def test_a_moved_page_breaks_its_own_links(repo):
    page = "# Ropes\n\nTie the ship up well, fore and aft. See [tides](tides.md#high).\n"
    repo.commit({"ropes.md": page, "tides.md": "# High\n"})
    repo.stage({"ropes.md": None, "docs/ropes.md": page})
    assert lines(*in_hook(repo)) == [("docs/ropes.md", 3)]
    repo.run("fix")
    assert "(../tides.md#high)" in repo.read("docs/ropes.md")


@pytest.mark.parametrize(
    ("after", "now"),
    [
        ({"tides.md": "# Tides\n\n## Flood tide\n"}, "tides.md#flood-tide"),
        ({"tides.md": "# Tides\n", "sea.md": "## High water\n"}, "sea.md#high-water"),
        ({"tides.md": "# Tides\n"}, None),
    ],
)
def test_a_heading_that_is_linked_to(repo, after, now):
    links = "[a](tides.md#high-water)\n\n[b](tides.md#never-there)\n"
    repo.commit({"tides.md": "# Tides\n\n## High water\n", "README.md": links}).stage(after)
    (found,) = in_hook(repo)
    assert (found["data"]["kind"], found["data"]["now"]) == ("anchor", now)
    assert lines(found) == [("README.md", 1)]


@pytest.mark.parametrize(
    ("path", "line", "name"),
    [
        ("a.py", "def tie_up(ship):", "tie_up"),
        ("a.ts", "export class Capstan {", "Capstan"),
        ("a.go", "func (q *Quay) TieUp(s Ship) error {", "TieUp"),
        ("a.rs", "pub const MAX_DRAFT: u8 = 4;", "MAX_DRAFT"),
        ("a.py", 'parser.add_argument("-d", "--dry-dock")', "--dry-dock"),
        ("a.go", '\tflag.Bool("dry-dock", false, "")', "--dry-dock"),
        ("a.sh", "  --dry-dock) dry=1 ;;", "--dry-dock"),
        ("a.js", "  use(process.env.PORT_TOKEN);", "PORT_TOKEN"),
        (".env.example", "PORT_TOKEN=abc", "PORT_TOKEN"),
        ("config.yaml", "  max_draft: 4", "max_draft"),
    ],
)
def test_a_name_whose_last_definition_left(repo, path, line, name):
    remains = {"tests/test_a.py": line, "b.py": f"# {line}\n"}
    repo.commit({path: f"{line}\n", "README.md": f"Use `{name}`.\n\nNot {name}.\n", **remains})
    (found,) = in_hook(repo.stage({path: "\n"}))
    assert (found["data"]["name"], found["data"]["kind"]) == (name, "name")
    assert lines(found) == [("README.md", 1)]
    assert not in_hook(repo.stage({f"lib/{path}": f"{line}\n"}))


def test_a_renamed_name_has_its_successor(repo):
    repo.commit({"a.py": "def tie_up(ship):\n", "README.md": "Call `tie_up()`.\n"})
    (found,) = in_hook(repo.stage({"a.py": "def make_fast(ship):\n"}))
    assert found["data"]["now"] == "make_fast"


def test_a_name_that_is_built_at_run_time_stays(repo):
    repo.commit({"a.py": "os.getenv('PORT_MAX_DRAFT')\n", "README.md": "Set `PORT_MAX_DRAFT`.\n"})
    assert not in_hook(repo.stage({"a.py": "prefix = 'PORT_'\nmax_draft = 4\n"}))


@pytest.mark.parametrize(
    ("line", "remains", "text"),
    [
        ('p.add_argument("--check")', "", "Run `git apply --check a.patch`."),
        ('p.add_argument("--no-cache")', "", "Run `ship build --no-cache`."),
        ('p.add_argument("--quiet")', "", "Most programs have `--quiet`."),
        ("def tie_up():", "", "```python\ntie_up()\n```"),
        ("def tieUp():", "", "Call `tieUp`.\n\n```js\nconst tieUp = 1;\n```"),
        ("os.getenv('NODE_OPTIONS')", "", "Set `NODE_OPTIONS`."),
        ("def tieUp():", "", "Use camel case, e.g. `castOff`, `tieUp`."),
        ("    maxDraft: int", "", '```json\n{"maxDraft": 4}\n```'),
        ("maxDraft = 4", "max_draft = 4", "The JSON has `maxDraft`."),
    ],
)
def test_a_name_that_is_not_the_one_that_left(repo, line, remains, text):
    repo.commit({"a.py": f"{line}\n", "b.py": remains, "README.md": f"{text}\n"})
    assert not in_hook(repo.stage({"a.py": "\n"}))


@pytest.mark.parametrize(("count", "told"), [(20, 20), (21, 0)])
def test_very_many_names_at_once_are_taken_to_have_moved_out(repo, count, told):
    names = [f"tie_knot{number}" for number in range(count)]
    code = "".join(f"def {name}():\n" for name in names)
    repo.commit({"a.py": code, "README.md": "".join(f"- `{name}`\n" for name in names)})
    assert len(in_hook(repo.stage({"a.py": "\n"}))) == told


@pytest.mark.parametrize(
    ("line", "text", "told"),
    [
        ("def tie_up():", "Call `tie_up`.\n\n```python\ntie_up()\n```", [1, 4]),
        ("os.getenv('PORT_TOKEN')", "```sh\nexport PORT_TOKEN=a\n```", [2]),
        ('p.add_argument("--dry")', "```sh\nport --dry\nship --dry\n```", [2]),
    ],
)
def test_when_a_name_in_a_code_block_counts(repo, line, text, told):
    repo.commit({"port/cli.py": f"{line}\n", "README.md": f"{text}\n"})
    (found,) = in_hook(repo.stage({"port/cli.py": "\n"}))
    assert [number for _, number in lines(found)] == told


def test_a_shell_completion_defines_no_flag(repo):
    repo.commit({"completions/port.zsh": "  --dry-dock) ;;\n", "README.md": "`port --dry-dock`\n"})
    assert not in_hook(repo.stage({"completions/port.zsh": "\n"}))


def test_a_file_name_that_any_folder_may_have_is_no_reference(repo):
    page = "Each adapter has an `index.ts`.\n\nSee `moor.ts`.\n"
    repo.commit({"src/index.ts": "1", "src/moor.ts": "2", "src/a.ts": "3", "README.md": page})
    assert lines(*in_hook(repo.stage({"src/index.ts": None, "src/moor.ts": None}))) == [
        ("README.md", 3)
    ]


def test_naming_a_page_shows_all_the_lines_of_what_concerns_it(repo):
    files = {"a.md": "See `src/moor.py`.\n", "b.md": "[b](c.md#fees)\n", "c.md": "# Fees\n"}
    moved(repo.commit(files), "See `src/moor.py`.").commit({"c.md": "# Dues\n"})
    assert lines(*stale(repo, "a.md")) == [("README.md", 3), ("a.md", 1)]
    assert lines(*stale(repo, "c.md")) == [("b.md", 1)]


def test_a_flag_can_leave_one_command_and_stay_on_another(repo):
    flag = 'cmd.Flags().Bool("all", false, "")\n'
    page = "Run `port moor --all`.\n\nRun `port sail --all`.\n"
    repo.commit({"cmd/moor.go": flag, "cmd/sail.go": flag, "README.md": page})
    assert lines(*in_hook(repo.stage({"cmd/moor.go": "\n"}))) == [("README.md", 1)]


@pytest.mark.parametrize(
    ("path", "manifest", "command"),
    [
        ("package.json", '{"scripts": {"%s": "node a.js"}}', "npm run"),
        ("package.json", '{"scripts": {"%s": "node a.js"}}', "pnpm"),
        ("Makefile", "%s: deps\n\techo a\n", "make"),
        ("justfile", "%s:\n  echo a\n", "just"),
        ("pyproject.toml", '[tool.poe.tasks]\n%s = "a"\n', "poe"),
    ],
)
def test_a_renamed_script(repo, path, manifest, command):
    page = f"Please {command} moor.\n\n```sh\ncd . && {command} moor\n```\n"
    repo.commit({path: manifest % "moor", "README.md": page}).stage({path: manifest % "berth"})
    (found,) = in_hook(repo)
    assert (found["data"]["kind"], found["data"]["now"]) == ("script", "berth")
    assert lines(found) == [("README.md", 4)]


def test_a_manifest_that_is_not_text_stops_no_check(repo):
    page = "# Port\n\nRun `make moor` first.\n"
    repo.commit({"Makefile": "moor:\n\ttrue\n", "tide.mk": "\0\0\0", "AGENTS.md": page})
    repo.stage({"Makefile": "berth:\n\ttrue\n"})
    assert [found["data"]["now"] for found in in_hook(repo)] == ["berth"]
    assert repo.run("check").code == 0


def test_history_names_the_commit_and_a_hook_does_not_repeat_it(repo):
    moved(repo, "See `src/moor.py`.").commit({"a.py": "1"})
    commit = repo.git("rev-parse", "HEAD").strip()
    repo.commit({"a.py": "2"}).stage({"a.py": "3"})
    assert [f["data"]["commit"] for f in stale(repo) + stale(repo)] == [commit] * 2
    assert not in_hook(repo)
    assert len(stale(repo, "--since", "HEAD~2")) == 1
    assert not stale(repo, "--since", "HEAD~1")
    repo.run("baseline")
    assert not stale(repo)


def test_check_tells_one_fault_once(repo):
    moved(repo, "See [it](../src/moor.py).\n\nIt is in `src/moor.py`.", "kb/notes-on-code.md")
    wanted = ("stale-reference", "broken-link", "dead-reference")
    found = {f["rule"]: f for f in repo.findings("check") if f["rule"] in wanted}
    assert {rule: [n for _, n in lines(f)] for rule, f in found.items()} == {
        "broken-link": [3],
        "dead-reference": [5],
    }
    assert "../src/net/moor.py" in found["broken-link"]["recommendation"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_hook_speaks_on_a_commit_of_code(repo, encoding):
    page = "# Port\r\n\r\nSee `src/moor.py`.\r\n"
    repo.commit({"src/moor.py": BODY, "README.md": page.encode(encoding)})
    repo.stage({"src/moor.py": None, "src/tie.py": BODY})
    run = repo.run(entry=drift)
    assert (run.code, "README.md:3:6: this change moves" in run.out) == (0, True)
    repo.run("fix")
    assert (repo.path / "README.md").read_bytes() == page.replace("moor", "tie").encode(encoding)


def test_the_hook_loads_no_check_when_no_documented_name_left(repo):
    repo.commit({"a.py": "def tie_up():\n", "b.py": "1", "README.md": "Call `cast_off`.\n"})
    repo.stage({"a.py": "\n", "b.py": None})
    assert repo.run(entry=lambda _: has_work("drift")).code is False
    script = "import sys, univocal.cli.hooks as h; h.drift([]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=repo.path, capture_output=True)
    assert b"univocal.facts.removals" in done.stdout
    assert b"univocal.project" not in done.stdout


@pytest.mark.parametrize(
    ("text", "dead"),
    [
        ("Run `npm run sail`.", True),
        ("```\nmake sail\n```", True),
        ("Run `yarn sail`.", True),
        ("@docs/sails.md", True),
        ("Sails are in src/sails.toml.", True),
        ("Sails go in src/sails/.", False),
        ("```\nsrc/\n└── sail.py\n```", True),
        ("Run `npm run moor`, `make moor`, `yarn install` and `just sail`.", False),
        ("Please make sail, and ask @port/crew.", False),
    ],
)
def test_the_audit_finds_what_never_existed(repo, text, dead):
    code = {"package.json": '{"scripts": {"moor": "a"}}', "Makefile": "moor:\n", "src/a.py": ""}
    repo.commit(code | {"AGENTS.md": f"# Port\n\n{text}\n"})
    rules = [f["rule"] for f in repo.findings("audit", "--no-report")]
    assert rules.count("dead-reference") == dead


@pytest.mark.parametrize("start", ["...", "@", "${PLUGIN_ROOT}"])
def test_a_path_whose_start_is_left_out(repo, start):
    repo.commit({"app/net/moor.py": BODY, "README.md": f"See `{start}/net/moor.py`.\n"})
    (found,) = in_hook(repo.stage({"app/net/moor.py": None}))
    assert (found["data"]["name"], lines(found)) == ("app/net/moor.py", [("README.md", 1)])


def test_an_anchor_after_a_page_is_split_and_moved(repo):
    start, tides = "# Guide\n\n" + "Tie the boat up with care.\n\n" * 9, "## Tides\n\nWait.\n"
    repo.commit({"guide.md": start + tides, "README.md": "[Tides](guide.md#tides)\n"})
    readme = "[Tides](docs/guide.md#tides)\n"
    repo.stage(
        {"guide.md": None, "docs/guide.md": start, "docs/sea.md": tides, "README.md": readme}
    )
    assert [found["data"]["now"] for found in in_hook(repo)] == ["docs/sea.md#tides"]
