"""The Action's Python, started as action.yml starts it."""

import os
import re
import subprocess
import sys

import pytest
import yaml


@pytest.fixture
def use(repo, tmp_path, pytestconfig):
    """Runs the last step with action.yml's own defaults and names for the inputs."""
    action = yaml.safe_load((pytestconfig.rootpath / "action.yml").read_text())
    defaults = {name: own["default"] for name, own in action["inputs"].items()} | {"token": ""}
    passed_on = action["runs"]["steps"][-1]["env"]

    def use(**inputs):
        values = defaults | {name.replace("_", "-"): value for name, value in inputs.items()}
        environment = {
            variable: values[named[1]]
            for variable, expression in passed_on.items()
            if (named := re.fullmatch(r"\$\{\{ inputs\.(\S+) }}", expression))
        }
        outputs, summary = tmp_path / "outputs", tmp_path / "summary"
        outputs.write_text("")
        summary.write_text("")
        environment |= {"GITHUB_OUTPUT": outputs, "GITHUB_STEP_SUMMARY": summary}
        environment |= {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": repo.path}
        done = subprocess.run(
            [sys.executable, "-I", "-X", "utf8", "-m", "univocal.cli.action"],
            cwd=repo.path,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stderr
        done.outputs = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        done.summary = summary.read_text()
        return done

    return use
