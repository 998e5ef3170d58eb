import pytest

from univocal.checks.drift.corpus.inventory import Inventory
from univocal.checks.drift.corpus.uses import FileWords
from univocal.checks.drift.judging.candidate import Cluster, Term
from univocal.checks.drift.judging.judge import judge
from univocal.markdown.parse import parse_file

ALIKE = "Nightly {} reads large files.\n\n"


def inventory_of(text, path="a.md"):
    return Inventory([FileWords.of(parse_file(path, text.encode()))])


def test_roles():
    text = "---\ndescription: A probe\n---\n# Probe\n\n- Probe the disk\n\nThe probe ends.\n"
    inventory = inventory_of(text, "agents/probe.md")
    uses = inventory.file_names["probe"] + inventory.uses(["probe"])["probe"]
    assert [use.role for use in uses] == [
        "filename",
        "frontmatter-description",
        "heading",
        "body-imperative",
        "body-noun-phrase",
    ]


def test_neighbours_are_three_a_side_within_the_block():
    inventory = inventory_of("One two three four probe five, six.\n\nSeven.\n")
    (use,) = inventory.uses(["probe"])["probe"]
    assert use.neighbours == ["two", "three", "four", "five", "six"]


@pytest.mark.parametrize(
    ("basis", "doubt", "second", "disposition"),
    [
        ("identity", "", "An odd {}.\n\n", "drift"),
        ("surface", "", ALIKE, "drift"),
        ("surface", "", "An odd {}.\n\n", "likely_drift"),
        ("surface", "unsure", ALIKE, "ambiguous"),
        ("surface", "", "- {} the disk\n", None),
        ("surface", "", "A probe versus a {}.\n\n", None),
        ("context", "", ALIKE, "co_occurrence_drift"),
        ("context", "", "An odd {}.\n\n", None),
    ],
)
def test_dispositions(basis, doubt, second, disposition):
    inventory = inventory_of(ALIKE.format("probe") * 2 + second.format("scan") * 2)
    terms = tuple(map(Term.of, inventory.every_use(["probe", "scan"]).values()))
    candidate = judge(Cluster("synonym", basis, terms, "alike", doubt=doubt))
    assert (candidate and candidate.disposition) == disposition
