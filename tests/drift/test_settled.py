import pytest

TEXT = "Paint the colour on, and let the colour dry. A color fades, so renew the color.\n"
REGISTRY = "skills/port/vocabulary/registry.yaml"


@pytest.mark.parametrize(
    ("registry", "raised"),
    [
        ("cross_scope_homonyms: {verbs: [colour]}", False),
        ("verbs:\n  paint:\n    - {canonical: color, deprecated: [colours], note: x}", False),
        ("nouns:\n  looks:\n    - {canonical: hue, deprecated: [colour, color]}", False),
        ("nouns:\n  looks:\n    - {canonical: hue, deprecated: [colour]}\n    - text", True),
        ("verbs: [1, 2]\nnouns: 3", True),
    ],
)
def test_what_a_registry_settles_is_not_raised(found, registry, raised):
    assert len(found(files={"a.md": TEXT, REGISTRY: registry})) == raised


def test_a_broken_registry_is_a_notice(repo):
    result = repo.write({"a.md": TEXT, REGISTRY: "verbs: [\n"}).json("drift")
    assert len(result["findings"]) == 1
    assert [(n["path"], "not valid YAML" in n["message"]) for n in result["notices"]] == [
        (REGISTRY, True)
    ]
