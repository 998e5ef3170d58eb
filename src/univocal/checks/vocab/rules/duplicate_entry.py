"""A local entry that the pinned upstream release already has."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from univocal.checks.vocab.comparing.comparison import Comparison
from univocal.checks.vocab.comparing.coverage import Coverage
from univocal.checks.vocab.comparing.safety import Obstacle
from univocal.checks.vocab.comparing.usage import Usage
from univocal.checks.vocab.rules.examples import ACCEPT, SETTINGS, config, release
from univocal.checks.vocab.vocabularies.entries import Entry
from univocal.core.findings import Finding, Rule
from univocal.core.wording import listed, quoted

RULE = Rule(
    __name__,
    severity="warning",
    summary="a local Vale entry is already in the pinned upstream release",
    explanation=(
        "A local copy of an upstream entry hides later changes to it. An entry is a duplicate when"
        " the upstream has the same text in any case, or matches every word that the entry does."
        "\n\n"
        "Not every duplicate can go. Deleting one changes Vale's alerts when its case differs, when"
        " it accepts more than the upstream does, when the upstream vocabulary is not active, or"
        " when another entry would then decide the spelling. The finding says which, and what to"
        " do. Those that it calls safe can be deleted singly or all together."
    ),
    example=SETTINGS
    | config("v1.0.0")
    | release("v1.0.0", "[Ww]ebhooks?\n")
    | {ACCEPT: "webhook\n"},
    mended={ACCEPT: ""},
)


class Duplicate(NamedTuple):
    entry: str
    vocabularies: list[str]
    written_as: list[str]
    """The upstream's entries, where they differ from this one."""


def check(comparison: Comparison) -> Iterator[Finding]:
    usage = Usage(comparison.project)
    for file, entry, coverage in comparison.entries:
        if coverage:
            finding = _finding(entry, coverage, comparison.setup.obstacle(file, entry, coverage))
            yield finding._replace(caused_by=frozenset(usage.files_using(entry)))


def _finding(entry: Entry, coverage: Coverage, obstacle: Obstacle | None) -> Finding:
    others = dict.fromkeys(other.text for other in coverage.by)
    written_as = [] if coverage.match == "exact" else list(others)
    message = f"{quoted(entry.text, 60)} is already in upstream {listed(coverage.vocabularies)}"
    if written_as:
        message += f" as {listed((quoted(text, 60) for text in written_as), 2)}"
    return Finding(
        RULE,
        RULE.severity,
        f"{message}, but {obstacle.why}" if obstacle else message,
        obstacle.remedy if obstacle else "Safe to remove: delete this line.",
        (entry.location,),
        subject=entry.text,
        data={
            "entry": entry.text,
            "upstream_vocabularies": coverage.vocabularies,
            "match": coverage.match,
            "safe_to_remove": obstacle is None,
        },
        detail=Duplicate(entry.text, coverage.vocabularies, written_as),
        obstacle_to_deleting=obstacle.why if obstacle else "",
    )
