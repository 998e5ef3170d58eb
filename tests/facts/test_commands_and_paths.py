import pytest

from univocal.cli import hooks

CODE = {
    "package.json": '{"scripts": {"moor": "a", "build": "b"}, "devDependencies": {"winch": "1"}}',
    "web/package.json": '{"name": "@port/web", "scripts": {"serve": "a"}}',
    "app/core/Cargo.toml": "",
    "Makefile": "moor:\n",
    "scripts/tide.sh": "",
    "src/berth.py": "",
    "src/quay.py": "",
    "src/crane.py": "",
    "tide.config.mts": "",
    ".gitignore": "src/built.py\n",
}
TREE = "```\nport/\n├── src/\n│   ├── berth.py\n│   ├── quay.py\n{}└── Makefile\n```"


def found(repo, files, rule="dead-reference"):
    repo.commit(CODE | files)
    return [f for f in repo.findings("audit", "--no-report") if f["rule"] == rule]


def messages(repo, text, page="README.md"):
    return [f["message"] for f in found(repo, {page: f"# Port\n\n{text}\n"})]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("```sh\ncd web\nnpm run moor\n```", "there is no script moor in web/package.json"),
        ("`npm --prefix web run moor`", "there is no script moor in web/package.json"),
        ("| Do |\n|---|\n| `make sail` |", "there is no make target sail"),
        ("`npm build`", "npm has no command build"),
        ("`cd app && cargo test`", "cargo is run in app, which has no Cargo.toml"),
        ("```\n$ ./scripts/ebb.sh --all\n```", "scripts/ebb.sh does not exist"),
        ("```\nuv run python src/dock.py\n```", "src/dock.py does not exist"),
        ("Ajustes: `tide.config.ts`.", "tide.config.ts does not exist"),
        ("See `src/locks/a1.py` and `src/locks/b1.py`.", "src/locks does not exist"),
        (TREE.format("│   └── dock.py\n"), "src/dock.py does not exist"),
        (
            TREE.format("│   └── locks/\n│       ├── a1.py\n│       └── b1.py\n"),
            "src/locks does not exist",
        ),
    ],
)
def test_what_is_absent_is_one_finding(repo, text, message):
    assert messages(repo, text) == [message]


@pytest.mark.parametrize(
    "text",
    [
        "```sh\ncd web && npm run serve\nnpm run moor\n```",
        "`pnpm --filter @port/web run sail` and `npm run sail -w web`",
        "`pnpm winch up`, `bun test` and `yarn install`",
        "```sh\nnpm create ship\n```\n\nThen:\n\n```sh\nnpm run sail\n```",
        "```sh\ncd ../elsewhere\nmake sail\n```",
        "```sh\ncurl -O https://port.test/setup.sh\n./setup.sh\n```",
        "```python\nmake sail\n```",
        "`src/built.py`, `src/my_tool.py`, Node.js and `other/dock.py`",
        "Create `src/dock.py`.",
        "```\nship/\n├── hull.py\n├── mast.py\n├── keel.py\n└── Makefile\n```",
        TREE.format("│   └── <name>/\n│       └── dock.py\n"),
    ],
)
def test_look_alikes_pass(repo, text):
    assert messages(repo, text) == []


@pytest.mark.parametrize("page", ["docs/guide.md", ".claude/skills/dock/SKILL.md"])
def test_a_page_for_other_projects_names_their_files(repo, page):
    assert messages(repo, "Edit `src/dock.py`, then `npm run sail`.", page) == []


@pytest.mark.parametrize(
    "line",
    ["Read `src/dry_dock.py`.", "Read src/dry\\_dock.py.", "```sh\npython src/dry_dock.py\n```"],
)
def test_a_prompt_answers_for_a_path_that_the_project_once_held(repo, line):
    skill = f"See `src/lock.py` and `src/gate.py`, never `src/crane.py`.\n\n{line}\n"
    sources = {f"src/{name}.py": f"{name} = 1\n" for name in ("dry_dock", "lock", "gate")}
    repo.commit({".claude/skills/dock/SKILL.md": skill, **sources})
    repo.commit({"src/dry_dock.py": None})
    [finding] = repo.json("audit")["findings"]
    assert finding["message"] == "src/dry_dock.py no longer exists"


def test_an_import_starts_from_its_own_file(repo):
    [finding] = found(repo, {"web/CLAUDE.md": "Read @docs/tides.md\n", "docs/tides.md": "# T\n"})
    assert finding["recommendation"] == "Did you mean @../docs/tides.md?"


def test_only_ticked_tasks_count_and_many_paths_are_one_finding(repo):
    tasks = "".join(f"- [x] Create src/dock{n}.py\n" for n in range(4)) + "- [ ] Add src/lock.py\n"
    files = {"specs/001-dock/spec.md": "# Dock\n", "specs/001-dock/tasks.md": tasks}
    [finding] = found(repo, files)
    assert [at["line"] for at in finding["locations"]] == [1, 2, 3, 4]


def test_a_manifest_that_cannot_be_parsed_gives_a_notice(repo):
    repo.commit({"package.json": "{", "README.md": "Run `npm run sail`.\n"})
    run = repo.run("audit", "--no-report")
    assert "package.json" in run.out + run.err
    assert "no script" not in run.out


def test_a_commit_of_the_manifest_alone_hears_of_the_page(repo):
    repo.commit(CODE | {"README.md": "Run `cd web && npm run serve`.\n"})
    run = repo.stage({"web/package.json": "{}"}).run(entry=hooks.audit)
    assert "there is no script serve" in run.out


@pytest.mark.parametrize(
    ("page", "text", "count"),
    [
        ("docs/guide.md", "[Tides](tides.md)", 1),
        ("docs/guide.md", "[Tides][tide]\n\n[tides]: ../Makefile", 1),
        ("docs/guide.md", "The cell [row][column].", 0),
        ("docs/guide.md", "[Tides](/guide/tides)", 0),
        ("templates/guide.md", "[Tides](tides.md)", 0),
    ],
)
def test_links_are_checked_on_every_current_page(repo, page, text, count):
    assert len(found(repo, {page: f"# Guide\n\n{text}\n"}, "broken-link")) == count


@pytest.mark.parametrize(("heading", "count"), [("Run a migration", 1), ("Migration from 1.x", 0)])
def test_a_database_migration_is_of_today(repo, heading, count):
    assert len(messages(repo, f"## {heading}\n\n```sh\nnpm run sail\n```")) == count


def test_copies_of_a_page_are_each_judged_where_they_lie(repo):
    page = "# Port\n\nSee [the crane](crane.py).\n"
    broken = found(repo, {"src/README.md": page, "web/README.md": page}, "broken-link")
    assert [at["path"] for f in broken for at in f["locations"]] == ["web/README.md"]


def test_a_script_with_no_near_name_has_none_in_the_json(repo):
    [finding] = found(repo, {"README.md": "Run `make ship-it`.\n"})
    assert finding["data"] == {"name": "ship-it", "kind": "script", "nearest": None}
