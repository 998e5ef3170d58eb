"""The README's adoption path, on a project with years of faults."""

import shlex
from pathlib import Path

from support.kb import kb_files

MESSY = kb_files(
    spec="The gate must open quickly.\n\nEach ship must hold a **mooring permit**.\n\n"
    "A berth lease expires after 2 days.",
    architecture="See [the fees](fees.md).",
) | {
    "docs/plan.md": "Each subagent takes a task. A subagent reports. The subagent stops.\n",
    "docs/run.md": "# Run\r\n\r\nSub-agents start with `sub-agent run`. Ask the sub-agent.\r\n",
}


def test_the_readme_names_these_steps():
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    steps = [readme.index(f"\nunivocal {name}") for name in ("init", "baseline", "prefer", "fix")]
    assert steps == sorted(steps)


def test_from_install_to_a_green_gate_and_from_finding_to_fixed(unborn):
    project = unborn.commit(MESSY)
    assert "kb/glossary.md" in project.run("init").out
    assert project.all_files().code == 1

    assert project.run("baseline").code == 0
    project.git("add", ".univocal")
    project.stage({"kb/spec.md": MESSY["kb/spec.md"].replace("\n\n", "\n\nTides turn.\n\n", 1)})
    clean = project.try_commit()
    assert (clean.code, "first baseline accepts 2 blocks" in clean.hook("audit").said) == (0, True)

    conflict = "Berth leases expire after 36 hours.\n"
    project.stage({"kb/architecture.md": f"{MESSY['kb/architecture.md']}\n{conflict}"})
    blocked = project.try_commit()
    waiver = "<!-- univocal-ignore contradiction: REASON -->"
    assert blocked.code == 1
    assert "critical[contradiction]" in blocked.text and waiver in blocked.text
    assert "quickly" not in blocked.text

    waived = f"{waiver.replace('REASON', 'the lease changes in May')}\n{conflict}"
    project.stage({"kb/architecture.md": f"{MESSY['kb/architecture.md']}\n{waived}"})
    assert project.try_commit().code == 0

    report = project.run("drift", "--format", "report", "--no-baseline").out
    [command] = [line for line in report.splitlines() if "univocal prefer" in line]
    assert project.run(*shlex.split(command.partition("univocal ")[2])).code == 0
    assert [f["rule"] for f in project.findings("drift")] == ["deprecated-term"] * 2

    assert project.run("fix").code == 0
    assert project.read("docs/run.md") == (
        "# Run\r\n\r\nSubagents start with `sub-agent run`. Ask the subagent.\r\n"
    )
    assert project.findings("drift", "--no-baseline") == []
    project.git("add", "-A")
    assert project.try_commit().code == 0
    assert project.all_files().code == 0
