from collections.abc import Iterator

from univocal.core.findings import Finding, Rule
from univocal.core.grouping import grouped
from univocal.facts.pages import Pages

RULE = Rule(
    __name__,
    "warning",
    "the text gives a version, route or value that the repository gives otherwise",
    """A page and a manifest, the configuration, the code or another page give one key two values.
The last place is the source of truth. It says nothing when the truth cannot be established, and
never compares what may be a secret.""",
    example={"README.md": "Set `PORT` (default: 8080).\n", ".env.example": "PORT=3000\n"},
    mended={"README.md": "Set `PORT` (default: 3000).\n"},
)


def check(pages: Pages) -> Iterator[Finding]:
    from univocal.facts.kinds import routes, values, versions

    found = *values.mismatches(pages), *routes.mismatches(pages), *versions.mismatches(pages)
    counting = ((stated, truth) for stated, truth in found if pages.counts(pages.mention(stated)))
    repeats = grouped(((stated.path, stated.value, truth), stated) for stated, truth in counting)
    for (_, wrong, truth), facts in repeats.items():
        key = facts[0].key
        source = pages.code.place(truth)._replace(label="but this says otherwise")
        places = {at.line: at for at in map(pages.code.place, sorted(facts, reverse=True))}
        is_page = pages.project.is_markdown(truth.path)
        yield RULE.finding(
            f"{key} is {wrong} here, but {truth.value} in {truth.path}",
            "Decide which holds, and change the other." if is_page else "Correct the text.",
            (*sorted(places.values()), source),
            subject=f"{truth.kind} {key} {wrong}",
            data={"kind": truth.kind, "key": key, "values": [wrong, truth.value]},
            title="Fact mismatch",
        )
