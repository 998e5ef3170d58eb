import pytest

from univocal.cli import hooks
from univocal.facts.kinds.values_literals import differ
from univocal.repo.tree import WorkTree

SERVER = 'package main\n\nvar server = http.Server{Addr: ":3000"}\n'


def warnings(repo, files):
    found = repo.commit(files).findings("audit", "--all", "--no-report")
    return [f["message"] for f in found if f["rule"].endswith("fact-mismatch")]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (".env.example", "PORT=3000 # the API\n"),
        ("compose.yaml", "services:\n  api:\n    ports:\n      - ${PORT:-3000}:80\n"),
        ("src/a.js", "export const PORT = 3000;\n"),
        ("src/a.ts", "const port = Number(process.env.PORT ?? 3000);\n"),
        ("src/a.py", 'port = int(os.getenv("PORT", "3000"))\n'),
        ("src/a.py", "DEFAULT_PORT = 3000\n"),
        ("a.go", 'type C struct {\n\tP int `env:"PORT" envDefault:"3000"`\n}\n'),
        ("src/a.rs", 'let p = env::var("PORT").unwrap_or_else(|_| "3000".to_string());\n'),
    ],
)
def test_a_default_is_held_to_each_source(repo, path, text):
    files = {"README.md": "Set `PORT` (default: 8080).\n", path: text}
    assert warnings(repo, files) == [f"PORT is 8080 here, but 3000 in {path}"]
    assert warnings(repo, {"README.md": "Set `PORT` (default: 3000).\n"}) == []


@pytest.mark.parametrize(
    "page",
    [
        "| Name | Default |\n|---|---|\n| `MAX_BOATS` | `9` |\n",
        "- `MAX_BOATS`: how many may moor. Defaults to 9.\n",
        "`MAX_BOATS`（默认：9）\n",
        "```python\nMAX_BOATS = 9\n```\n",
        "The defaults:\n\n```env\nMAX_BOATS=9\nA_B=1\nC_D=2\n```\n",
    ],
)
def test_ways_to_state_a_value(repo, page):
    files = {"README.md": page, "dock.py": "MAX_BOATS = 4\n"}
    assert warnings(repo, files) == ["MAX_BOATS is 9 here, but 4 in dock.py"]


@pytest.mark.parametrize(
    ("page", "code"),
    [
        ("```sh\nexport MAX_BOATS=9\n```\n", "MAX_BOATS = 4\n"),
        ("For example:\n\n```python\nMAX_BOATS = 9\n```\n", "MAX_BOATS = 4\n"),
        ("```python\n# MAX_BOATS = 9\n```\n", "MAX_BOATS = 4\n"),
        ("`MAX_BOATS` (default: 9)\n", "# MAX_BOATS = 4\n"),
        ("`MAX_BOATS` (default: 9)\n", "MAX_BOATS = 4 + extra\n"),
        ("`MAX_BOATS` (default: 9)\n", "# @generated\nMAX_BOATS = 4\n"),
        ("`MAX_BOATS` defaults to 9 on Linux.\n", "MAX_BOATS = 4\n"),
        ("`API_TOKEN` (default: `abc`)\n", 'API_TOKEN = "xyz"\n'),
        ("`DB_URL` (default: `pg://db/a`)\n", 'DB_URL = "pg://me:hush@db/a"\n'),
        ("Raise the defaults:\n\n```\nMAX_BOATS=9\nA=1\nB=2\n```\n", "MAX_BOATS = 4\n"),
    ],
)
def test_look_alikes(repo, page, code):
    assert warnings(repo, {"README.md": page, "dock.py": code}) == []


def test_a_real_env_file_is_no_source(repo):
    assert warnings(repo, {"README.md": "`PORT` (default: 8080)\n", ".env": "PORT=3000\n"}) == []


def test_a_flag(repo):
    files = {
        "README.md": "- `--max-boats` (default: 9)\n",
        "main.go": 'var n = flag.Int("max-boats", 4, "how many")\n',
    }
    assert warnings(repo, files) == ["--max-boats is 9 here, but 4 in main.go"]


def test_two_pages_are_one_finding(repo):
    files = {"README.md": "`MAX_BOATS` (default: 9)\n", "docs/a.md": "`MAX_BOATS` (default: 4)\n"}
    assert warnings(repo, files) == ["MAX_BOATS is 4 here, but 9 in README.md"]


def test_units_and_spellings():
    alike = [
        ("30s", "30000"),
        ("30000 ms", "30 * time.Second"),
        ("30 days", "2_592_000"),
        ("32 KB", "32 * 1024"),
        ("10m", "600 seconds"),
        ("on", "True"),
        ("./data/", "data"),
    ]
    assert [pair for pair in alike if differ(*pair)] == []
    assert all(differ(*pair) for pair in [("30s", "5s"), ("7d", "24h"), ("3", "3000"), ("a", "b")])


def test_a_port_that_nothing_listens_on(repo):
    files = {"README.md": "```sh\ncurl http://localhost:8080/up\n```\n", "main.go": SERVER}
    assert warnings(repo, files) == ["the port is 8080 here, but 3000 in main.go"]
    assert warnings(repo, {"compose.yaml": "services:\n  a:\n    ports: ['8080:3000']\n"}) == []


def test_a_commit_of_the_constant_alone_hears_of_the_page(repo):
    repo.commit({"README.md": "`MAX_BOATS` (default: 4)\n", "dock.py": "MAX_BOATS = 4\n"})
    run = repo.stage({"dock.py": "MAX_BOATS = 6\n"}).run(entry=hooks.audit)
    assert "MAX_BOATS is 4 here, but 6 in dock.py" in run.out


def test_a_warm_run_reads_no_source(repo, monkeypatch):
    page = "`MAX_BOATS` (default: 4), see `moor_all()`.\n"
    warnings(repo, {"README.md": page, "dock.py": "MAX_BOATS = 4\n", "other.py": "x = 1\n"})
    opened, read = [], WorkTree.read
    monkeypatch.setattr(WorkTree, "read", lambda tree, p: opened.append(p) or read(tree, p))
    warnings(repo, {"README.md": f"{page}\nAnd `cast_off()`.\n"})
    assert "README.md" in opened
    assert not {"dock.py", "other.py"}.intersection(opened)


def test_a_url_is_compared_without_its_credentials(repo):
    files = {
        "README.md": 'The defaults:\n\n```\nA=1\nB=2\nDB_URL="pg://me:hush@db/a"\n```\n',
        ".env.example": "DB_URL=pg://me:hush@db/b\n",
    }
    assert warnings(repo, files) == ["DB_URL is db/a here, but db/b in .env.example"]
    assert "hush" not in repo.run("audit", "--all", "--no-report", "--format", "json").out


def test_settings_are_a_copy_when_nearly_all_are_the_defaults(repo):
    def page(*values):
        lines = "".join(f"{key} = {n}\n" for key, n in zip("abcdef", values, strict=True))
        return {"README.md": f"```toml\n[dock]\n{lines}```\n"}

    fields = "".join(f"    {key}: int = 4\n" for key in "abcdef")
    repo.commit({"dock.py": f"class DockSettings:\n{fields}"})
    assert warnings(repo, page(4, 4, 4, 4, 4, 9)) == ["dock.f is 9 here, but 4 in dock.py"]
    assert warnings(repo, page(4, 4, 4, 9, 9, 9)) == []
