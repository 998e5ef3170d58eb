"""OpenSpec: the specs of today, and open changes to them."""

from univocal.project.layouts import Files, Layout

_CHANGE = r"(?P<feature>openspec/changes/[^/]+)/"

LAYOUT = Layout(
    sign=r"openspec/(?:specs/|changes/|project\.md)",
    files=(
        Files(r"openspec/changes/archive/.*", (), "record", is_read=False),
        Files(r"openspec/(?:project|config)", ("instructions",)),
        Files(r"(?P<feature>openspec/specs/.+)/spec", ("spec",)),
        Files(r"(?P<feature>openspec/specs/.+)/design", ("plan",)),
        Files(r"(?P<feature>openspec/specs/(?!readme)[^/]+)", ("spec",)),
        Files(rf"{_CHANGE}specs/.+", ("spec", "delta"), "proposed"),
        Files(rf"{_CHANGE}(?:proposal|design)", ("plan",), "proposed"),
        Files(rf"{_CHANGE}tasks", ("tasks",), "proposed"),
        Files(r"openspec/.*", is_read=False),
    ),
)
