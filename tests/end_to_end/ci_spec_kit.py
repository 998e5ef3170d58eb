"""The real `specify` adds the extension, and the Agent Skills validator reads the skills."""

import json
import re
import shlex
import shutil
import subprocess
import venv

import pytest
import yaml

from support.prompts import commands_in, follow

PACKAGES = ("specify-cli==1.2.3", "skills-ref==0.1.1")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    venv.create(folder := tmp_path_factory.mktemp("spec-kit"), with_pip=True)
    run(folder / "bin/python", "-m", "pip", "install", "--quiet", "--no-compile", *PACKAGES)
    return folder / "bin"


def test_the_skill_has_the_format_of_agent_skills(programs, pytestconfig):
    skill = pytestconfig.rootpath / "integrations/claude-code/skills/univocal"
    assert "Valid skill" in run(programs / "agentskills", "validate", skill)


@pytest.mark.parametrize(("agent", "skills"), [("claude", ".claude"), ("codex", ".agents")])
def test_the_extension_audits_a_new_feature(
    programs, repo, agent, skills, tmp_path, pytestconfig, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    specify, clone = programs / "specify", tmp_path / "clone"
    flags = f"--here --force --non-interactive --ignore-agent-tools --integration {agent}"
    run(specify, "init", *flags.split(), cwd=repo.path)
    shutil.copytree(pytestconfig.rootpath / "integrations", clone / "integrations")
    manual = (pytestconfig.rootpath / "docs/agents.md").read_text()
    (add,) = re.findall(r"(?m)^specify (.*)", manual)
    run(specify, *shlex.split(add.replace("../univocal", str(clone))), cwd=repo.path)
    shutil.rmtree(clone)

    hooks = yaml.safe_load(repo.read(".specify/extensions.yml"))["hooks"]
    assert {name: (own["command"], own["optional"]) for name, (own,) in hooks.items()} == {
        f"after_{step}": ("speckit.univocal.audit", False) for step in ("specify", "plan", "tasks")
    }
    for name in hooks:
        assert f"hooks.{name}" in repo.read(f"{skills}/skills/speckit-{name[6:]}/SKILL.md")
    _, audit = commands_in(repo.read(f"{skills}/skills/speckit-univocal-audit/SKILL.md"))

    run("bash", ".specify/scripts/bash/create-new-feature.sh", "Moor ships", cwd=repo.path)
    feature = json.loads(repo.read(".specify/feature.json"))["feature_directory"]
    assert follow(repo, audit, FEATURE=feature).code == 0
    rule = "- **FR-{}**: The mooring timeout MUST be {} seconds.\n"
    repo.write({f"{feature}/spec.md": f"# Mooring\n\n{rule.format(1, 30)}{rule.format(2, 60)}"})
    assert "critical[contradiction]" in follow(repo, audit, FEATURE=feature).out
