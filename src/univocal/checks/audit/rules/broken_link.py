from collections.abc import Iterator

from univocal.core.findings import Finding, Rule
from univocal.facts.kinds import links
from univocal.facts.model import Dead
from univocal.facts.pages import Pages

RULE = Rule(
    __name__,
    "warning",
    "a relative link or anchor leads nowhere",
    """Links are resolved as GitHub resolves them: case counts, `/` is the top level, and an ignored
file is not there. A URL counts when it leads into this repository's default branch. Links into
`audit.external-paths`, links marked as planned, and addresses that only a site generator resolves
or builds are left alone. So are templates, copies and installed prompts. A reference link whose
label is not defined counts, on a page that defines others.""",
    example={"kb/spec.md": "# Spec\n\nSee [fees](#fees).\n"},
    mended={"kb/spec.md": "# Spec\n\nSee [fees](#fees).\n\n## Fees\n\nNone.\n"},
)


def check(pages: Pages) -> Iterator[Finding]:
    by_fault: dict[object, list[Dead]] = {}
    for dead in links.dead(pages):
        page, span = dead.mention.document, dead.mention.span
        # Reference links share one definition, and so one fault.
        is_reference = page.source.endswith("]", *span)
        by_fault.setdefault((page.path, dead.message if is_reference else span), []).append(dead)
    for dead, *repeats in by_fault.values():
        yield RULE.finding(
            f"broken link: {dead.message}",
            f"Did you mean {dead.nearest}?" if dead.nearest else "Correct the link, or remove it.",
            (own.mention.place for own in (dead, *repeats)),
            subject=dead.name,
            title="Broken link",
            caused_by=frozenset(dead.causes),
        )
