"""The comment on a pull request: what the branch brings, accepts and mends."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from univocal.core.findings import Finding, Location, Notice, Outcome
from univocal.core.wording import clipped, counted
from univocal.output.escaping import markdown_code, markdown_text
from univocal.output.github import fitting
from univocal.output.verdict import tally
from univocal.project.project import Project

_MOST_SIDES = 4
_CONTEXT = 60
# No backslash stops a mention, a link to an issue or an emoji. An unseen word joiner does.
_NOTIFIES = r"(?<=@)(?=\w)|(?<=#)(?=\d)|(?<=\bGH-)(?=\d)|(?<=:)(?=[\w+\\-]+:)"


class Links(NamedTuple):
    repository: str
    """Its address on the web."""
    prefix: str
    """From its top level to the project's root."""
    commit: str

    def to(self, at: Location | Notice) -> str:
        path = self.prefix + at.path
        address = f"{self.repository}/blob/{self.commit}/{quote(path, errors='replace')}"
        # Rendered Markdown has no line to jump to.
        return f"[{markdown_code(f'{path}:{at.line}')}]({address}?plain=1#L{at.line})"


class Comment(NamedTuple):
    headline: str
    lists: str = ""
    is_news: bool = False
    """Whether it is worth a new comment, and not only an edit of the last."""


def render(project: Project, outcome: Outcome, links: Links) -> Comment:
    changed, errors = project.changed, outcome.errors
    then = links._replace(commit=str(project.options.since))
    accepted = [_line(links.to(notice), notice.message) for notice in outcome.accepted]
    accepted += [_line(then.to(notice), notice.message) for notice in outcome.gates_off]
    about_changed = (notice for notice in outcome.notices if notice.path in changed)
    unread = [notice for notice in about_changed if notice.message.startswith("not checked:")]
    mended = [finding for result in outcome.checks.values() for finding in result.mended]
    brings = ["\n".join(_in_full(f, links)) for f in outcome.most_severe_first]
    unchecked = [_line(f"`{name}`", cause) for name, cause in errors.items()]
    unchecked += [_line(links.to(notice), notice.message) for notice in unread]
    mends = [_line(f"`{f.rule.id}` {then.to(f.locations[0])}", f.message) for f in mended]
    # GitHub takes 65,536 characters. Each list has its own share, so that none crowds out another.
    lists = (
        "\n".join([f"### {title}\n", *fitting(rows, most_bytes, "a comment")])
        for title, rows, most_bytes in (
            ("Brings", brings, 36_000),
            ("Baselines, waives or excludes", accepted, 12_000),
            ("Not checked", unchecked, 5000),
            ("Mends", mends, 8000),
        )
        if rows
    )
    brought = tally(outcome.totals)
    said = [f"This branch brings {brought or 'no findings'}."]
    said += ["It accepts findings, or stops checking text."] if accepted else []
    said += [f"It mends {counted(len(mended), 'finding')}."] if mended else []
    said += ["Some of it was NOT CHECKED."] if unchecked else []
    # A remark on a part of a file, such as its language, is seldom the doing of this branch.
    is_news = bool(brought or accepted or changed & project.unreadable.keys() or "audit" in errors)
    return Comment(f"**{' '.join(said)}**", "\n\n".join(lists), is_news)


def not_checked(cause: str) -> Comment:
    return Comment(f"**NOT CHECKED:** {_text(cause)}")


def _in_full(finding: Finding, links: Links) -> Iterator[str]:
    yield _line(f"**{finding.severity}** `{finding.rule.id}`", finding.full_message)
    sides = finding.sides[:_MOST_SIDES]
    for at in sides:
        before = at.before if len(at.before) <= _CONTEXT else f"…{at.before[-_CONTEXT:]}"
        source = clipped(before + at.text + at.after, 240)
        yield f"  - {links.to(at)} {markdown_code(source) if source else ''}"
    if more := len(finding.locations) - len(sides):
        yield f"  - and {counted(more, 'more place')}"
    yield f"  - {_text(finding.recommendation)}"


def _line(lead: str, message: str) -> str:
    return f"- {lead}: {_text(message)}"


def _text(text: str) -> str:
    return re.sub(_NOTIFIES, "\u2060", markdown_text(clipped(text, 400)), flags=re.I)
