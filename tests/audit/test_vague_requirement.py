import pytest

RULE = "vague-requirement"


@pytest.mark.parametrize(
    ("spec", "phrase"),
    [
        ("The crane should be fast.", "fast"),
        ("The kiosk is user-friendly.", "user-friendly"),
        ("The radar must offer high availability.", "high availability"),
        ("Pilots board as soon as possible.", "as soon as possible"),
        ("Where practical, ships must moor bow first.", "Where practical"),
        ("The gate usually opens within 4 s.", "usually"),
        ("The clerk must check flags, lights, etc.", "etc"),
        ("Dock 7 crews must be paged quickly.", "quickly"),
        ("The kiosk should be easy to use", "easy to use"),
        ("The lock shall hold sufficient water.", "sufficient"),
        ("The clerk might waive the fee.", "might"),
        ("## Overview\n\nThe crane must lift quickly.", "quickly"),
    ],
)
def test_a_vague_requirement_in_a_spec_blocks(audit, spec, phrase):
    assert audit(RULE, spec=spec) == [("critical", phrase)]


@pytest.mark.parametrize(
    ("spec", "severity"),
    [
        ("The clerk must return an appropriate status code.", None),
        ("The gate must close properly.", "warning"),
        ("If a ship is too long, the gate must stay shut.", "warning"),
        ("The clerk may waive the fee.", None),
        ("The clerk checks flags, lights, etc.", None),
        ("The crane must be fast. A lift takes at most 40 s.", None),
        ("Ships must moor bow first if possible; otherwise they anchor.", None),
        ("The clerk must return an appropriate code: 400 or 409.", None),
        ("Ships must signal, because pilots might miss them.", None),
        ("Each ship must carry a chart (typically on paper).", None),
        ("## Overview\n\nThe crane lifts quickly.", None),
        ("## Design rationale\n\nThe crane must lift quickly.", None),
        ("- AC-1: a timely signal → the gate opens.", None),
        ("For example, a clerk might waive the fee.", None),
        ("The flag might be red.", None),
        ("It would be reasonable to assume high tide.", None),
        ("Owners who want to leave quickly call a tug.", None),
        ("Ships must send the fields marked as REQUIRED.", None),
        ("See RFC 2119. " + "Ships MUST stop. " * 5 + "The gate is robust.", None),
        ("Ships MUST stop. " * 5 + "The gate typically opens.", None),
        ("**Why**: cranes lift quickly.", None),
        ("Should the crane lift quickly?", None),
        ("The crane must lift quickly, within 40 s.", None),
        ("Ships MAY anchor. Yachts may not. Only pilots may board.", None),
        ("The lock reopens on 3 May.", None),
        ("The pump must fail fast and take the fast path.", None),
        ('No rule says "as needed".', None),
        ("Charts are stored as Scalable Vector Graphics.", None),
    ],
)
def test_weaker_evidence_does_not_block(audit, spec, severity):
    assert [found for found, _ in audit(RULE, spec=spec)] == ([severity] if severity else [])


def test_outside_a_spec_it_warns_even_when_pedantic(audit):
    found = audit(RULE, flags=["--pedantic"], properties="Cranes must lift quickly.")
    assert found == [("warning", "quickly")]


def test_pedantic_blocks_on_any_phrase_in_a_spec(audit):
    assert audit(RULE, flags=["--pedantic"], spec="Ships may anchor.") == [("critical", "may")]


def test_the_glossary_can_define_a_phrase(audit):
    glossary = "**Promptly**: Within 5 minutes."
    assert audit(RULE, glossary=glossary, spec="Pilots must board promptly.") == []
    assert audit(RULE, glossary="**Timely notice**: A day's.", spec="Give timely notice.") == []


def test_a_project_adds_and_removes_phrases(audit):
    settings = '[audit]\nvague-phrases = ["ship-shape"]\nknown-terms = ["promptly"]'
    found = audit(RULE, {".univocal.toml": settings}, spec="Decks must promptly be ship-shape.")
    assert found == [("critical", "ship-shape")]


def test_the_replacement_fits_the_phrase(repo):
    repo.write({"specs/a.md": "Radar must have low latency.\n\nPumps must start as needed.\n"})
    findings = repo.findings("check", "--pedantic", "--fail-on", "never")
    assert [f["recommendation"] for f in findings if f["rule"] == RULE] == [
        "Say instead: p___ latency under ___ ms.",
        "Say instead: when ___ exceeds ___ (the condition and its threshold).",
    ]
