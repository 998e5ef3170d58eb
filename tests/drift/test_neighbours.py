import pytest

DOES = "The {0} discovers files in the tree.\n\nThe {0} reports findings to the user."


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (DOES.format("scanner"), DOES.format("analyzer")),
        ("# Scanner\n\n" + DOES.format("scanner"), "# Analyzer\n\n" + DOES.format("analyzer")),
    ],
)
def test_synonyms_that_do_the_same_things(drift, first, second):
    assert [(d["disposition"], sorted(d["terms"])) for d in drift(first, second)] == [
        ("co_occurrence_drift", ["analyzer", "scanner"])
    ]


def test_synonyms_that_end_two_longer_terms(found):
    text = "Edit the {0} for the board today.\n\nCopy the {0} for the board before noon."
    assert found(text.format("shell script"), text.format("test program")) == []


def test_synonyms_that_do_other_things(found):
    other = "The analyzer weighs soil. An analyzer needs calibration."
    assert found(DOES.format("scanner"), other) == []


@pytest.mark.parametrize(
    "cue", ["Use a scanner or an analyzer.", "Scanner vs. analyzer", "Pick the scanner/analyzer."]
)
def test_contrasted_synonyms(found, cue):
    assert found(DOES.format("scanner"), DOES.format("analyzer"), cue) == []


def test_a_named_file_shows_them_by_default(repo):
    repo.write({"a.md": DOES.format("scanner"), "b.md": DOES.format("analyzer")})
    assert [f["data"]["terms"] for f in repo.findings("drift", "b.md")] == [["analyzer", "scanner"]]


def test_a_word_with_many_other_neighbours(found):
    more = (
        "Wipe the scanner glass gently. Old scanner lamps flicker badly. Cheap scanner lids crack."
    )
    assert found(DOES.format("scanner"), DOES.format("analyzer"), more) == []
