"""A requirement reads the same however it is set, and other text is no requirement."""

import pytest

SPEC = "specs/001-gate/spec.md"
YES, NO = "The gate MUST log arrivals.", "The gate MUST NOT log arrivals."
SHORT, LONG = "The gate timeout is 30 seconds.", "The gate timeout is 60 seconds."
VAGUE = "The gate MUST open quickly."
GERMAN = "Das Tor muss sich öffnen, wenn ein Schiff in den Hafen kommt und nicht warten kann."


@pytest.fixture
def blocks(repo):
    """The rules that block a spec with this body."""

    def run(body):
        findings = repo.write({SPEC: f"# Gate\n\n{body}\n"}).findings("audit", "--no-report")
        return sorted(f["rule"] for f in findings if f["severity"] == "critical")

    return run


@pytest.mark.parametrize(
    "heading",
    [
        "Password history",
        "Credit risk",
        "Security context",
        "Product comparison",
        "Edge Cases",
        "Delivery notes",
        "Background jobs",
        "Savings goals",
        "Shipping options",
        "Rejected parcels",
        "Archived orders",
        "Example gallery",
        "History export",
        "Future bookings",
        "Security questions",
        "Requirement: Legacy import",
        "Functional Requirements *(mandatory)*",
    ],
)
def test_one_word_in_a_heading_switches_nothing_off(blocks, heading):
    body = f"## {heading}\n\n- **FR-1**: {YES}\n- **FR-2**: {NO}\n- **FR-3**: {VAGUE}"
    assert blocks(body) == ["contradiction", "vague-requirement"]


@pytest.mark.parametrize(
    "heading",
    [
        "Revision history",
        "Changelog",
        "Alternatives considered",
        "Out of scope",
        "Rejected options",
    ],
)
def test_a_section_of_what_does_not_hold_blocks_nothing(blocks, heading):
    assert blocks(f"{YES}\n\n## {heading}\n\n- {NO}\n- {VAGUE}") == []


FORMS = [
    "- **FR-00{n}**: {text}",
    "- **FR-00{n} Limits**: {text}",
    "- **FR-00{n}** (P1): {text}",
    "- **FR-00{n}** — {text}",
    "- [ ] FR{n}: {text}",
    "- `REQ-{n}`: {text}",
    "[REQ-GATE-{n}] {text}",
    "3.{n}.1 {text}",
    "§{n} {text}",
    "### {text}",
    "**3.{n}.1** {text}",
    "(a) {text}",
    "- ✅ {text}",
    "- :warning: {text}",
    "### REQ-{n}: {text}",
    "> {text}",
    "**{text}**",
    "| Id | Requirement |\n|---|---|\n| FR-{n} | {text} |",
    "<p>{text}</p>",
    "<div>\n{text}\n</div>",
    "<ul><li>{text}</li></ul>",
    "<table><tr><td>{text}</td></tr></table>",
    "<details>\n<summary>More</summary>\n{text}\n</details>",
    "<rules>\n{text}\n</rules>",
    "<critical_rules>\n- {text}\n</critical_rules>",
    "<br>\n{text}",
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("texts", "rules"),
    [
        ((YES, NO), ["contradiction"]),
        ((SHORT, LONG), ["contradiction"]),
        ((YES, VAGUE), ["vague-requirement"]),
        ((SHORT, SHORT), []),
    ],
    ids=["polarity", "amount", "vague", "agreed"],
)
def test_a_requirement_reads_the_same_in_any_form(blocks, form, texts, rules):
    body = "\n\n".join(form.format(n=n, text=text) for n, text in enumerate(texts, 1))
    assert blocks(body) == rules


@pytest.mark.parametrize(
    "text",
    [
        "The gate `MUST NOT` log arrivals.",
        "The gate **MUST NOT** log arrivals.",
        "The gate **MUST** **NOT** log arrivals.",
        "The gate MUST *not* log arrivals.",
        "THE gate SHALL not log arrivals",
        "The gate MUST NOT:\n\n- ring\n- log arrivals",
        "**The gate must not:**\n\n1. Ring\n2. Log arrivals",
        "- The gate must not:\n  - log arrivals",
        "<p>The gate <b>MUST NOT</b> log&nbsp;arrivals.</p>",
        "The fee is $5. The gate MUST NOT log arrivals. The fine is $9.",
    ],
)
def test_a_modal_counts_in_markup_and_in_a_lead_in(blocks, text):
    assert blocks(f"{YES}\n\n{text}") == ["contradiction"]


@pytest.mark.parametrize(
    "form",
    [
        "## {name}\n\n{text}",
        "### User Story {n} - {name} (Priority: P1)\n\n{text}",
        "- **{name}**: {text}",
        "- **{name}**\n  - {text}",
        "For the {name}:\n\n- {text}",
        "**{name}**\n\n{text}",
        "| Gate | Rule |\n|---|---|\n| {name} | {text} |",
        "<table><tr><td>{name}</td><td>{text}</td></tr></table>",
        '=== "{name}"\n\n    {text}',
        '<Tab title="{name}">\n\n{text}\n\n</Tab>',
        '<TabItem label="{name}">\n{text}\n</TabItem>',
        "- {text} ({name})",
        '!!! note "{name}"\n\n    {text}',
        ":::note[{name}]\n{text}\n:::",
        "> [!NOTE] {name}\n> {text}",
        "<details>\n<summary>{name}</summary>\n\n{text}\n\n</details>",
    ],
)
def test_whatever_names_the_subject_keeps_two_statements_apart(blocks, form):
    one = form.format(n=1, name="Ferry lock", text="The timeout is 30 seconds.")
    other = form.format(n=2, name="Cargo crane", text="The timeout is 60 seconds.")
    assert blocks(f"{one}\n\n{other}") == []


@pytest.mark.parametrize(
    ("one", "other", "rules"),
    [("128 bits", "16 bytes", []), ("16 bits", "16 bytes", ["contradiction"])],
)
def test_bits_are_not_bytes(blocks, one, other, rules):
    assert blocks(f"The key size is {one}.\n\nThe key size is {other}.") == rules


@pytest.mark.parametrize(
    "body",
    [
        "As a pilot, I want to dock quickly, so that the ship is safe.",
        "## Goals\n\n- Make docking fast and user-friendly.",
        "**Why this priority**: Pilots must be able to dock quickly.",
        "**Rationale**: The gate must open quickly, or ships queue.",
        "> **Note**: The gate should feel fast.",
        '**Input**: User description: "The gate must open quickly"',
        "1. **Given** a ship, **When** the pilot quickly taps twice, **Then** one gate MUST open.",
        "- **FR-1**: The gate MUST open quickly, within 2 seconds.",
        "- **FR-1**: The crew MUST make the ship fast to the quay.",
        "- **FR-1**: The parser MUST fail fast on an unknown berth.",
        '- **FR-1**: The gate MUST show the label "Fast lane".',
        f"### Requirement: Opening\n\n{VAGUE}\n\n#### Scenario: Arrival\n\n"
        "- **WHEN** a ship arrives\n- **THEN** the gate opens within 2 seconds",
        f"```\n{VAGUE}\n```",
        f"<!-- {VAGUE} -->",
        f"<pre>\n{VAGUE}\n</pre>",
        f"<example>\n{VAGUE}\n</example>",
        "- **FR-1**: The gate MUST keep an index for fast search.",
        "- **FR-1**: The gate MUST show an appropriate message.",
        "- **FR-1**: The crane MUST lift each crate onto the nearest wagon if possible.",
        "## Introduction\n\nThe gate must offer a seamless passage.",
        "- **FR-1**: The gate MUST gracefully handle a jam and ring the bell.",
        "- **FR-1**: The gate MUST keep a list to efficiently find ships.",
        "- **FR-1**: The gate MUST use the `BerthIndex` for appropriate lookups.",
        "- **FR-1**: The horn MUST loop seamlessly.",
        "- **FR-1**: The quay MUST have appropriate fenders for tankers.",
        "## Acceptance Criteria\n\n1. Table created with appropriate types",
        "- **FR-1**: The menu MUST offer quick access to charts.",
        "- **FR-1**: The page MUST remain responsive on mobile.",
        '**Input**: User description: "Build a gate. It MUST open quickly.',
        "- **FR-1**: The gate MUST number its berths `1`, `2`, etc.",
        "- **FR-1**: The gate MUST come with sensible defaults.",
        "- **FR-1**: The page MUST be responsive on phones.",
        "- **FR-1**: The gate MUST send each ship to appropriate berths.",
        f"- ~~{VAGUE}~~",
    ],
)
def test_a_vague_phrase_that_is_not_demanded_does_not_block(blocks, body):
    assert blocks(body) == []


@pytest.mark.parametrize(
    "body",
    [
        "- **FR-1**: The gate on pier 4 MUST open quickly.",
        "- **FR-1**: The gate MUST open quickly for all 3 piers.",
        f"- **FR-1**: {VAGUE} The fee is 40 euros.",
        f"- **FR-1**: {VAGUE}\n- **FR-2**: Logs MUST be kept for 30 days.",
        "The gate MUST:\n\n- lock\n- open quickly",
    ],
)
def test_an_unrelated_figure_is_no_excuse(blocks, body):
    assert blocks(body) == ["vague-requirement"]


@pytest.mark.parametrize("words", ["**every**", "*outer gate*", "NEVER-ENDING", "**heavy cargo**"])
def test_emphasis_alone_makes_no_term(audit, words):
    found = audit("undefined-term", spec=f"The crane must lift {words} crates.")
    assert [severity for severity, _ in found if severity != "info"] == []


@pytest.mark.parametrize(
    "text",
    [
        f"# Gate\n\n{YES}\n\n{GERMAN}\n",
        f"# Gate\n\n{YES}\n\n船が港に到着したとき、ゲートは二秒以内に開かなければならない。\n",
        f"# Gate\n\n{YES}\n\nКогда судно прибывает, шлюз должен открыться за две секунды.\n",
        "# Puerta\n\nEl sistema debe permitir que los pilotos abran la puerta con una llave.\n",
        f"# Gate\n\n```\nopen\n\n{YES}\n",
        f"# Gate\n\n<!-- open\n\n{YES}\n",
        f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 12\n",
    ],
    ids=["German", "Japanese", "Russian", "Spanish", "fence", "comment", "LFS"],
)
@pytest.mark.parametrize("path", [SPEC, ".kiro/specs/gate/requirements.md"])
def test_what_was_not_read_gets_a_notice(repo, path, text):
    result = repo.write({path: text}).json("audit", "--no-report")
    assert [notice["path"] for notice in result["notices"]] == [path]


def test_english_among_other_passages_is_read(blocks):
    assert blocks("\n\n".join([GERMAN] * 5 + [YES, NO])) == ["contradiction"]


@pytest.mark.parametrize(
    "body",
    [
        f"```\n{GERMAN}\n```",
        f"The sign shows `{GERMAN}` to pilots.",
        "- Python, Redis, Vite, Kafka, Nginx, Docker, Terraform, Grafana, Helm",
        "Ports: Le Havre, La Rochelle, Las Palmas, Rio de Janeiro, Mar del Plata.",
    ],
)
def test_code_and_names_are_no_other_language(repo, body):
    result = repo.write({SPEC: f"# Gate\n\n{YES}\n\n{body}\n"}).json("audit", "--no-report")
    assert result["notices"] == []


def test_a_word_that_only_starts_like_shall_requires_nothing(blocks):
    assert blocks("A low gate should open quickly.") == []
    assert blocks("A shallow gate should open quickly.") == []
    assert blocks("A shallow gate shall open quickly.") == ["vague-requirement"]
