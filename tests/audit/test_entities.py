import pytest


def spec(entities, rest=""):
    return f"# Spec\n\n## Entities\n\n{entities}\n\n{rest}\n"


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("- `Crate`: one line of the customs form", ["critical"]),
        ("### Crate\n\nOne line of the customs form.", ["critical"]),
        ("- `Crate`: a sealed box of at most 90 kg", ["critical"]),
        ("- `Crate`: an unsealed box of at most 50 kg", ["critical"]),
        ("- `Crate`: a sealed box of at most 50 kg, with a label", ["warning"]),
        ("- `Crate`: what cargo.md loads, as customs sees it", ["warning"]),
        ("- `Crate`: see [cargo](cargo.md)", []),
        ("| Name | Meaning |\n|-|-|\n| **Crate** | A sealed box of at most 50 kg. |", []),
        ("- `Crate`: a sealed box of at most 50,000 g", []),
        ("- `Pallet`: one line of the customs form", []),
    ],
)
def test_one_name_in_two_specs(audit, other, expected):
    files = {
        "specs/cargo.md": spec("- `Crate`: a sealed box of at most 50 kg"),
        "specs/customs.md": spec(other),
    }
    assert [severity for severity, _ in audit("entity-conflict", files)] == expected


@pytest.mark.parametrize(
    ("criterion", "expected"),
    [
        ("Weighing a `Crate` prints a `WeighSlip`.", ["`WeighSlip`"]),
        ("`weigh --all` writes `Crates` to `out/Log.json`, or raises `ValueError`.", []),
        ("A GitHub token is not needed.", []),
    ],
)
def test_acceptance_criteria_name_listed_entities(audit, criterion, expected):
    files = {"specs/a.md": spec("- `Crate`: a box", f"## Checks\n\n- **AC-1**: {criterion}")}
    assert audit("undefined-entity", files) == [("warning", name) for name in expected]
