"""The rule `deprecated-term`: a use of a term that the project has decided against."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from univocal.checks.drift.check import Corpus
from univocal.core.findings import Finding, Rule
from univocal.core.wording import quoted
from univocal.decisions.registry import PATH

if TYPE_CHECKING:
    from univocal.decisions.uses import Use

RULE = Rule(
    __name__,
    severity="advisory",
    summary="a term is used that the project has replaced",
    explanation=(
        f"`univocal prefer NEW OLD` records in `{PATH}` that one term replaces another. The rule "
        "reports each use of the old term in prose, in any form. Code, quotations, generated text "
        "and records such as changelogs are not uses. `univocal fix` replaces the safe ones."
    ),
    example={
        PATH: "version: 1\npreferred:\n  - canonical: berth\n    deprecated: [dock]\n",
        "port.md": "Each ship waits for a dock.\n",
    },
    mended={"port.md": "Each ship waits for a berth.\n"},
)
_RUN_FIX = "Run 'univocal fix' to replace it."


def check(corpus: Corpus) -> Iterator[Finding]:
    project, variety = corpus.project, corpus.project.settings.drift.spelling
    if not (corpus.decisions.preferred or variety):
        return
    # Imported here, so that a project without decisions does not pay for them.
    from univocal.decisions import forms, safety, spelling, uses

    documents = project.documents([path for path in corpus.paths if project.is_wanted([path])])
    known = forms.Forms(spelling.with_spellings(corpus.decisions, variety, documents))
    for document in documents:
        found = [use for use in uses.find_uses(document, known) if not safety.why_it_stays(use)]
        if found and not safety.why_file_stays(project, document.path):
            yield from (_finding(use, safety.obstacle(use) or safety.doubt(use)) for use in found)


def _finding(use: "Use", doubt: str | None) -> Finding:
    term, canonical = use.form.term, use.form.canonical
    message = f"{quoted(use.written)} is deprecated; write {quoted(use.replacement or canonical)}"
    if use.form.ending in ("ed", "ing") and not (use.form.covers_verbs and use.replacement):
        # The new term may be no verb, or a verb with another sense.
        message = f"{quoted(use.written)} is a form of {quoted(term)}, now {quoted(canonical)}"
    advice = f"Change it by hand, or waive it: {doubt}." if doubt else _RUN_FIX
    subject = f"{term}: {' '.join(use.sentence.split())}"
    data = {"term": term, "canonical": canonical}
    return RULE.finding(message, advice, [use.location], subject, data=data)
