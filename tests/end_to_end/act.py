"""Runs a job that uses action.yml under act, with no Docker and no call to GitHub."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import yaml

STUB = Path(__file__).parent / "setup-python-stub"
RECORD = """
printenv STEP > "$RECORD.json"
cat "${REPORT:-/dev/null}" > "$RECORD.md"
cat "${SARIF:-/dev/null}" > "$RECORD.sarif"
"""


class Use(NamedTuple):
    """What one step that uses the Action came to."""

    outcome: str
    outputs: dict[str, str]
    report: str
    """The text of the file that the `report` output names."""
    sarif: str
    """The same for the `sarif` output."""
    commands: list[str]
    """The workflow commands that it printed."""
    printed: str
    """Everything else that it printed."""
    summary: str


def run_job(
    repo, snapshot, scratch, uses, *, prepare="true", python=sys.executable, pull_request=None
):
    """Run the script `prepare`, then use the Action once for each named set of inputs in `uses`.

    `python` is what setup-python finds; with none, it fails. `pull_request` is the event to
    run for, in place of a push.
    """
    steps = [{"uses": "actions/checkout@v7"}, {"run": prepare}]
    for name, inputs in uses.items():
        use = {"id": name, "uses": "example/univocal@v1", "with": inputs, "continue-on-error": True}
        record = {
            "env": {
                "STEP": f"${{{{ toJSON(steps.{name}) }}}}",
                "REPORT": f"${{{{ steps.{name}.outputs.report }}}}",
                "SARIF": f"${{{{ steps.{name}.outputs.sarif }}}}",
                "RECORD": str(scratch / name),
            },
            "run": RECORD,
        }
        steps += [use, record]
    event = "pull_request" if pull_request else "push"
    (scratch / "event").write_text(json.dumps(pull_request or {}))
    workflow = {"on": event, "jobs": {"check": {"runs-on": "ubuntu-latest", "steps": steps}}}
    repo.write({".github/workflows/check.yml": yaml.safe_dump(workflow)}).git("add", ".")
    repo.git("commit", "--quiet", "--message", "Add everything")
    log = _act(repo, snapshot, scratch, python, event)
    return {name: _read(name, log, scratch) for name in uses}


def _act(repo, snapshot, scratch, python, event):
    action = yaml.safe_load(snapshot.read("action.yml"))
    (setup_python,) = [step["uses"] for step in action["runs"]["steps"] if "uses" in step]
    command = [
        *("act", event, "--eventpath", scratch / "event"),
        *("--json", "--platform", "ubuntu-latest=-self-hosted"),
        *("--action-offline-mode", "--no-cache-server", "--container-daemon-socket", "-"),
        *("--action-cache-path", scratch / "act", "--secret", "GITHUB_TOKEN=dummy"),
        *("--local-repository", f"example/univocal@v1={snapshot.path}"),
        *("--local-repository", f"{setup_python}={STUB}"),
        *("--env", f"STUB_PYTHON={python}"),
        *("--env", f"UNIVOCAL_GITHUB_API_URL={os.environ['UNIVOCAL_GITHUB_API_URL']}"),
        *("--env", f"GITHUB_API_URL={os.environ['UNIVOCAL_GITHUB_API_URL']}"),
    ]
    environment = os.environ | {"ACT_DISABLE_VERSION_CHECK": "1"}
    done = subprocess.run(command, cwd=repo.path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]


def _read(name, log, scratch):
    step = json.loads((scratch / f"{name}.json").read_text())
    own = [entry for entry in log if entry.get("stepID") in ([name, "install"], [name, "check"])]
    own = [entry for entry in own if entry.get("command") != "set-output"]
    return Use(
        step["outcome"],
        step["outputs"],
        (scratch / f"{name}.md").read_text(),
        (scratch / f"{name}.sarif").read_text(),
        [entry["raw"].strip() for entry in own if "raw" in entry],
        "".join(entry["msg"] for entry in own if entry.get("raw_output")),
        # act logs a composite step's summary twice.
        next((entry["content"] for entry in own if entry.get("command") == "summary"), ""),
    )
