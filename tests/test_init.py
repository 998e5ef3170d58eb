import os
import re
import sys
import tomllib

import pytest
import yaml

from support.kb import kb_files
from support.repo import Repo
from univocal.project.settings import OWN_FILE, load_settings
from univocal.repo.tree import WorkTree

PAGE = "# Page\n\nThe gate faces north.\n"
GLOSSARY = "# Glossary\n\n**Berth**: A place where one ship moors.\n"
ODD_KB = "é/kb" if os.name == "nt" else 'é "/kb'
VENDORED = {"vendor/rope/README.md": PAGE, "vendor/rope/LICENSE": ""}


def kb_in(folder):
    return {name.replace("kb/", f"{folder}/", 1): text for name, text in kb_files().items()}


def vale(*repositories, tag="v1.2.3", vocabulary="house"):
    urls = (f"https://github.com/{name}/releases/download/{tag}/a.zip" for name in repositories)
    return f"StylesPath = styles\nPackages = Google, {', '.join(urls)}\nVocab = {vocabulary}\n"


def init(repo, *arguments):
    run = repo.run("init", *arguments)
    assert (run.code, run.err) == (0, "")
    return run.out


def written(repo):
    if not (repo.path / OWN_FILE).exists():
        return None
    load_settings(WorkTree(repo.path.resolve(), None))
    return tomllib.loads(repo.read(OWN_FILE))


def printed_toml(out, heading):
    """The settings from `heading` to the snippets."""
    if heading not in out:
        return None
    section = out.partition(heading)[2].partition(":\n\n")[2]
    return tomllib.loads(section.partition("For the hooks")[0].partition("Only guesses")[0])


def test_a_usual_project_is_described_and_nothing_is_written(repo):
    repo.commit(kb_files(spec="") | {"README.md": PAGE, ".vale.ini": vale("nolte/vale-style")})
    out = init(repo)
    assert out.startswith(
        "Found:\n"
        "  Markdown  4 files\n"
        "  KB        kb/, 3 files\n"
        "  Glossary  kb/glossary.md\n"
        "  Layouts   kb\n"
        "  Vale      .vale.ini pins nolte/vale-style at v1.2.3\n"
        "\nNo settings are needed, so nothing was written.\n"
    )
    assert out.index("univocal check") < out.index("univocal baseline")
    assert repo.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.parametrize(
    ("files", "settings"),
    [
        (kb_in("docs/kb"), {"kb": "docs/kb"}),
        (kb_in("Knowledge Base") | kb_in("examples/kb"), {"kb": "Knowledge Base"}),
        (kb_in(ODD_KB), {"kb": ODD_KB}),
        (VENDORED, {"exclude": ["/vendor/"]}),
        ({"web/node_modules/a/kb/glossary.md": PAGE}, {"exclude": ["web/node_modules/"]}),
        ({"deps/a/README.md": PAGE, "deps/a/COPYING.txt": ""}, {"exclude": ["/deps/"]}),
        (
            {"third_party/a.md": PAGE, ".gitattributes": "third_party/** linguist-vendored\n"},
            {"exclude": ["/third_party/"]},
        ),
        ({"kb/a.md": PAGE, "GLOSSARY.md": GLOSSARY}, {"audit": {"glossary": ["/GLOSSARY.md"]}}),
        ({"kb/words.md": GLOSSARY}, {"audit": {"glossary": ["kb/words.md"]}}),
        ({"lint/vale.ini": vale("nolte/vale-style")}, {"vocab": {"config": "lint/vale.ini"}}),
        ({".vale.ini": vale("acme/prose")}, {"vocab": {"upstream": "acme/prose"}}),
        (
            kb_in(".kb") | VENDORED | {"ci/vale-docs.ini": vale("acme/prose")},
            {
                "exclude": ["/vendor/"],
                "kb": ".kb",
                "vocab": {"config": "ci/vale-docs.ini", "upstream": "acme/prose"},
            },
        ),
    ],
)
def test_strong_evidence_is_written_once(repo, files, settings):
    out = init(repo.write(files))
    assert written(repo) == settings == printed_toml(out, "Wrote")
    before = repo.read(OWN_FILE)
    assert f"{OWN_FILE} needs no change" in init(repo)
    assert repo.read(OWN_FILE) == before
    findings = repo.findings("check", "--checks", "drift,audit")
    assert "missing-glossary" not in [finding["rule"] for finding in findings]


@pytest.mark.parametrize(
    ("files", "guess"),
    [
        (kb_in("docs"), {"kb": "docs"}),
        ({"docs/a.md": PAGE, "docs/reference/glossary.md": GLOSSARY}, {"kb": "docs"}),
        ({"help/kb/a.md": PAGE, "help/kb/b.md": PAGE}, {"kb": "help/kb"}),
        ({"docs/vendor/license.md": PAGE}, {"exclude": ["docs/vendor/"]}),
        ({"a/b.md": PAGE, ".gitattributes": "a/* linguist-vendored\n"}, {"exclude": ["/a/"]}),
        (
            {".vale.ini": vale("acme/rules"), "styles/config/vocabularies/house/accept.txt": ""},
            {"vocab": {"upstream": "acme/rules"}},
        ),
        ({".vale.ini": vale("acme/one", "acme/two")}, {"vocab": {"upstream": "acme/one"}}),
        ({}, None),
        ({"docs/a.md": PAGE, "docs/b.md": PAGE, "external/a.md": PAGE}, None),
        (kb_in("tests/kb") | {"examples/.vale.ini": vale("nolte/vale-style")}, None),
        (kb_files({"kb/vendor/a.md": PAGE}) | {"kb/vendor/LICENSE": ""}, None),
        (kb_files({"kb/a.md": "[Terms](../glossary.md)"}) | {"glossary.md": GLOSSARY}, None),
        ({"lint/.vale.ini": "[broken", "tools/.vale.ini": b"\0"}, None),
    ],
)
def test_weak_evidence_is_at_most_printed(repo, files, guess):
    out = init(repo.write(files))
    assert written(repo) is None
    assert printed_toml(out, "Only guesses") == guess


@pytest.mark.parametrize(
    "folders", [["north/kb", "south/kb"], ["packages/one/kb"], ["kb", "docs/kb"]]
)
def test_knowledge_bases_of_packages_are_gated_and_none_is_made_the_main_one(repo, folders):
    for folder in folders:
        repo.write(kb_in(folder))
    assert "Only guesses" not in init(repo)
    assert written(repo) is None


@pytest.mark.parametrize(
    ("name", "table"),
    [(OWN_FILE, ""), (OWN_FILE, "[tool.univocal]\n"), ("pyproject.toml", "[tool.univocal]\n")],
)
def test_existing_settings_are_kept_and_the_additions_printed(repo, name, table):
    text = f'# Ours.\r\n{table}exclude = ["old/"]\n'
    repo.commit({name: text, ".vale.ini": vale("acme/prose")} | VENDORED)
    additions = {"exclude": ["old/", "/vendor/"], "vocab": {"upstream": "acme/prose"}}
    expected = {"tool": {"univocal": additions}} if table else additions
    assert printed_toml(init(repo), f"{name} was left as it is") == expected
    assert repo.git("status", "--porcelain") == ""


def test_what_the_settings_chose_is_not_questioned(repo):
    settings = 'kb = "notes"\n[vocab]\nupstream = "acme/own"\n'
    repo.write({OWN_FILE: settings, ".vale.ini": vale("acme/other")})
    out = init(repo.write(kb_in("notes") | kb_in("docs/kb")))
    assert "needs no change" in out
    assert "Only guesses" not in out


def test_the_kb_flag_settles_it(repo):
    repo.write(kb_in("docs") | kb_files())
    init(repo, "--kb", "./kb/")
    assert written(repo) is None
    init(repo, "--kb", "docs/")
    assert written(repo) == {"kb": "docs"}


@pytest.mark.parametrize(
    ("files", "arguments", "cause"),
    [
        ({}, ["--kb", "nowhere"], "'nowhere' does not exist"),
        ({}, ["--kb", ".."], "outside the project"),
        ({OWN_FILE: "kb = ["}, [], f"{OWN_FILE}: not valid TOML"),
    ],
)
def test_bad_input_is_an_error_and_writes_nothing(repo, files, arguments, cause):
    run = repo.commit(files | VENDORED).run("init", *arguments)
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
    assert repo.git("status", "--porcelain") == ""


def test_a_pin_that_vocab_cannot_use_is_explained(repo):
    out = init(repo.write({".vale.ini": vale("nolte/vale-style", tag="main")}))
    assert "vocab cannot run: .vale.ini:2 pins" in out


@pytest.mark.skipif(sys.platform != "linux", reason="needs symlinks, and names that are not UTF-8")
def test_odd_files_are_never_written_to_or_about(repo):
    init(repo.write(kb_in(os.fsdecode(b"caf\xe9/kb"))))
    assert written(repo) is None
    (repo.path / OWN_FILE).symlink_to("elsewhere.toml")
    refused = repo.write(VENDORED).run("init")
    assert refused.code == 2
    assert OWN_FILE in refused.err
    assert not (repo.path / "elsewhere.toml").exists()


def test_it_works_outside_git_and_below_the_top_level(repo, tmp_path):
    plain = Repo(tmp_path / "plain", git=False).write(VENDORED)
    init(plain)
    init(repo.write({f"site/{name}": text for name, text in VENDORED.items()}), "--root", "site")
    assert (
        written(plain) == written(Repo(repo.path / "site", git=False)) == {"exclude": ["/vendor/"]}
    )


def test_the_snippets_are_yaml_and_are_printed_until_they_are_there(repo):
    hooks, workflow = (part for part in init(repo).split("\n\n") if "OWNER" in part)
    assert yaml.safe_load(hooks)["repos"][0]["hooks"]
    assert yaml.safe_load(workflow)["permissions"] == {"contents": "read"}
    repo.write({".pre-commit-config.yaml": hooks, ".github/workflows/docs.yml": workflow})
    assert "OWNER" not in init(repo)


@pytest.mark.parametrize(
    ("files", "is_suggested"),
    [
        ({}, False),
        ({".vale.ini": "StylesPath = styles\n"}, True),
        ({".vale.ini": vale("a/b")}, True),
    ],
)
def test_the_vocab_hook_is_suggested_only_where_vale_is_used(repo, files, is_suggested):
    hooks = re.findall(r"- id: univocal-(\w+)", init(repo.write(files)))
    assert hooks == ["drift", *["vocab"] * is_suggested, "audit"]


def test_the_workflow_runs_on_pushes_to_the_main_branch(repo):
    def triggers():
        return yaml.safe_load(init(repo).split("\n\n")[-2])[True]  # YAML reads `on` so.

    repo.git("switch", "--quiet", "--create", "trunk")
    assert triggers() == {
        "pull_request": None,
        "merge_group": None,
        "push": {"branches": ["trunk"]},
    }
    repo.commit({"README.md": "# A\n"}).git("branch", "master")
    assert triggers()["push"] == {"branches": ["master"]}
    repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/dev/1.x")
    assert triggers()["push"] == {"branches": ["dev/1.x"]}
