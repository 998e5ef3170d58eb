"""The commands of the Spec Kit extension. `end_to_end/ci_spec_kit.py` installs it."""

from pathlib import Path

import pytest
import yaml

import univocal
from support.prompts import commands_in, follow

EXTENSION = Path(__file__).parents[1] / "integrations/spec-kit"
VERSION, AUDIT = commands_in((EXTENSION / "commands/audit.md").read_text())
PROJECT = {".specify/.gitignore": "feature.json\n", ".specify/memory/constitution.md": "# Rules\n"}
SPEC = "# Mooring\n\n- **FR-1**: The mooring timeout MUST be 30 seconds.\n"
PLAN = "# Plan\n\nThe mooring timeout MUST be 60 seconds.\n"


def test_it_has_this_version(repo):
    manifest = yaml.safe_load((EXTENSION / "extension.yml").read_text())
    assert manifest["extension"]["version"] == univocal.__version__
    assert univocal.__version__ in follow(repo, VERSION).out


@pytest.mark.parametrize("feature", ["specs/002-mooring", "work/mooring"])
def test_it_audits_one_feature_and_writes_nothing(repo, feature):
    repo.commit(PROJECT | {"specs/001-old/spec.md": SPEC, "specs/001-old/plan.md": PLAN})
    repo.write({f"{feature}/spec.md": SPEC, f"{feature}/plan.md": PLAN})
    before = repo.git("status", "--short", "-uall")
    run = follow(repo, AUDIT, FEATURE=feature)
    assert (run.code, f"{feature}/plan.md" in run.out, "001-old" in run.out) == (1, True, False)
    assert repo.git("status", "--short", "-uall") == before
    repo.write({f"{feature}/plan.md": PLAN.replace("60", "30")})
    assert follow(repo, AUDIT, FEATURE=feature).code == 0


def test_a_new_feature_outside_specs_is_known_by_its_checklist(repo):
    files = {"spec.md": SPEC + PLAN, "checklists/requirements.md": "# Checklist\n"}
    repo.commit(PROJECT).write({f"work/mooring/{name}": text for name, text in files.items()})
    assert "critical[contradiction]" in follow(repo, AUDIT, FEATURE="work/mooring").out


def test_a_feature_that_git_ignores_is_no_pass(repo):
    repo.commit(PROJECT | {".gitignore": "specs/\n"}).write({"specs/001-mooring/spec.md": SPEC})
    run = follow(repo, AUDIT, FEATURE="specs/001-mooring")
    assert (run.code, "git ignores it" in run.err) == (2, True)
