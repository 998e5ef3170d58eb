"""The rule `deprecated-term`: a use of a term that the project has decided against."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import filterfalse
from typing import TYPE_CHECKING, NamedTuple

from univocal.checks.drift.corpus.spellings import with_spellings
from univocal.checks.drift.reading import Corpus
from univocal.core.findings import Finding, Rule
from univocal.core.wording import quoted
from univocal.decisions.registry import PATH

if TYPE_CHECKING:
    from univocal.checks.drift.decided.uses import DeprecatedUse

RULE = Rule(
    __name__,
    severity="advisory",
    summary="a term is used that the project has replaced",
    explanation=(
        f"`univocal prefer NEW OLD` records in `{PATH}` that one term replaces another. The rule "
        "reports each use of the old term in prose, in the plural and as a verb too. Code, "
        "commands, quotations, bad examples, sentences about the term, and records such as "
        "changelogs are not uses. `univocal fix` replaces the uses that it safely can. For each of "
        "the others, the advice says why it needs a person. The rule never fails a run."
    ),
    example={
        PATH: "version: 1\npreferred:\n  - canonical: berth\n    deprecated: [dock]\n",
        "port.md": "Each ship waits for a dock.\n",
    },
    mended={"port.md": "Each ship waits for a berth.\n"},
)


class Replaced(NamedTuple):
    term: str
    canonical: str


def check(corpus: Corpus) -> Iterator[Finding]:
    decisions = with_spellings(corpus.project, corpus.decisions)
    if not decisions.preferred:
        return
    # Imported here, so that a project without decisions does not pay for them.
    from univocal.checks.drift.decided.judge import Doubts, why_it_is_right
    from univocal.checks.drift.decided.uses import find_uses
    from univocal.decisions.forms import Forms

    forms = Forms(decisions)
    doubts = Doubts(corpus.project, forms)
    for file in (file for file in corpus.files if corpus.project.is_wanted([file.path])):
        uses = find_uses(corpus.documents[file.path], file, forms)
        for use in filterfalse(why_it_is_right, uses):
            yield _finding(use, doubts.about(use))


def _finding(use: DeprecatedUse, doubt: str | None) -> Finding:
    term, canonical = use.form.term, use.form.canonical
    start, end = use.sentence
    message = f"{quoted(use.written)} is deprecated; write {quoted(use.replacement or canonical)}"
    if use.form.ending in ("ed", "ing") and not (use.form.covers_verbs and use.replacement):
        # The new term may be no verb, or a verb with another sense.
        message = f"{quoted(use.written)} is a form of {quoted(term)}, now {quoted(canonical)}"
    advice = "Run 'univocal fix' to replace it."
    if doubt:
        advice = f"Change it by hand, or waive it: {doubt}."
    return Finding(
        rule=RULE,
        severity=RULE.severity,
        message=message,
        recommendation=advice,
        locations=(use.location,),
        subject=f"{term}: {' '.join(use.block.text[start:end].split())}",
        data={"term": term, "canonical": canonical},
        detail=Replaced(term, canonical),
    )
