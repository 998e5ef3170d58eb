"""The BMAD method: version 4 in `docs/`, version 6 in `_bmad-output/`."""

from univocal.project.layouts import Files, Layout

_PLANS = r"(?:docs|_bmad-output(?:/[\w-]*planning[\w-]*)?)/"
_WORK = r"(?:docs/(?:stories|sprint-artifacts)|_bmad-output/implementation-artifacts)/(?:[^/]+/)?"

LAYOUT = Layout(
    sign=r"(?:_bmad-output/|_bmad/|\.bmad-core/|docs/(?:prd/|stories/(?:story-)?\d))",
    files=(
        Files(r"(?:_bmad|\.bmad[^/]*)/.*|.*/\.memlog", is_read=False),
        Files(rf"(?P<feature>{_WORK}(?:(?:story-)?\d+[.-]\d+|spec-)[^/]*)", ("spec", "story")),
        Files(r"(?P<feature>_bmad-output/specs/[^/]+)/spec", ("spec",)),
        Files(r"(?P<feature>_bmad-output/specs/[^/]+)/glossary", ("glossary",)),
        Files(rf"{_PLANS}prd/.*(?:checklist|report|next-steps|index).*", ("notes",)),
        Files(rf"{_PLANS}(?:prd|prd/.*|prds/[^/]+/prd|epics|epics/.*)", ("spec",)),
        Files(
            rf"{_PLANS}(?:architecture|architecture/.*|ux-design[\w-]*|ux-designs/.*"
            r"|front-end-spec)",
            ("plan",),
        ),
        Files(rf"{_PLANS}(?:brief|product-brief[^/]*|briefs/[^/]+/brief)", ("notes",)),
        Files(r"_bmad-output/.*", is_read=False),
    ),
)
