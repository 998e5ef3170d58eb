from collections.abc import Iterator
from typing import cast

from univocal.core.findings import Finding, Location, Member, Rule
from univocal.core.grouping import grouped
from univocal.core.wording import listed
from univocal.facts.model import Dead, Mention
from univocal.facts.pages import Pages


def _told(joined: Finding) -> Finding:
    names = [member.about for member in joined.members]
    own = [f for f in cast("list[Finding]", joined.detail) if f.subject in names]
    several = f"{len(names)} paths do not exist: {listed(names, 3)}"
    return joined._replace(
        message=several if own[1:] else own[0].message,
        recommendation="Correct them, or remove them." if own[1:] else own[0].recommendation,
        locations=tuple(sorted(at for finding in own for at in finding.locations)),
        data=own[0].data,
    )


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
    retell=_told,
)
_MOST_APART = 3


def check(pages: Pages) -> Iterator[Finding]:
    from univocal.facts.kinds import absent_paths, commands, names, routes, variables

    kinds = commands.dead, absent_paths.dead, names.dead, variables.dead, routes.dead
    found = sorted((d for kind in kinds for d in kind(pages)), key=lambda d: d.mention.span)
    counting = (dead for dead in found if pages.counts(dead.mention))
    by_name = grouped(((dead.mention.document.path, dead.name), dead) for dead in counting)
    # A tree or a feature's page that the code has outgrown is one fault, not one for each path.
    outlines: dict[str, list[Finding]] = {}
    for (page, _), same in by_name.items():
        placed = pages.project.placements.get(page)
        is_outline = same[0].mention.form == "tree" or (placed and placed.feature)
        if is_outline and same[0].kind == "path":
            outlines.setdefault(page, []).append(_finding(*same))
        else:
            yield _finding(*same)
    for own in outlines.values():
        members = tuple(Member(finding.subject, finding.locations[0]) for finding in own)
        causes = frozenset().union(*(finding.caused_by for finding in own))
        joined = own[0]._replace(subject="", members=members, detail=own, caused_by=causes)
        yield from own if len(own) <= _MOST_APART else [_told(joined)]


def _finding(dead: Dead, *repeats: Dead) -> Finding:
    places = {at.line: at for at in (_with_backticks(d.mention) for d in (*repeats[::-1], dead))}
    return RULE.finding(
        dead.message,
        f"Did you mean {dead.nearest}?" if dead.nearest else "Correct it, or remove the mention.",
        sorted(places.values()),
        subject=dead.name,
        severity="warning" if dead.is_sure else "info",
        data={"name": dead.name, "kind": dead.kind, "nearest": dead.nearest},
        title="Dead reference",
        caused_by=frozenset(dead.causes),
    )


def _with_backticks(mention: Mention) -> Location:
    if not (mention.form == "span" and mention.block and mention.within):
        return mention.place
    marks = mention.document.marks_over(mention.block, *mention.within)
    source = next((mark.source for mark in marks if mark.kind == "code"), None)
    return mention.document.locate_bytes(source) if source else mention.place
