from collections.abc import Iterable, Iterator

from univocal.core.findings import Finding, Location, Rule
from univocal.core.wording import listed
from univocal.facts.kinds import found_by
from univocal.facts.model import Dead, Mention
from univocal.facts.pages import Pages

RULE = Rule(
    __name__,
    "warning",
    "the text names a path, script or symbol that the repository does not have",
    """It warns of a script that the manifest in use lacks, of a file that a command runs, and of a
path in the text or in a drawn tree. A missing symbol in the knowledge base is `info`. Placeholders,
ignored files and `audit.external-paths` are left alone. Open tasks and unfinished features may name
what is not built yet; so may specs outside the knowledge base, except under `--pedantic`.""",
    example={"kb/architecture.md": "# Architecture\n\nSee `src/moor.py`.\n", "src/berth.py": ""},
    mended={"kb/architecture.md": "# Architecture\n\nSee `src/berth.py`.\n"},
)
_MOST_APART = 3


def check(pages: Pages) -> Iterator[Finding]:
    by_name: dict[tuple[str, str], list[Dead]] = {}
    for dead in sorted(found_by("dead", pages), key=lambda dead: dead.mention.span):
        if pages.counts(dead.mention):
            by_name.setdefault((dead.mention.document.path, dead.name), []).append(dead)
    for dead, *repeats in _folded(pages, by_name.values()):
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


def _folded(pages: Pages, groups: Iterable[list[Dead]]) -> Iterator[list[Dead]]:
    """A tree or a feature's page that the code has outgrown is one fault, not one for each path."""
    together: dict[object, list[list[Dead]]] = {}
    for group in groups:
        dead, page = group[0], group[0].mention.document.path
        placed = pages.project.placements.get(page)
        is_outline = dead.mention.form == "tree" or (placed and placed.feature)
        together.setdefault(page if is_outline and dead.kind == "path" else id(group), []).append(
            group
        )
    for own in together.values():
        if len(own) <= _MOST_APART:
            yield from own
            continue
        first, *others = every = [dead for group in own for dead in group]
        message = f"{len(own)} paths do not exist: {listed((group[0].name for group in own), 3)}"
        causes = tuple(cause for dead in every for cause in dead.causes)
        yield [first._replace(name="paths", message=message, nearest=None, causes=causes), *others]


def _with_backticks(mention: Mention) -> Location:
    if not (mention.form == "span" and mention.block and mention.within):
        return mention.place
    marks = mention.document.marks_over(mention.block, *mention.within)
    source = next((mark.source for mark in marks if mark.kind == "code"), None)
    return mention.document.locate_bytes(source) if source else mention.place
