import pytest

from support.kb import kb_files

BLOCKS = [
    ("The gate delay is 4 seconds.", "The gate delay is 900 ms."),
    ("Permits lapse after two weeks.", "A permit lapses after 10 days."),
    ("The crane lifts a pallet 3 times.", "A pallet is lifted twice by the crane."),
    ("The maximum cargo weight is 20 tonnes.", "Cargo weight is capped at 5,000 kg."),
    ("A manifest must not exceed 2 MB.", "The maximum size of a manifest is 5 MB."),
    ("A convoy needs at least 6 ships.", "A convoy needs fewer than 4 ships."),
    ("Charts are kept for more than 9 days.", "Charts are kept for up to 9 days."),
    ("The ship count is at most 10.", "The default ship count is 50."),
    ("The gauge is read hourly.", "The gauge is read every 10 minutes."),
    ("The mooring fee is $40.", "The mooring fee is 55 dollars."),
    ("| Key | Default |\n|-|-|\n| `max_draught` | 12 |", "`max_draught` defaults to 9."),
    ("- **Gate delay**: 4 s", "The gate delay is `9s`."),
    ("Permits lapse after 2 days and are kept in the ledger.", "Permits lapse after 3 days."),
    ("At night, the speed limit is 5 km/h.", "At night, the speed limit is 8 km/h."),
    ("A tow lasts half an hour.", "Tows last 45 minutes."),
    ("Charts are kept for ten years.", "Charts are retained for 6 years."),
    ("The gate locks after three alarms.", "After 5 alarms, the gate locks."),
    ("The depth must be between 4 metres and 9 metres.", "The depth is 12 metres."),
    ("The curfew starts at 10 pm.", "The curfew starts at 23:30."),
    ("Yachts are allowed to enter the lock.", "Yachts are forbidden from entering the lock."),
    ("The beacon is enabled by default.", "By default, the beacon is disabled."),
    ("The clerk owns the ledger.", "The ledger belongs to the pilot."),
    ("There are four day types:\n\n- work\n- rest\n- storm", ""),
    ("The pilot must record each docking.", "The pilot must not record each docking."),
    ("The tug tows barges.", "Barges are never towed by the tug."),
    ("Call signs must not be stored.", "The tracker stores call signs."),
    ("Visitors can't enter the dock.", "A visitor may enter the dock."),
    ("No tanker enters the marina.", "Tankers enter the marina."),
    ("Tide records are immutable.", "Tide records are mutable."),
    ("The beacon is enabled by default.", "The beacon is disabled by default."),
    ("The harbour accepts cheques.", "The harbour rejects cheques."),
    ("Ships are sorted in ascending order.", "Ships are sorted in descending order."),
    ("| Field | Required |\n|-|-|\n| `flag` | yes |", "`flag` is optional."),
    ("The dispatcher owns the tide table.", "The tide table is owned by the pilot."),
    ("Only the pilot opens the lock gate.", "The lock gate is opened only by the keeper."),
    ("The default chart format is SVG.", "The default chart format is PNG."),
    ("## Logging\n\nThe pilot must log calls.", "## Privacy\n\nThe pilot must not log calls."),
    ("## Limits\n\nThe gate delay is 4 s.", "## R7: Slow gates\n\nThe gate delay is 9 s."),
    ("A voyage has two legs:\n\n- out\n- across\n- back", ""),
    ("A voyage has four legs: harbour, channel and sea.", ""),
    (
        "The tug must log the tide, wind, swell and fog.",
        "The tug must not log the tide, wind, swell and fog.",
    ),
    (
        "A tug carries 2 ropes, 3 flares, 4 oars, 5 hooks and 6 buoys.",
        "A tug carries 2 ropes, 3 flares, 4 oars, 5 hooks and 9 buoys.",
    ),
    tuple(f"Permits for {'ships, ' * 40}or tugs lapse after {days} days." for days in (2, 3)),
]
WARNS = [
    ("`hull` is one of `steel` or `wood`.", "`hull` is one of `steel`, `wood` or `iron`."),
    ("The gate delay is about 4 s.", "The gate delay is 9 s."),
    ("## Quay speed\n\n- Crane lift time: 4 s", "## Load figures\n\n- **Crane lift time**: 9 s"),
    ("- Crane lift time: <4 minutes average", "- Crane lift time: <9 minutes average"),
    ("The gate must open within 9 s.", "The gate should open within 4 s."),
    ("There are three rules: R1, R2, R3.\n\nAdd no rules beyond R1, R2, R3, R4 this year.", ""),
    ("## R1: a\n\n## R2: b\n\n## R3: c", "The [spec](spec.md) has rules R1-R2."),
]
SILENT = [
    ("### Careful\n- Charts last 9 days\n\n### Bold\n- Charts last 3 days", ""),
    ("## Storm mode\n\nThe gate delay is 4 s.", "The gate delay is 9 s."),
    ("The gate returns 404.", "The gate returns 410."),
    (
        "The clerk shall print every open invoice for the harbour master in red ink.",
        "The clerk shall print every open invoice for the harbour master in blue ink.",
    ),
    (
        "The clerk shall open the ledger and copy the totals to the archive.",
        "The clerk shall open the ledger and copy the totals to several archives.",
    ),
    ("Each crate belongs to one ship.", "Each crate belongs to one voyage."),
    ("The gate delay is 2 minutes.", "The gate delay is 120 s."),
    ("Charts are kept for 1 year.", "Charts are kept for 12 months."),
    ("A manifest is at most 1 MB.", "A manifest is at most 1024 KB."),
    ("A convoy has at least 2 ships.", "A convoy has at most 9 ships."),
    ("A convoy has fewer than 5 ships.", "A convoy has at most 4 ships."),
    ("The inner gate delay is 4 s.", "The outer gate delay is 9 s."),
    ("In winter, the gate delay is 4 s.", "In summer, the gate delay is 9 s."),
    ("If 2 pumps fail, the lock closes.", "If 3 pumps fail, the lock closes."),
    ("The pump runs for 5 minutes.", "The pump runs after 20 minutes."),
    ("The trip from Oban to Mull takes 1 hour.", "The trip from Mull to Oban takes 2 hours."),
    ("The gate delay is 4 s.", "The gate delay was 9 s."),
    ("The gate delay is 4 s.", "## Rejected options\n\nThe gate delay is 9 s."),
    ("The gate delay is 4 s.", "~~The gate delay is 9 s.~~"),
    ("## North lock\n\nThe depth is 4 metres.", "## South lock\n\nThe depth is 9 metres."),
    ("## North lock\n\nThe gate delay is 4 s.", "## South lock\n\nThe gate delay is 9 s."),
    ("## Staging\n\nPermits lapse after 1 day.", "## Production\n\nPermits lapse after 9 days."),
    ("For yachts:\n\n- The fee is $5.", "For tankers:\n\n- The fee is $90."),
    ("| Ship | Rule |\n|-|-|\n| yacht | The fee is $5. |\n| tanker | The fee is $90. |", ""),
    ("The tug calls the pilot.", "The pilot must not call the tug."),
    ("The tug must not tow barges.", "The tug never tows barges."),
    ("The tug must not tow barges.", "The ferry tows barges."),
    ("The tug must not tow barges.", "The tug tows barges if the pilot agrees."),
    ("The clerk logs valid permits.", "The clerk logs invalid permits."),
    ("Some ships are insured.", "Some ships are not insured."),
    ("The dispatcher owns the tide table.", "The dispatcher service owns the tide table."),
    ("A voyage has two legs:\n\n- out\n  - by day\n- back", ""),
    ("If two ships meet:\n\n- slow\n- signal\n- turn", ""),
    ("The two tugs work as follows:\n\n- meet\n- tie\n- tow", ""),
    ("- The clerk must print a red `a` form.\n- The clerk must print a red `b` form.", ""),
    ("The curfew starts at 10 pm.", "The curfew starts at 22:00."),
    ("Yachts are not required to dock.", "Yachts dock."),
    ("**Red pier**\n\nThe toll is $4.\n\n**Blue pier**\n\nThe toll is $9.", ""),
    ("- Tug\n  - Crew strength is 4.\n- Ferry\n  - Crew strength is 9.", ""),
    ("- Given a yacht\n- Then the toll is $4", "- Given a tanker\n- Then the toll is $9"),
    (
        "## OpenGate\n\nThe keeper must log each failed OpenGate call in the red ledger.",
        "## ShutGate\n\nThe keeper must log each failed ShutGate call in the red ledger.",
    ),
    ("- `open` - time to open. The default value is 5.\n- `shut` - to shut. The default is 9.", ""),
    ("If one pump fails, start one pump.", "If one pump fails, start one pump."),
    ("## Quay speed\n\n- Crane lift time: 4 s", "## Load figures\n\n- Gate swing time: 9 s"),
    ("The gate uses version 2.", "The gate uses version 3."),
]


def severities(audit, spec, other):
    return [severity for severity, _ in audit("contradiction", spec=spec, architecture=other)]


@pytest.mark.parametrize(("spec", "other"), BLOCKS)
def test_a_proved_conflict_blocks(audit, spec, other):
    assert severities(audit, spec, other) == ["critical"]


@pytest.mark.parametrize(("spec", "other"), WARNS)
def test_a_doubtful_conflict_warns(audit, spec, other):
    assert severities(audit, spec, other) == ["warning"]


@pytest.mark.parametrize(("spec", "other"), SILENT)
def test_statements_that_can_both_hold_are_left_alone(audit, spec, other):
    assert severities(audit, spec, other) == []


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("kb/old.md", "---\nstatus: Superseded\n---\n"),
        ("kb/old.md", "---\nsuperseded-by: spec.md\n---\n"),
        ("kb/old.md", "# Old\n\n- **Status**: historical\n"),
        ("kb/old.md", "# Old\n\n## Status\n\nSuperseded by the spec.\n\n## Decision\n"),
        ("kb/archive/old.md", ""),
    ],
)
def test_a_file_about_the_past_claims_nothing(audit, name, opening):
    files = {name: f"{opening}\nThe gate delay is 9 s.\n"}
    assert audit("contradiction", files, ["--pedantic"], spec="The gate delay is 4 s.") == []


@pytest.mark.parametrize(("marker", "expected"), [("1.", []), ("-", ["critical"])])
def test_a_step_between_two_states_may_change_the_amount(audit, marker, expected):
    steps = ["The hold has 4 crates.", "A crane adds a crate.", "The hold has 5 crates."]
    spec = "".join(f"{marker} {step}\n" for step in steps)
    assert [found for found, _ in audit("contradiction", spec=spec)] == expected


def test_a_title_in_the_frontmatter_counts_as_a_heading(audit):
    def pages(opening):
        return {
            f"kb/{name}.md": f"{opening % name}\nThe timeout is {seconds} seconds.\n"
            for name, seconds in (("Crane API", 30), ("Gate API", 60))
        }

    assert audit("contradiction", pages("---\ntitle: %s\n---\n")) == []
    assert audit("contradiction", pages("# %s\n")) == []
    assert audit("contradiction", pages("<!-- %s -->\n")) != []


def test_a_long_sentence_is_clipped_around_its_figure(repo):
    sentence = f"Permits for {'large ' * 30}ships lapse after %d days."
    repo.write(kb_files(spec=sentence % 14, architecture=sentence % 30))
    (found,) = (f for f in repo.findings("audit", "--no-report") if f["rule"] == "contradiction")
    assert "14 days" in found["message"]
    assert "30 days" in found["message"]
