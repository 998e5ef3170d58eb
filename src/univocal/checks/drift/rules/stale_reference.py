from collections.abc import Iterator

from univocal.checks.drift.check import Corpus
from univocal.core.findings import Finding, Location, Member, Rule
from univocal.core.grouping import grouped
from univocal.core.wording import counted
from univocal.facts.model import Gone, Leftover
from univocal.facts.stale import EDITED, kinds_removed, leftovers

_EDITS = ("value", "url", "twin")


def _edit_told(gone: Gone, count: int) -> str:
    still = f"{counted(count, 'line')} still say{'s' if count == 1 else ''}"
    if gone.kind == "twin":
        return f'this change alters "{gone.noun}" in {gone.home}; {still} it the old way'
    if gone.kind == "url":
        return f"this change makes {gone.name} {gone.now} in {gone.home}; {still} the old address"
    return f'this change makes "{gone.name}" "{gone.now}" in {gone.home}; {still} {gone.noun}'


def _told(finding: Finding) -> Finding:
    gone, places = finding.detail, finding.locations
    assert isinstance(gone, Gone)
    if gone.kind in _EDITS:
        return finding._replace(message=_edit_told(gone, len(places)))
    who = f"commit {gone.commit[:7]}" if gone.commit else "this change"
    verb = gone.verb or ("remove" if not gone.now else "move" if gone.kind == "path" else "rename")
    deed = f"{who} {verb}{'d' if gone.commit else 's'} {gone.noun} ".rstrip() + f" {gone.name}"
    lines, ending = counted(len(places), "line"), "s" if len(places) == 1 else ""
    harm = f"{lines} still name{ending} it"
    if gone.broke_own_links:
        harm = f"its links on {lines} now lead nowhere"
    to = "with" if verb == "supersede" else "to"
    message = f"{deed}{f' {to} {gone.now}' if gone.now else ''}; {harm}"
    return finding._replace(message=message)


RULE = Rule(
    __name__,
    severity="advisory",
    summary="the text still names something that a change took away",
    explanation="""A change moved or removed a file, a heading, a script, or the last definition of
a name, and current Markdown still names it. The hook and `--since` judge their one change; any
other run adds recent commits. `univocal fix` rewrites the paths of a file that git saw moved.""",
    example={"README.md": "Run `tools/moor.sh` first.\n", "tools/berth.sh": "echo moored\n"},
    mended={"README.md": "Run `tools/berth.sh` first.\n"},
    before={"README.md": "Run `tools/moor.sh` first.\n", "tools/moor.sh": "echo moored\n"},
    retell=_told,
    lists_places=True,
)


def check(corpus: Corpus) -> Iterator[Finding]:
    project, named = corpus.project, corpus.project.options.named
    if not (kinds := kinds_removed(project)):
        return
    # A hook shows all that its change leaves behind, and so does a run that names code.
    is_narrow = named and not project.options.hook and named.issubset(corpus.paths)
    if named and is_narrow and not leftovers(project, named, kinds):
        # They may still have lost a heading, or hold an edit that other pages did not follow.
        kinds = [kind for kind in kinds if kind in ("links", *EDITED)]
    by_gone = grouped((left.gone, left) for left in leftovers(project, corpus.paths, kinds))
    # This change first, then what is named most.
    for gone in sorted(by_gone, key=lambda t: (bool(t.commit), -len(by_gone[t]), t.name)):
        yield _finding(gone, by_gone[gone], is_hook=project.options.hook)


def _finding(gone: Gone, found: list[Leftover], *, is_hook: bool) -> Finding:
    subject = f"{gone.kind} {gone.name}"
    by_line: dict[tuple[str, int], Location] = {}
    for at in (left.mention.place for left in sorted(found, key=lambda left: -left.weight)):
        by_line.setdefault((at.path, at.line), at)
    data = {"name": gone.name, "kind": gone.kind, "now": gone.now, "commit": gone.commit or None}
    return RULE.group(
        (Member(subject, place) for place in by_line.values()),
        _advice(gone, found),
        subject,
        data=data,
        detail=gone,
        caused_by=frozenset((gone.home,)),
        is_new=is_hook,
    )


def _advice(gone: Gone, found: list[Leftover]) -> str:
    if gone.kind in _EDITS:
        can_fix = any(left.mended for left in found)
        how = " 'univocal fix --unsafe' carries the new value there." if can_fix else ""
        return f"If they mean the same thing, change them too.{how}"
    if mendable := sum(left.mended is not None for left in found):
        return f"'univocal fix' rewrites {'them' if mendable == len(found) else 'some of them'}."
    return "Write the new name." if gone.now else "Reword the text, or remove the mention."
