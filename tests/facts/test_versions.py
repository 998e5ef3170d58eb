import pytest

from univocal.cli.hooks import audit

NPM = {"package.json": '{"engines": {"node": ">=20.11"}, "dependencies": {"vue": "^3.4.0"}}'}
PYTHON = {"pyproject.toml": '[project]\nrequires-python = ">=3.11"\ndependencies = ["flask~=3.0"]'}
CARGO = {"Cargo.toml": '[package]\nrust-version = "1.75"\n[dependencies]\naxum = "0.7"\n'}
COMPOSE = {"compose.yaml": "services:\n  db:\n    image: postgres:16-alpine\n"}
IMAGE = {"Dockerfile": "FROM node:22-slim\nWORKDIR /app\nRUN npm ci\n"}


def about_versions(repo):
    findings = repo.findings("audit", "--no-report")
    return [f["data"]["values"] for f in findings if f["data"].get("kind") == "version"]


@pytest.mark.parametrize(
    ("files", "text", "values"),
    [
        (NPM, "- Vue.js 2 (views)", ["2", "^3.4.0"]),
        (NPM, "| Tool | Version |\n|-|-|\n| Vue | 2.7 |", ["2.7", "^3.4.0"]),
        (NPM, "前端：Vue 2、Vite", ["2", "^3.4.0"]),
        (NPM, "You need to have Node.js 18 or later.", ["18+", ">=20.11"]),
        (PYTHON, "![](https://img.shields.io/badge/python-3.9%2B-blue)", ["3.9+", ">=3.11"]),
        (PYTHON, "- **Web**: Flask 2.x", ["2.x", "~=3.0"]),
        (CARGO, "- Axum 0.6", ["0.6", "0.7"]),
        (CARGO, "- Rust 1.70+", ["1.70+", ">=1.75"]),
        ({"go.mod": "module a\n\ngo 1.23.2\n"}, "- Go 1.21+", ["1.21+", ">=1.23.2"]),
        ({".nvmrc": "v22.1.0\n"}, "- Node 20", ["20", "22.1.0"]),
        (COMPOSE, "- PostgreSQL 15", ["15", "16"]),
        (IMAGE, "```\nFROM node:18-slim\nWORKDIR /app\n```", ["18", "22"]),
        ({"docs/setup.md": "- Redis 6\n"}, "- Redis 7", ["6", "7"]),
    ],
)
def test_a_version_that_the_repository_gives_otherwise(repo, files, text, values):
    repo.commit({**files, "README.md": f"# Harbour\n\n{text}\n"})
    assert about_versions(repo) == [values]


@pytest.mark.parametrize(
    ("files", "text"),
    [
        (NPM, "- Vue 3.x\n- Vue 3.5\n- Node 20+\n- Node 22"),
        (NPM, "Streams work since Node 16, and fetch is built in (Node 18+)."),
        (PYTHON, "Tested on: Python 3.9, 3.10"),
        (CARGO, "- Axum 0.7.5\n- Rust 1.80"),
        (IMAGE, "- Node 18+"),
        (IMAGE, "- Node 18"),
        (IMAGE, "```\nFROM node:18\nCOPY site site\nCMD serve\n```"),
        ({"package.json": '{"dependencies": {"mongodb": "^6.0.0"}}'}, "- MongoDB 8"),
        ({"package.json": '{"dependencies": {"vue": "workspace:*"}}'}, "- Vue 2"),
        ({**NPM, "old/package.json": '{"dependencies": {"vue": "2.7.0"}}'}, "- Vue 2"),
        ({"examples/package.json": NPM["package.json"]}, "- Vue 2"),
    ],
)
def test_look_alikes_are_left_alone(repo, files, text):
    repo.commit({**files, "README.md": f"# Harbour\n\n{text}\n"})
    assert about_versions(repo) == []


def test_a_package_is_held_to_its_own_manifest(repo):
    own = {"old/package.json": '{"dependencies": {"vue": "2.7.0"}}', "old/README.md": "- Vue 3\n"}
    repo.commit({**NPM, **own})
    assert about_versions(repo) == [["3", "2.7.0"]]


def test_an_unparsable_manifest_gives_a_notice_and_no_findings(repo):
    repo.commit({**NPM, "web/package.json": "{", "README.md": "- Vue 2\n"})
    assert about_versions(repo) == []
    assert "web/package.json" in str(repo.json("audit", "--no-report"))


def test_a_commit_of_a_manifest_alone_hears_of_the_page(repo):
    repo.commit({**NPM, "README.md": "- Vue 3\n"})
    repo.stage({"package.json": NPM["package.json"].replace("^3.4", "^4.0")})
    assert "vue is 3 here, but ^4.0.0" in repo.run("package.json", entry=audit).out
