"""A hook blocks the commit that makes another file block, and no other."""

import json

import pytest

from support.kb import GLOSSARY, kb_files
from univocal.cli import hooks

TERM = "Each ship must hold a **mooring permit**."
DEFINITION = "A mooring permit is a leave to moor."
OLD_FAULT = {"specs/pump.md": "# Pump\n\nThe pump must be reliable.\n"}


def blocks(repo, *staged):
    run = repo.run("--format", "json", *staged, entry=hooks.audit)
    found = [f["data"] for f in json.loads(run.out)["findings"] if f["severity"] == "critical"]
    assert run.code == bool(found)
    return found


@pytest.mark.parametrize(
    ("before", "edit", "expected"),
    [
        (
            kb_files(
                OLD_FAULT,
                glossary=f"{GLOSSARY}\n**Promptly**: Within 2 seconds.",
                spec="The gate must open promptly.",
            ),
            {"kb/glossary.md": f"# Glossary\n\n{GLOSSARY}"},
            {"phrase": "promptly"},
        ),
        (
            kb_files(OLD_FAULT, spec=TERM, notes=DEFINITION),
            {"kb/notes.md": "# Notes\n"},
            {"term": "mooring permit"},
        ),
        (
            kb_files(OLD_FAULT | {"specs/permit.md": "# Mooring permit\n"}, spec=TERM),
            {"specs/permit.md": None},
            {"term": "mooring permit"},
        ),
        (
            OLD_FAULT | {"specs/ships.md": TERM},
            {"specs/glossary.md": f"# Glossary\n\n{GLOSSARY}"},
            {"term": "mooring permit"},
        ),
    ],
    ids=["entry removed", "definition removed", "page deleted", "first glossary"],
)
def test_the_new_block_is_shown_and_the_old_one_is_not(repo, before, edit, expected):
    repo.commit(before).stage(edit)
    assert blocks(repo, *(path for path, text in edit.items() if text)) == [expected]


def test_a_file_is_not_blamed_for_another_one_s_edit(repo):
    repo.commit(kb_files(spec=TERM, notes=DEFINITION, tides="Tides turn."))
    repo.stage({"kb/notes.md": "# Notes\n", "kb/tides.md": "# Tides\n"})
    assert blocks(repo, "kb/tides.md") == []


def test_the_first_commit_has_nothing_to_compare_with(repo):
    assert blocks(repo.stage(kb_files(OLD_FAULT, notes="Tides turn.")), "kb/notes.md") == []
