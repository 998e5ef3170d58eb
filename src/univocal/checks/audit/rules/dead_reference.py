from collections.abc import Iterator

from univocal.core.findings import Finding, Location, Rule
from univocal.facts.kinds import found_by
from univocal.facts.model import Dead, Mention
from univocal.facts.pages import Pages

RULE = Rule(
    __name__,
    "warning",
    "the text names a path, script or symbol that the repository does not have",
    """It warns of a script that no manifest declares, a path that git once held, and a source file
that its folder lacks. A missing symbol is `info`. Plans, placeholders, ignored files and
`audit.external-paths` are left alone. Specs outside the knowledge base may name what is not built
yet, except under `--pedantic`.""",
    example={"kb/architecture.md": "# Architecture\n\nSee `src/moor.py`.\n", "src/berth.py": ""},
    mended={"kb/architecture.md": "# Architecture\n\nSee `src/berth.py`.\n"},
)


def check(pages: Pages) -> Iterator[Finding]:
    by_name: dict[tuple[str, str], list[Dead]] = {}
    for dead in sorted(found_by("dead", pages), key=lambda dead: dead.mention.span):
        if pages.counts(dead.mention):
            by_name.setdefault((dead.mention.document.path, dead.name), []).append(dead)
    for dead, *repeats in by_name.values():
        places = {at.line: at for at in (_with_backticks(d.mention) for d in (*repeats, dead))}
        yield Finding(
            RULE,
            "warning" if dead.is_sure else "info",
            dead.message,
            f"Did you mean {dead.nearest}?"
            if dead.nearest
            else "Correct it, or remove the mention.",
            tuple(sorted(places.values())),
            subject=dead.name,
            data={"name": dead.name, "kind": dead.kind, "nearest": dead.nearest},
            title="Dead reference",
            caused_by=frozenset(dead.causes),
        )


def _with_backticks(mention: Mention) -> Location:
    if not (mention.form == "span" and mention.block and mention.within):
        return mention.place
    marks = mention.document.marks_over(mention.block, *mention.within)
    return mention.document.locate_bytes(next(m.source for m in marks if m.kind == "code"))
