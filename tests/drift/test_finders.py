import pytest


def uses(term, times=2):
    return f"We like the {term} here. " * times


@pytest.mark.parametrize(
    ("rare", "common", "kind", "confidence"),
    [
        ("colour", "color", "spelling", "high"),
        ("flavor", "flavour", "spelling", "high"),
        ("tokeniser", "tokenizer", "spelling", "high"),
        ("adaptor", "adapter", "spelling", "high"),
        ("sub-task", "subtask", "compound", "high"),
        ("e-mail", "email", "compound", "low"),
        ("tool chain", "toolchain", "compound", "low"),
        ("BlueHeron", "Blue Heron", "compound", "low"),
        ("Gitlab", "GitLab", "case", "high"),
        ("toml", "TOML", "case", "high"),
        ("linux", "Linux", "case", "high"),
        ("Zorbnet", "ZorbNet", "case", "low"),
        ("qrx", "QRX", "case", "low"),
    ],
)
def test_two_forms_of_one_term(found, rare, common, kind, confidence):
    assert found(uses(rare), uses(common, 3)) == [(kind, confidence, rare, common)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("analyses", "analyzes"),
        ("dialogue", "dialog"),
        ("operator", "operation"),
        ("trial", "trail"),
        ("linter", "liner"),
        ("async", "sync"),
        ("struct", "strict"),
        ("Stevan", "Steven"),
        ("re-sign", "resign"),
        ("set up", "setup"),
        ("roll back", "rollback"),
        ("R-1", "R1"),
        ("step-1", "step1"),
        ("TaskQueue", "task queue"),
        ("MUST", "must"),
        ("Go", "go"),
        ("Widget", "widget"),
        ("HTTPS", "HTTP"),
        ("port", "portal"),
        ("harbourd", "harbours"),
        ("containerd", "contained"),
        ("vars", "VaR"),
        ("QRS", "QRs"),
    ],
)
def test_look_alikes(found, first, second):
    assert found(uses(first), uses(second, 3)) == []


@pytest.mark.parametrize(
    ("slip", "habit", "kind", "confidence"),
    [
        ("colour", "color", "spelling", "high"),
        ("Zorbnet", "ZorbNet", "case", "high"),
        ("sub-task", "subtask", "compound", "high"),
    ],
)
def test_one_use_counts_only_against_a_habit(found, slip, habit, kind, confidence):
    assert found(uses(slip, 1), uses(habit, 3)) == []
    assert found(uses(slip, 1), uses(habit, 4)) == [(kind, "medium", slip, habit)]
    assert found(uses(slip, 1), uses(habit, 10)) == [(kind, confidence, slip, habit)]


@pytest.mark.parametrize(
    ("slip", "habit"),
    [
        ("subtask", "sub-task"),
        ("tool chain", "toolchain"),
        ("pre-mooring", "Premooring"),
        ("qrx", "QRX"),
        ("zorbnet", "ZorbNet"),
    ],
)
def test_no_habit_makes_a_split_or_a_new_capital_sure(found, slip, habit):
    assert [own[1] for own in found(uses(slip), uses(habit, 30))] == ["low"]


def test_inflections_are_one_term(drift):
    (data,) = drift("It normalises paths. We normalised it.", "Normalize it by normalizing all.")
    assert data["counts"] == {"normalised": 2, "normalize": 2}


def test_a_hyphen_only_before_a_noun_is_grammar(found):
    assert found("A low-level view. A low-level call.", "Work at a low level. " * 2) == []


def test_a_hyphen_in_a_noun(found):
    texts = "Test the edge-case. List all edge-cases.", "It is an edge case. " * 4
    assert found(*texts) == [("compound", "low", "edge-case", "edge case")]


def test_a_modifier_with_and_without_its_hyphen(found):
    texts = "A long-running job stops. " * 6, "A long running job starts. " * 2
    assert found(*texts) == [("compound", "low", "long running", "long-running")]


def test_a_hyphenated_name_in_code_is_not_its_words(found):
    text = "Start the code-review. " * 2 + "Ask for a code review. " * 2
    assert found(text, "Run `code-review`.") == []


def test_a_verb_and_its_object_are_no_compound(found):
    assert found("You must check lists. We check lists.", uses("checklist")) == []


def test_words_in_two_blocks_or_clauses_are_no_compound(found):
    assert found("The tool, chain and all.\n\n- tool\n- chain\n\n" * 2, uses("toolchain")) == []


def test_a_known_name_is_suggested_over_a_commoner_form(found):
    assert found(uses("Gitlab", 5), uses("GitLab")) == [("case", "high", "Gitlab", "GitLab")]


@pytest.mark.parametrize(
    "text",
    [
        "# Zorb\n\n## The Zorb\n",
        "Zorb is here. Zorb is there.",
        "| a |\n|---|\n| the Zorb |\n| my Zorb |",
    ],
)
def test_a_capital_that_its_position_explains(found, text):
    assert found(text, text, uses("zorb")) == []


def test_a_name_learnt_from_the_text(found):
    assert found(uses("Zorb", 4), uses("zorb")) == [("case", "low", "zorb", "Zorb")]


def test_a_lower_case_name_that_is_also_code_is_doubtful(found):
    assert found(uses("Zorb", 4), uses("zorb"), "`zorb`") == [("case", "low", "zorb", "Zorb")]


def test_a_command_line_is_not_the_name(found):
    assert found(uses("Git"), "Then git commit it. Then run git now. Use git --help.") == []


def test_a_clipped_form_in_other_company_is_doubtful(found):
    assert found(uses("repo"), uses("repository", 3)) == [
        ("abbreviation", "low", "repo", "repository")
    ]


@pytest.mark.parametrize(
    "hidden",
    [
        "`colour`",
        "<!-- colour -->",
        "[x](colour)",
        "https://example.com/colour",
        "colour.md",
        "src/colour/main",
        "--colour",
        "colour_name",
        "colour()",
        "/colour",
        '"colour"',
        "colourł",
    ],
)
def test_only_prose_counts(found, hidden):
    assert found(uses(hidden), uses("color", 3)) == []


def test_another_language_gives_no_english_typos(found):
    french = "Le serveur est dans une adresse et la licence est sur le disque. " * 2
    assert found(french, uses("license", 3) + uses("address", 3)) == []


def test_a_foreign_paragraph_in_an_english_file(found):
    assert found(uses("license", 9) + "\n\n" + "Voici une licence pour vous. " * 2) == []


def test_a_name_inside_chinese_text(found):
    assert found("使用Gitlab登录。" * 2, uses("GitLab")) == [("case", "high", "Gitlab", "GitLab")]


def test_text_that_nobody_will_reword(found):
    assert found(files={"CHANGELOG.md": uses("colour"), "a.md": uses("color")}) == []


@pytest.mark.parametrize(
    "text",
    [
        "Ships N-O dock here. See N-O. There is no fee and no queue.",
        "If you're using it, say you're using it. We reuse rope, and you may reuse it.",
        "A home-based clerk and a home-based pilot. Call Homebase, then ask Homebase.",
        "## tidetable\n\nSet `tidetable`.\n\n## tidetable\n\nRead a tide table or the tide table.",
        "Pass the CAR go test, then each CAR go test. Load the cargo, and weigh the cargo.",
        "Let a tideTable be a TideTable. Read the tideTable as a TideTable again.",
        "Keep backward compat, and test compat. Check compatibility. Be compact, very compact.",
        "We sharded it, and sharded that. It is shared, all shared. Read the shard.",
        "Give an A-ID to it, and one A-ID more. We need aid, and any aid helps.",
        "Use the builtins. " + "A built-in tool helps. " * 5,
        "Node is preinstalled. Yarn is preinstalled. " + "Run the pre-install step. " * 3,
        "Get the qx7-rover crate. " * 2 + "Plug in the QX7ROVER board. " * 3,
        "Halve the run time of it. Expect a run time of days. " + "Pick one runtime. " * 3,
        "> dial tcp: refused\n\n> listen tcp: in use\n\n" + "Open a TCP port. " * 5,
        "`zb`\n\n- zb github\n- zb sync github\n\n" + "Push to GitHub. " * 5,
        "The tide-table page is short. " * 7 + "The tide table page is long. " * 2,
        "A user-named file, and a user-named disk. Give a username. The username is short.",
        "Add a `Recieve`. Recieve is read first. Recieve is short. We receive it, and receive all.",
        "Watch the expiries and more expiries. It expires. They expire. All expire.",
    ],
)
def test_look_alikes_of_a_compound_or_typo(found, text):
    assert found(text) == []


def test_a_hyphen_that_tells_when_is_doubtful(found):
    texts = "The pre-fix build crashed. " * 2, "Add a prefix to it. " * 3
    assert found(*texts) == [("compound", "low", "pre-fix", "prefix")]


def test_a_clipped_form_is_never_suggested(found):
    texts = "Clone the source repo. " * 9, "Fork the source repository. " * 2
    assert found(*texts) == [("abbreviation", "low", "repo", "repository")]


NAMED = "We build with {0}. It ships in {0}. Start the {0} server first. " * 2


@pytest.mark.parametrize(
    "text", ["Drop the anchor.", "Ships anchor here.", "We try to anchor.", "Run anchor build."]
)
def test_the_word_itself_is_no_slip(found, text):
    assert found(NAMED.format("Anchor"), text) == []


def test_slips_only_in_dated_pages_step_back(found):
    files = {"a.md": uses("subtask", 5), "plans/2020-01-02-x.md": uses("sub-task")}
    assert found(files=files) == [("compound", "low", "sub-task", "subtask")]


@pytest.mark.parametrize(("words", "closed"), [("every day", "everyday"), ("log in", "login")])
def test_a_phrase_is_not_its_closed_word(found, words, closed):
    assert found(f"They sail and {words} here. " * 2, uses(closed, 40)) == []
