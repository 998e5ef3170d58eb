import pytest

from support.kb import GLOSSARY, kb_files
from univocal.cli import hooks

RULE = "undefined-term"
TWICE = "Each ship must book a Tidal Window. A missed Tidal Window is lost."


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (TWICE, [("critical", "Tidal Window")]),
        ("Each ship must show its **cargo permit** at the gate.", [("critical", "cargo permit")]),
        ("Each ship must pay a [levy](glossary.md#levy).", [("critical", "levy")]),
        ("Each ship must book a Tidal Window.", []),
        ("Each ship must send its MMSQ.", []),
        (
            "Charts must open in Harbour Planner and print from Harbour Planner.",
            [],
        ),
        ("Each ship must show the cargo permit.", []),
        (
            "Ships must hold a cargo permit. A cargo permit is red. Read a cargo permit.",
            [],
        ),
        (f"{TWICE} A Tidal Window is the hour around low tide.", []),
        ("We call the hour around high tide the **tidal window**.", []),
        ("Every ship pays the **harbour levy**.", [("critical", "harbour levy")]),
        ("**Fees**: by weight\n**Harbour levy**: by length", []),
        ("**→**: onward.", []),
        ("The pilot must tap **Release berth**.", []),
        ("The pilot must select a **Cargo permit**.", [("critical", "Cargo permit")]),
        (f"## Tidal windows\n\n{TWICE}", []),
        ("Each ship must send its marine message sequence (MMS). An MMS is short.", []),
        ("Ships must **never** anchor, and must use the **same** berth.", []),
        ("Each ship must send JSON with an access token to Google Maps.", []),
        ("Jedes Schiff muss eine Gültige Genehmigung für den Hafen und die Schleuse haben.", []),
    ],
)
def test_how_a_term_is_presented_sets_the_severity(audit, spec, expected):
    assert audit(RULE, spec=spec) == expected


@pytest.mark.parametrize(
    "spec",
    [
        "Each ship has a *cargo permit* that lists its goods.",
        "The fee is a **harbour levy** on each ship.",
        "Open the chart from the **Route Panel**.",
        "Fees must fall on the **cargo owner**, rather than the captain.",
    ],
)
def test_emphasis_that_introduces_stresses_or_labels_does_not_block(audit, spec):
    assert "critical" not in [severity for severity, _ in audit(RULE, spec=spec)]


@pytest.mark.parametrize(
    "glossary",
    [
        "## Tidal window\n\nAn hour.",
        "## Times\n\n### tidal-window (planning)\n\nAn hour.",
        "**Tidal window** — An\nhour.",
        "**Tidal window**\nAn hour.",
        "**Tidal window.** Not a day.",
        "- Tidal window: an hour.",
        "**`TidalWindow`** — An hour.",
        "**Slot / Tidal window**: An hour.",
        "**slot** / **tidal window** — An hour.",
        "**TW (Tidal Window)** — An hour.",
        "**TW** (tidal window) — An hour.",
        "**TW**: Abbreviation for tidal window.",
        "**Slot**: An hour, also called a tidal window.",
        "## Slot\n\nAlso known as: tidal window.",
        "**Plan**: Lists each TW (Tidal Window).",
        "| Symbol | Type | Meaning |\n|-|-|-|\n| `slot`, `tidal window` | time | An hour. |",
    ],
)
def test_every_glossary_form_defines_its_term(audit, glossary):
    spec = "Each ship must book a [Tidal Window](glossary.md#tidal-window)."
    assert audit(RULE, glossary=glossary, spec=spec) == []
    assert audit(RULE, glossary=GLOSSARY, spec=spec) == [("critical", "Tidal Window")]


def test_with_no_glossary_or_outside_a_spec_nothing_blocks(repo, audit):
    repo.write({"specs/a.md": TWICE})
    assert repo.findings("check") == []
    repo.write({"specs/a.md": None})
    assert audit(RULE, architecture=TWICE) == [("warning", "Tidal Window")]


def test_removing_an_entry_that_is_still_used_blocks_that_commit(repo):
    repo.commit(kb_files(spec="Each ship must have a berth."))
    repo.stage({"kb/glossary.md": "# Glossary\n\n**Quay**: A wall.\n"})
    run = repo.run("kb/glossary.md", entry=hooks.audit)
    assert run.code == 1
    assert '"berth" is still used, but this change removed its glossary entry' in run.out


@pytest.mark.parametrize(
    ("bodies", "expected"),
    [
        ({"spec": "A **berth** is a row in the billing table."}, ["berth"]),
        ({"spec": "A berth is the place in which a ship is moored."}, []),
        ({"spec": "The berth is a constraint on large tankers."}, []),
        ({"glossary": "## open (gate)\n\nUp.\n\n## open (ticket)\n\nUnpaid."}, []),
        ({"spec": "`low_tide` and\n\n`lowTide`, then\n\n`lowTide`."}, ["`low_tide`"]),
        ({"spec": "`low_tide` is `lowTide` in the client."}, []),
    ],
)
def test_inconsistent_terms(audit, bodies, expected):
    assert audit("inconsistent-term", **bodies) == [("warning", text) for text in expected]


@pytest.mark.parametrize("term", ["MMSQ", "cargo permit"])
def test_pedantic_blocks_on_acronyms_and_compound_nouns(audit, term):
    found = audit(RULE, flags=["--pedantic"], spec=f"Each ship must send its {term}.")
    assert found == [("critical", term)]
