"""GitHub's Spec Kit, and other trees of `specs/FEATURE/` with a spec, a plan and tasks."""

from univocal.project.layouts import Files, Layout

_FEATURE = r"(?P<feature>specs/(?:[^/]+/)??[^/]+?)/"

LAYOUT = Layout(
    sign=r"(?:\.specify/|specs/(?:\d[^/]*/spec|[^/]+/(?:plan|tasks|data-model))\.md$)",
    files=(
        Files(r"(?:\.specify/)?memory/constitution", ("principles",)),
        Files(rf"(?:\.specify/)?{_FEATURE}(?:checklists/.*|research|quickstart)", ("notes",)),
        Files(rf"(?:\.specify/)?{_FEATURE}(?:contracts/.*|plan|design|data-model)", ("plan",)),
        Files(rf"(?:\.specify/)?{_FEATURE}(?:spec|requirements)", ("spec",)),
        Files(rf"(?:\.specify/)?{_FEATURE}tasks", ("tasks",)),
        Files(r"\.specify/.*", is_read=False),
    ),
)
