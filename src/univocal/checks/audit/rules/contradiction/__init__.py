from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.rules.contradiction import lists
from univocal.checks.audit.rules.contradiction.compare import conflicts
from univocal.checks.audit.rules.contradiction.context import Side
from univocal.core.findings import Finding, Rule
from univocal.core.wording import clipped, quoted

RULE = Rule(
    __name__,
    "critical",
    "two statements cannot both hold",
    """Statements with the same subject, label or key are compared: figures with their units, must
against must not, opposites, owners and named values. So is a count against its list. Another
condition or heading can keep them apart. Differing lists and outdated ranges of ids are warnings.
Contradictions in other words are not seen.""",
    example={
        "kb/spec.md": "# Spec\n\nA mooring permit expires after 2 days.\n",
        "kb/architecture.md": "# Architecture\n\nMooring permits expire after 36 hours.\n",
    },
    mended={"kb/architecture.md": "# Architecture\n\nMooring permits expire after 48 hours.\n"},
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    # Two sentences make one finding, and the surest comes last.
    surest_last = sorted(conflicts(kb), key=lambda found: not found[2])
    pairs = {frozenset((a.statement, b.statement)): (a, b, doubt) for a, b, doubt in surest_last}
    found, pages = [_conflict(*pair) for pair in pairs.values()], kb.current_pages
    found += (conflict for page in pages for conflict in lists.miscounts(page))
    for own in (*found, *dict.fromkeys(lists.differing_lists(pages)), *lists.stale_ranges(pages)):
        is_sure = kb.settings.pedantic or not own.doubt
        title = "Contradiction" if is_sure else "Possible contradiction"
        why = "both places are current and name the same subject"
        yield RULE.finding(*own[:4], title=title, why=why, doubt=own.doubt)


def _conflict(one: Side, other: Side, doubt: str) -> lists.Conflict:
    here = one.statement.locate(*one.claim.span, "says this")
    there = other.statement.locate(*other.claim.span, "but this says otherwise")
    return lists.Conflict(
        f"{_excerpt(one)} conflicts with {_excerpt(other)}",
        "Keep one statement, or say under which condition each holds.",
        (here, there),
        " | ".join(sorted(clipped(_sentence(side), 300) for side in (one, other))),
        doubt,
    )


def _sentence(side: Side) -> str:
    """A value needs its name to make sense."""
    own, page, block = side.statement, side.page, side.block
    if len(own.text.split()) > 4 or not (own.label or block.column):
        return own.text.rstrip(".")
    if block.kind == "cell":
        return f"{page.row(block)[0].text}, {page.column_name(block)}: {own.text}"
    return f"{own.label}: {own.text}".lstrip(": ").rstrip(".")


def _excerpt(side: Side) -> str:
    """A long sentence loses its start, so that the words at issue still show."""
    text, (start, end) = _sentence(side), side.claim.span
    at = max(len(text) - (side.statement.end - start), 0)
    cut = text.rfind(" ", 0, max(at + min(end - start, 60) - 85, 0)) + 1 if len(text) > 110 else 0
    return quoted("…" * bool(cut) + text[cut:], 110)
