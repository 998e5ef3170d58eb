import tomllib

import pytest

from univocal.english.varieties import in_variety

US = "The behavior is new. We optimize the color, and they organize the center. Pick a flavor.\n"
MIXED = {
    "a.md": US + "\nUse synchronization now.\n",
    "b.md": "Add synchronisation here. More synchronisation helps.\n\nStop signalling it.\n",
}


def candidates(repo):
    return [f for f in repo.findings("drift", "--all") if f["rule"] == "vocabulary-drift"]


def deprecated(repo):
    found = [f for f in repo.findings("drift", "--all") if f["rule"] == "deprecated-term"]
    return {f["data"]["term"]: f["data"]["canonical"] for f in found}


@pytest.mark.parametrize(
    ("uk", "us"),
    [
        ("colourful", "colorful"),
        ("centred", "centered"),
        ("labelling", "labeling"),
        ("analysed", "analyzed"),
        ("tokeniser", "tokenizer"),
        ("containerisation", "containerization"),
        ("artefacts", "artifacts"),
    ],
)
def test_a_word_in_either_variety(uk, us):
    assert (in_variety(uk, "us"), in_variety(us, "uk")) == (us, uk)


@pytest.mark.parametrize(
    "word",
    ["advertising", "expertise", "otherwise", "promised", "resize", "analyses", "dialog", "meter"],
)
def test_a_word_that_both_varieties_have(word):
    assert in_variety(word, "us") == in_variety(word, "uk") == word


def test_the_mixture_is_one_candidate_that_follows_the_project_not_the_word(repo):
    (finding,) = candidates(repo.write(MIXED))
    data = finding["data"]
    assert data["words"] == {"synchronisation": "synchronization", "signalling": "signaling"}
    assert (data["variety"], data["suggested_canonical"]) == ("us", "synchronization")
    assert data["counts"] == {
        "signalling": 1,
        "signaling": 0,
        "synchronisation": 2,
        "synchronization": 1,
    }
    assert "univocal prefer --spelling us\n" in repo.run("drift", "--format", "report").out


def test_terms_stay_few_however_many_words_stray(repo):
    strays = "Our neighbour favours a grey catalogue.\n"
    (finding,) = candidates(repo.write({"a.md": US, "b.md": strays}))
    assert len(finding["data"]["words"]) == 4 and len(finding["data"]["terms"]) <= 5


def test_one_slip_is_told_for_the_file_that_has_it(repo):
    repo.write({"a.md": US, "b.md": "Check the neighbour.\n"})
    assert [f["data"]["terms"] for f in repo.findings("drift", "b.md")] == [
        ["neighbour", "neighbor"]
    ]
    assert repo.findings("drift", "a.md") == []


@pytest.mark.parametrize(
    "text",
    [
        US + "\nAsk the Labour Party or the Ministry of Defence.\n",
        "The colour and behaviour at the centre help us organize and optimize.\n",
        "The colour of the centre, its behaviour and flavour. A program may license it.\n",
    ],
)
def test_names_oxford_spelling_and_shared_words_are_no_mixture(repo, text):
    assert candidates(repo.write({"a.md": text})) == []


def test_one_decision_settles_reports_and_fixes_every_word(repo):
    repo.write({**MIXED, "c.md": "Colours differ. The analyses use a colour-coded tokeniser.\n"})
    assert repo.run("prefer", "--spelling", "us").code == 0
    assert candidates(repo) == []
    assert deprecated(repo)["signalling"] == "signaling"
    repo.run("fix")
    assert repo.read("c.md") == "Colors differ. The analyses use a color-coded tokenizer.\n"
    assert repo.findings("drift", "--all") == []


def test_names_and_constants_keep_their_spelling(repo):
    text = "It is CANCELLED by the Labour Party or the Ministry of Defence.\n"
    repo.write({"a.md": f"# Default Colours\n\n{text}"}).run("prefer", "--spelling", "us")
    assert deprecated(repo) == {"colours": "colors"}
    repo.run("fix", "--unsafe")
    assert repo.read("a.md") == f"# Default Colors\n\n{text}"


def test_the_setting_wins_over_the_majority(repo):
    text = "The program is labeled. We practice and analyze the behavior.\n"
    repo.write({".univocal.toml": 'drift.spelling = "uk"\n', "a.md": text}).run("fix")
    assert repo.read("a.md") == "The program is labelled. We practice and analyse the behaviour.\n"


def test_a_decision_about_a_word_covers_its_family_and_no_other(repo):
    repo.write({"a.md": "This optimisation helps when optimising the colour.\n"})
    repo.run("prefer", "optimization", "optimisation")
    assert deprecated(repo) == {"optimisation": "optimization", "optimising": "optimizing"}


@pytest.mark.parametrize("name", ["prefer", "distinct"])
def test_a_decision_about_a_word_is_an_exception_to_the_variety(repo, name):
    repo.write({"a.md": "The catalogues have a colour.\n"}).run("prefer", "--spelling", "us")
    repo.run(name, "catalogue", "catalog")
    assert deprecated(repo) == {"colour": "color"}


def test_a_baseline_accepts_its_words_and_no_new_one(repo):
    repo.write(MIXED).run("baseline")
    assert candidates(repo) == []
    (finding,) = candidates(repo.write({"c.md": "Ask a neighbour.\n"}))
    assert finding["locations"][0]["path"] == "c.md"


def test_respelling_keeps_a_baselined_finding_accepted(repo):
    repo.write({"specs/a.md": "The crane must optimise its colour quickly.\n"})
    assert repo.run("audit", "--no-report").code == 1
    repo.run("baseline")
    repo.run("prefer", "--spelling", "us")
    repo.run("fix")
    assert "optimize its color" in repo.read("specs/a.md")
    assert repo.run("audit", "--no-report").code == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".univocal.toml", "strict = true  # ours"),
        (".univocal.toml", "# ours\r\n[drift]\r\nhistory-commits = 5\r\n[vocab]\r\n"),
        (".univocal.toml", "# ours\ndrift.history-commits = 5\n"),
        (".univocal.toml", "# ours\ndrift = { history-commits = 5 }\n"),
        (".univocal.toml", "[drift]\nspelling = 'uk'  # ours\n"),
        ("pyproject.toml", "[tool.x]\nspelling = 'a'  # ours\n[tool.univocal]\nstrict = true\n"),
    ],
)
def test_the_choice_joins_the_settings_as_they_were_typed(repo, name, text):
    assert repo.write({name: text}).run("prefer", "--spelling", "us").code == 0
    after = repo.read(name)
    table = tomllib.loads(after)
    assert table.get("tool", {}).get("univocal", table)["drift"]["spelling"] == "us"
    assert all(
        line in after for line in text.splitlines(True) if "uk" not in line and "{" not in line
    )
    assert "# ours" in after


def test_bad_choices_are_errors(repo):
    assert repo.run("prefer", "--spelling", "us", "a", "b").code == 2
    assert repo.run("prefer", "a").code == 2
    run = repo.write({".univocal.toml": 'drift.spelling = "au"\n'}).run("drift")
    assert run.code == 2 and "drift.spelling must be us or uk" in run.err
