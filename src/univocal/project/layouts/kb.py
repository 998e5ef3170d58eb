"""A knowledge base in `kb/`, and plain specs in `specs/`."""

from univocal.project.layouts import Files, Layout

LAYOUT = Layout(
    sign=r"(?:kb/(?:index|glossary|spec)|specs/(?:.*-)?(?:glossary|spec))\.\w+$",
    files=(
        Files(r"kb/reports/.*", is_read=False),
        Files(r"kb/.*"),
        Files(r"specs/(?:.*[-_])?templates?", is_read=False),
        Files(r"specs/(?:tasks|todo|plan|roadmap|backlog)", ("tasks",)),
        Files(r"specs/[^/]+"),
        Files(r"(?P<feature>specs/.+)/(?:spec|requirements)"),
        Files(
            r"specs/(?:.+/)?(?:glossary/.*|specs/[^/]+|glossary[-_ ]of[-_ ].*|terminology"
            r"|[\d_-]*requirements|(?:[^/]*[-_. ])?"
            r"(?:glossary|properties|invariants|architecture|specs?|specification))"
        ),
    ),
)
