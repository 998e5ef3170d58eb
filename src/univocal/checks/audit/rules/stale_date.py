import datetime
import posixpath
import re
from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.core.findings import Finding, Rule
from univocal.core.wording import counted, quoted
from univocal.english.dates import read_date
from univocal.markdown.model import Field
from univocal.project.project import Project
from univocal.repo import history
from univocal.repo.git import GitError
from univocal.repo.suffixes import MARKDOWN_SUFFIXES

RULE = Rule(
    __name__,
    "info",
    "a file's last-updated date is old or wrong",
    """`last-updated`, in frontmatter or in a line under the title, is over `audit.stale-days` days
ago (30 by default), or is older than the file's last real edit. Changes to white space or to the
date alone, renames, and the commit at a shallow clone's boundary are not edits. A date that cannot
be read, or that could be day first or month first, is reported too.""",
    example={"kb/tides.md": "---\nlast-updated: 2001-02-03\n---\n# Tides\n"},
    mended={"kb/tides.md": "---\nlast-updated: 2001-02-03\nstatus: historical\n---\n# Tides\n"},
    is_about_metadata=True,
)

_KEYS = ("last-updated", "lastupdated", "last-modified", "last-modified-at", "lastmod", "updated")
# A site generator fills these in.
_AUTOMATIC = ("true", "false", "{", "$", "git ")
# The author and the committer may be in different time zones.
_SLACK = datetime.timedelta(days=1)
_MOST_COMMITS = 300
_MOST_FOLDERS = 50
_DATE_LINE = re.compile(r"\W*(?:last[-_ ]?(?:updated|modified|mod)|updated)\W*[:=]", re.I)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    dated = {
        page: field
        for page in (kb.current_pages if kb.scope.is_kb else ())
        if (field := next((page.metadata[key] for key in _KEYS if key in page.metadata), None))
    }
    today = kb.project.options.today
    edits = _last_edits(kb.project, [page.path for page in dated])
    for page, field in dated.items():
        if field.value.lower().startswith(_AUTOMATIC):
            continue
        try:
            stated = read_date(field.value)
        except ValueError as error:
            message = f"last-updated {quoted(field.value, 40)} cannot be judged: {error}"
            yield _finding(page, field, message, "Write it as YYYY-MM-DD.")
            continue
        faults = []
        if (age := (today - stated).days) > kb.settings.stale_days:
            faults.append(f"is {counted(age, 'day')} ago")
        if page.path in edits and edits[page.path] - stated > _SLACK:
            faults.append(f"is older than the edit of {edits[page.path]}")
        if faults:
            message = f"last-updated {stated} {', and '.join(faults)}"
            yield _finding(page, field, message, "Review the file, then update the date.")


def _finding(page: Page, field: Field, message: str, advice: str) -> Finding:
    place = page.document.locate_span(field.span)
    return Finding(RULE, "info", message, advice, (place,), field.value, title="Stale date")


def _last_edits(project: Project, paths: list[str]) -> dict[str, datetime.date]:
    """The day on which the words of each file last changed, up to today."""
    git, today = project.git, project.options.today
    if git is None or not paths:
        return {}
    folders = sorted({posixpath.join(posixpath.dirname(path), "") for path in paths})
    files = history.files_like(git, folders[:_MOST_FOLDERS], MARKDOWN_SUFFIXES)
    try:
        patches = [] if project.revision else [history.pending_patch(git, "--cached", files)]
        patches += history.patches(git, [project.revision or "HEAD"], files, f"-{_MOST_COMMITS}")
    except GitError:
        return {}  # There is no commit yet, or a partial clone lacks the old contents.
    edits: dict[str, datetime.date] = {}
    for patch in patches:
        day = datetime.date.fromisoformat(patch.day) if patch.day else today
        for file in filter(_changes_words, patch.files) if day <= today else ():
            edits.setdefault(file.path, day)
    return edits


def _changes_words(file: history.FileDiff) -> bool:
    lines = [line for line in "".join(file.hunks).split("\n") if not _DATE_LINE.match(line)]
    removed, added = (
        [word for line in lines if line.startswith(sign) for word in line[1:].split()]
        for sign in "-+"
    )
    return removed != added
