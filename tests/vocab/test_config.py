import subprocess
import sys

import pytest

from support.github import GitHub, vale_config

PACKAGE = "Packages = https://github.com/nolte/vale-style/"


def check(repo):
    return repo.json("vocab")["checks"]["vocab"]


@pytest.mark.parametrize(
    ("path", "styles"),
    [("_vale.ini", "styles"), ("doc/.vale", "doc/styles"), (".github/vale.ini", ".github/styles")],
)
def test_where_the_config_is_found(repo, github, path, styles):
    summary = check(repo.stage({path: "\ufeff" + vale_config().replace("\n", "\r\n")}))["summary"]
    assert (summary["config"], summary["styles_path"]) == (path, styles)


def test_the_setting_beats_the_variable_which_beats_the_search(pinned, monkeypatch):
    pinned.stage({"a.ini": vale_config(), "b.ini": vale_config()})
    monkeypatch.setenv("VALE_CONFIG_PATH", str(pinned.path / "a.ini"))
    assert check(pinned)["summary"]["config"] == "a.ini"
    pinned.stage({".univocal.toml": '[vocab]\nconfig = "b.ini"'})
    assert check(pinned)["summary"]["config"] == "b.ini"


@pytest.mark.parametrize(
    "files",
    [
        {},
        {".vale.ini": "StylesPath = s\nPackages = Microsoft\nbroken\n"},
        {".vale.ini": vale_config().replace("Packages", "# Packages")},
        {".vale.ini": vale_config() + "Packages = Microsoft\n"},
        {".vale.ini": "[*.md]\n" + vale_config()},
        {".vale.ini": vale_config(repository="nolte/vale-style-fork")},
        {".vale.ini": vale_config(), "vale.ini": "StylesPath = s\n"},
    ],
)
def test_nothing_to_check(repo, github, files):
    assert check(repo.write(files))["status"] == "skipped"
    assert github.asked() == []


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({".vale.ini": vale_config().partition("\n")[2]}, "has no StylesPath"),
        ({".vale.ini": vale_config("main")}, "at no version"),
        ({".vale.ini": f"{PACKAGE}releases/latest/download/a.zip"}, "download/vX.Y.Z/PACKAGE.zip"),
        ({".vale.ini": f"{PACKAGE}archive/main.zip"}, "at no version"),
        ({".vale.ini": vale_config() + "stray\n"}, ".vale.ini:4 is not valid"),
        ({".vale.ini": b"\0"}, ".vale.ini cannot be read"),
        ({"styles/accept.txt": b"\0"}, "styles/accept.txt cannot be read"),
        ({".univocal.toml": '[vocab]\nconfig = "no.ini"'}, "vocab.config names no.ini"),
        ({".univocal.toml": '[vocab]\nupstream = "a/b/c"'}, "must be OWNER/NAME"),
        ({".univocal.toml": '[vocab]\nupstream-path = "../x"'}, "inside the upstream"),
        ({".univocal.toml": '[vocab]\nlocal-copy = "gone"'}, "gone, which is not a folder"),
    ],
)
def test_bad_input_names_its_cause(pinned, github, files, cause):
    result = check(pinned.stage(files))
    assert result["status"] == "error"
    assert cause in result["message"]
    assert github.asked() == []


def test_another_upstream(repo, monkeypatch):
    with GitHub("acme/words") as server:
        monkeypatch.setenv("UNIVOCAL_GITHUB_API_URL", server.url)
        server.release("2.0.0", {"all": "a\nb\n"}, path="lists")
        settings = '[vocab]\nupstream = "acme/words"\nupstream-path = "lists"'
        config = vale_config("2.0.0", repository="acme/words")
        repo.stage({".univocal.toml": settings, ".vale.ini": config})
        assert check(repo)["summary"]["upstream_entries"] == 2


def test_skipping_imports_nothing_heavy(repo):
    repo.stage({"a.md": "Text.\n", ".vale.ini": "StylesPath = s\n"})
    code = "import sys, univocal.cli.main as m; m.main(['vocab']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=repo.path, capture_output=True)
    modules = set(done.stdout.decode().split())
    assert "univocal.checks.vocab.check" in modules
    assert not modules & {"re2", "requests", "pyromark", "yaml", "univocal.checks.vocab.comparison"}


def test_a_pin_under_a_key_that_vale_ignores_is_named(repo):
    repo.write({".vale.ini": vale_config().replace("Packages", "packages")})
    assert "write it as Packages" in repo.json("vocab")["checks"]["vocab"]["message"]


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({}, "../../.vale.ini"),
        ({"apps/_vale": ""}, "../_vale"),
        ({"apps/shop/docs/.vale.ini": "StylesPath = s\n"}, "../../.vale.ini"),
    ],
)
def test_a_config_above_the_root_is_named(pinned, files, named):
    pinned.stage({"apps/shop/a.md": "# A\n", **files})
    result = pinned.json("vocab", "--root", "apps/shop")["checks"]["vocab"]
    assert result["status"] == "skipped"
    assert f"config {named} is above the project's root" in result["message"]


def test_the_roots_own_config_hides_one_above(pinned):
    pinned.stage({"shop/.vale.ini": "StylesPath = s\n"})
    assert "above" not in pinned.json("vocab", "--root", "shop")["checks"]["vocab"]["message"]


def test_a_chosen_config_above_the_root_is_refused(pinned):
    pinned.stage({"shop/.univocal.toml": '[vocab]\nconfig = "../.vale.ini"\n'})
    result = pinned.json("vocab", "--root", "shop")["checks"]["vocab"]
    assert "outside the project's root" in result["message"]
