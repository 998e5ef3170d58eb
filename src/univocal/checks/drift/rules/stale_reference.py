"""The rule `stale-reference`: text that still names what a change took away."""

from __future__ import annotations

from collections.abc import Iterator

from univocal.checks.drift.reading import Corpus
from univocal.core.findings import Finding, Member, Rule
from univocal.core.wording import counted
from univocal.facts.left.find import leftovers, may_concern
from univocal.facts.left.model import Leftover, Thing


def _told(finding: Finding) -> Finding:
    thing = finding.detail
    assert isinstance(thing, Thing)
    places = tuple(member.place for member in finding.members)
    who = f"commit {thing.commit[:7]}" if thing.commit else "this change"
    verb = "remove" if not thing.now else "move" if thing.kind == "path" else "rename"
    deed = f"{who} {verb}{'d' if thing.commit else 's'} {thing.noun} ".rstrip() + f" {thing.name}"
    lines, ending = counted(len(places), "line"), "s" if len(places) == 1 else ""
    harm = f"{lines} still name{ending} it"
    if thing.broke_own_links:
        harm = f"its links on {lines} now lead nowhere"
    message = f"{deed}{f' to {thing.now}' if thing.now else ''}; {harm}"
    return finding._replace(message=message, locations=places)


RULE = Rule(
    __name__,
    severity="advisory",
    summary="the text still names something that a change took away",
    explanation=(
        "A change moved or removed a file, a folder, a heading, a script, or the last definition "
        "of an identifier, flag, environment variable or setting, and current Markdown still names "
        "it. The hook and `--since` judge their one change. Any other run also looks at recent "
        "commits. Records, plans, lines written since, and sentences that explain the removal are "
        "left alone. `univocal fix` rewrites the links and paths of a file that git saw moved. The "
        "rule never fails a run."
    ),
    example={"README.md": "Run `tools/moor.sh` first.\n", "tools/berth.sh": "echo moored\n"},
    mended={"README.md": "Run `tools/berth.sh` first.\n"},
    before={"README.md": "Run `tools/moor.sh` first.\n", "tools/moor.sh": "echo moored\n"},
    retell=_told,
    lists_places=True,
)


def check(corpus: Corpus) -> Iterator[Finding]:
    project, named = corpus.project, corpus.project.options.named
    # A hook shows all that its change leaves behind, and so does a run that names code.
    is_narrow = named and not project.options.hook and named.issubset(corpus.paths)
    if named and is_narrow and not may_concern(project, sorted(named), corpus.paths):
        return
    by_thing: dict[Thing, list[Leftover]] = {}
    for left in leftovers(project, corpus.paths):
        by_thing.setdefault(left.thing, []).append(left)
    # This change first, then what is named most.
    for thing in sorted(by_thing, key=lambda t: (bool(t.commit), -len(by_thing[t]), t.name)):
        yield _finding(thing, by_thing[thing], is_hook=project.options.hook)


def _finding(thing: Thing, found: list[Leftover], *, is_hook: bool) -> Finding:
    subject = f"{thing.kind} {thing.name}"
    by_line = {(at.path, at.line): at for at in (left.place for left in reversed(found))}
    finding = Finding(
        RULE,
        RULE.severity,
        message="",
        recommendation=_advice(thing, found),
        locations=(),
        subject=subject,
        members=tuple(Member(subject, by_line[line]) for line in sorted(by_line)),
        data={
            "name": thing.name,
            "kind": thing.kind,
            "now": thing.now,
            "commit": thing.commit or None,
        },
        detail=thing,
        caused_by=frozenset((thing.home,)),
        is_new=is_hook,
    )
    return _told(finding)


def _advice(thing: Thing, found: list[Leftover]) -> str:
    if mendable := sum(left.mended is not None for left in found):
        return f"'univocal fix' rewrites {'them' if mendable == len(found) else 'some of them'}."
    return "Write the new name." if thing.now else "Reword the text, or remove the mention."
