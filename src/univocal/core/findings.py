"""What a check returns: findings, each with its evidence, and how the check went."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from univocal.core.catalogue import CHECK_OF, CheckName

Severity = Literal["critical", "warning", "advisory", "info"]
Status = Literal["ran", "skipped", "error"]
SetAside = Literal["baselined", "waived", "older"]
"""Why a finding does not count. An older one was there at the merge base of `--since`."""

SEVERITIES: tuple[Severity, ...] = ("critical", "warning", "advisory", "info")
_NOTHING: Mapping[Any, Any] = {}


class Rule(NamedTuple):
    module: str
    """The `__name__` of its module, which gives it its id."""
    severity: Severity
    """The highest that it reports by default."""
    summary: str
    explanation: str
    example: Mapping[str, str]
    """Files that raise the rule."""
    mended: Mapping[str, str]
    """The files that change, so that the example no longer raises it."""
    retell: Callable[[Finding], Finding] | None = None
    """For findings with members: words a finding, and again when only some of them are left."""
    before: Mapping[str, str] = _NOTHING
    """For a rule about a change: the files of the commit before the example."""
    lists_places: bool = False
    """Whether a finding of it lists many places, so that a short list has only a few."""
    is_about_scope: bool = False
    """Whether it speaks of a whole scope. Its location is then only a place to show it."""
    is_about_metadata: bool = False
    """Whether it may point into frontmatter, where no waiver can stand."""
    is_ranked: bool = False
    """Whether its findings come best first, so that only the first few need be shown."""
    brief_help: str = ""
    """What a short list of its findings says, in place of the recommendation of each."""

    @property
    def id(self) -> str:
        return self.module.rpartition(".")[2].replace("_", "-")

    @property
    def check(self) -> CheckName:
        return CHECK_OF[self.id]

    def finding(
        self, message: str, advice: str, places: Iterable[Location], subject: str, **more: Any
    ) -> Finding:
        """It has the rule's severity, unless that is among the `more` fields."""
        finding = Finding(self, self.severity, message, advice, tuple(places), subject)
        return finding._replace(**more)

    def group(self, members: Iterable[Member], advice: str, subject: str, **more: Any) -> Finding:
        """One finding for them all, in the words of `retell`."""
        return self.finding("", advice, (), subject, **more).about(members)


class Location(NamedTuple):
    path: str
    line: int = 1
    column: int = 1
    text: str = ""
    label: str = ""
    """What this place shows, when a finding has several."""
    before: str = ""
    """The source line up to `text`, clipped."""
    after: str = ""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"

    @property
    def end(self) -> tuple[int, int]:
        """The line and column just after `text`."""
        *above, last = self.text.split("\n")
        return self.line + len(above), (1 if above else self.column) + len(last)


class Notice(NamedTuple):
    """A remark about the run. It never changes the exit code."""

    path: str
    line: int
    message: str


class Member(NamedTuple):
    """One of the faults that a finding groups. A baseline or a waiver can accept it alone."""

    about: str
    """As a finding's `subject`."""
    place: Location
    name: str = ""
    """What a message calls it."""
    can_block: bool = True


class Finding(NamedTuple):
    rule: Rule
    severity: Severity
    message: str
    recommendation: str
    locations: tuple[Location, ...]
    """The first is the one to fix."""
    subject: str
    """What the finding is about, in words that survive moves, rewraps and file renames."""
    members: tuple[Member, ...] = ()
    is_one_fault: bool = False
    """Whether one edit mends every member, as a definition does for the uses of a term."""
    data: Mapping[str, Any] = _NOTHING
    """Public: it goes into the JSON as it is."""
    detail: object = None
    """Private: a record of the rule's own type, for `retell` and for the check's report."""
    title: str = ""
    why: str = ""
    """Why the evidence is strong enough to block."""
    doubt: str = ""
    """Why it is too weak."""
    caused_by: frozenset[str] = frozenset()
    """Files, other than those of its locations, whose change can bring the finding about."""
    shown_for: frozenset[str] | None = None
    """When set, the only files that the finding concerns."""
    is_new: bool = False
    """Whether it counts as this change's doing, wherever it stands."""
    obstacle_to_deleting: str | None = None
    """Set when deleting its line would mend it: why that is not safe, or "" if it is."""
    fingerprint: str = ""
    way_out: str = ""
    """How to accept it, when it blocks."""
    accepted: str = ""
    """How much of it is baselined or waived, for the written report."""

    def about(self, members: Iterable[Member]) -> Finding:
        assert self.rule.retell
        own = tuple(members)
        return self.rule.retell(self._replace(members=own, locations=tuple(m.place for m in own)))

    def only(self, numbers: list[int]) -> Finding:
        """The finding about these members alone."""
        if len(numbers) == len(self.members):
            return self
        rest = self.about(self.members[n] for n in numbers)
        if rest.severity == "critical" and not any(member.can_block for member in rest.members):
            return rest._replace(severity="warning", why="")
        return rest

    @property
    def full_recommendation(self) -> str:
        if not self.way_out:
            return self.recommendation
        advice, newline, sample = self.recommendation.partition("\n")
        return f"{advice} {self.way_out}{newline}{sample}"

    @property
    def full_message(self) -> str:
        return f"{self.message} (not blocking: {self.doubt})" if self.doubt else self.message

    @property
    def reason(self) -> str:
        return f"It blocks because {self.why}." if self.why else ""

    @property
    def sides(self) -> list[Location]:
        """The first place with each label, which shows one side of the matter. At least two."""
        firsts = {at.label: at for at in reversed(self.locations)}.values()
        sides = sorted(firsts, key=self.locations.index)
        return sides if len(sides) > 1 else [*self.locations[:2]]

    @property
    def concerns(self) -> frozenset[str]:
        if self.shown_for is not None:
            return self.shown_for
        return self.caused_by.union(location.path for location in self.locations)


class CheckResult(NamedTuple):
    status: Status
    findings: tuple[Finding, ...] = ()
    message: str | None = None
    """Why the check was skipped or could not run."""
    remark: str = ""
    """What else to say of a check that ran."""
    summary: Mapping[str, Any] = _NOTHING
    """Public: it goes into the JSON as it is."""
    detail: object = None
    """Private: a record of the check's own type, for its report."""
    crashes: tuple[str, ...] = ()
    """A line for each rule that a bug of ours stopped."""
    notices: tuple[Notice, ...] = ()
    limit: Callable[[Sequence[Finding]], int] | None = None
    """How many to keep of the findings that are left to show."""
    left_out: int = 0
    """How many findings the limit dropped."""
    set_aside: Mapping[SetAside, int] = _NOTHING
    """How many findings would have been shown, but for each reason."""
    mended: tuple[Finding, ...] = ()
    """In a run for a reviewer: those of the merge base that are gone."""
    depends_on: frozenset[str] = frozenset()
    """The files whose change can bring about findings in any other."""
    unrelated: bool = False
    """Its error lies in files that this commit has nothing to do with."""


class Outcome(NamedTuple):
    """A whole run."""

    checks: Mapping[CheckName, CheckResult]
    """Each check's result, with only the findings that are shown and count."""
    whole: Mapping[CheckName, CheckResult]
    """The same with every finding, for the written report."""
    notices: tuple[Notice, ...]
    fail_on: str
    strict: bool
    prefix: str
    """From the repository's top level to the project's root."""
    accepted: tuple[Notice, ...] = ()
    """Those of the notices that list what this change accepts and does not mend."""
    gates_off: tuple[Notice, ...] = ()
    """Those that say which specs it takes out of the audit's reach."""

    @property
    def errors(self) -> dict[CheckName, str]:
        """Why each check could not run, of those that could not."""
        return {n: str(own.message) for n, own in self.checks.items() if own.status == "error"}

    @property
    def findings(self) -> list[Finding]:
        return [finding for result in self.checks.values() for finding in result.findings]

    @property
    def most_severe_first(self) -> list[Finding]:
        """Within a severity, the rules come in the catalogue's order."""
        severity, rule = SEVERITIES.index, list(CHECK_OF).index
        return sorted(self.findings, key=lambda f: (severity(f.severity), rule(f.rule.id)))

    @property
    def totals(self) -> Counter[Severity]:
        return Counter(finding.severity for finding in self.findings)
