"""The real Claude Code installs the plugin and runs it. A script on loopback plays the model."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from end_to_end.messages_api import serving
from support.harbour import CONFLICTING, KB

PACKAGE = "@anthropic-ai/claude-code@2.1.358"
TURNED_OFF = (
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
    "DISABLE_AUTOUPDATER",
    "DISABLE_ERROR_REPORTING",
    "DISABLE_TELEMETRY",
)
WITH_UNIVOCAL = f"{Path(sys.executable).parent}{os.pathsep}{os.defpath}"
AFTER_EDIT, AT_STOP = "univocal has 1 finding", "univocal would block a commit"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("claude-code")
    flags = ["--ignore-scripts", "--no-save", "--no-audit", "--no-fund"]
    subprocess.run(["npm", "install", "--prefix", folder, *flags, PACKAGE], check=True)
    yield min(folder.glob("node_modules/@anthropic-ai/claude-code-*/claude"))
    shutil.rmtree(folder)


@pytest.fixture
def claude(program, repo, tmp_path):
    """It sees no account or settings of the developer, and knows no address but loopback."""

    def claude(*arguments, url="http://127.0.0.1:0", path=WITH_UNIVOCAL):
        own = {k: v for k, v in os.environ.items() if k.startswith(("GIT_", "UNIVOCAL_"))}
        own |= dict.fromkeys(TURNED_OFF, "1") | {"HOME": home, "TMPDIR": home, "PATH": path}
        own |= {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "none"}
        own |= {"HTTPS_PROXY": url, "NO_PROXY": "127.0.0.1"}
        done = subprocess.run(
            [program, *arguments],
            cwd=repo.path,
            env=own,
            input="",
            capture_output=True,
            text=True,
            timeout=180,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (home := tmp_path / "home").mkdir()
    return claude


@pytest.fixture
def converse(claude, repo, snapshot):
    """Installs as the manual says. Gives what the model was sent in each turn, and the output."""

    def converse(*calls, **options):
        with serving(*calls) as api:
            flags = "--permission-mode acceptEdits --output-format stream-json --verbose"
            out = claude(
                "-p", "Go.", *flags.split(), "--allowedTools", "Skill", url=api.url, **options
            )
        return api.turns, out

    (install,) = re.findall(r"(?m)^claude (.*)", snapshot.read("docs/agents.md"))
    claude(*shlex.split(install.replace("OWNER/univocal", str(snapshot.path))))
    repo.commit({path: text for path, text in KB.items() if path != "kb/quay.md"})
    return converse


def write(repo, path="kb/quay.md", text=CONFLICTING):
    return "Write", {"file_path": str(repo.path / path), "content": text}


@pytest.mark.parametrize("folder", [".", "integrations/claude-code"])
def test_the_manifests_are_valid(claude, snapshot, folder):
    assert "Validation passed" in claude("plugin", "validate", "--strict", snapshot.path / folder)


@pytest.mark.parametrize("has_settings_too", [False, True])
def test_the_model_hears_of_its_edit_once_and_is_held_once(converse, repo, has_settings_too):
    if has_settings_too:
        out = repo.write({".claude/settings.json": "{}"}).run("init").out
        hooks = json.JSONDecoder().raw_decode(out.partition(".claude/settings.json:\n\n")[2])[0]
        repo.write({".claude/settings.json": json.dumps(hooks)})
    turns, _ = converse(write(repo))
    assert [turn.count(AFTER_EDIT) for turn in turns] == [0, 1, 1]
    assert [AT_STOP in turn for turn in turns] == [False, False, True]


def test_the_model_can_load_the_skill(converse):
    (before, after), _ = converse(("Skill", {"skill": "univocal:univocal"}))
    assert ("Audits a repository's Markdown" in before, "ask --source" in before) == (True, False)
    assert "ask --source" in after


def test_without_univocal_it_says_so_once_and_holds_nobody(converse, repo):
    turns, out = converse(write(repo), write(repo, "a.md", "# A\n"), path=os.defpath)
    assert [turn.count("NOT CHECKED") for turn in turns] == [1, 1, 1]
    assert sum("NOT CHECKED" in line for line in out.splitlines()) == 1
