"""The decisions as a section of AGENTS.md. It is short, because an agent reads it on every task."""

from univocal.core.grouping import grouped
from univocal.core.wording import listed
from univocal.decisions.model import Decisions
from univocal.output.escaping import markdown_code

_VARIETIES = {
    "us": "Use US spelling: `color`, `organize`, `center`, `labeled`.",
    "uk": "Use UK spelling: `colour`, `organise`, `centre`, `labelled`.",
}


def render(decisions: Decisions, variety: str) -> str:
    """Terms are code spans, so that neither drift nor Vale takes the list for uses."""
    replaced = grouped((decisions.canonical(old), old) for old in sorted(decisions.preferred))
    items = [_VARIETIES[variety]] if variety else []
    for new in sorted(replaced, key=lambda term: (term.lower(), term)):
        olds = " or ".join(map(markdown_code, replaced[new]))
        items.append(f"Write {markdown_code(new)}, not {olds}.")
    for pair in sorted(decisions.distinct):
        items.append(f"{listed(map(markdown_code, pair))} are different things; do not swap them.")
    return (
        "## Terms\n\n"
        "Follow these in prose, in every form of each word. "
        "Leave code, names and quotations alone.\n\n"
    ) + "".join(f"- {item}\n" for item in items)
