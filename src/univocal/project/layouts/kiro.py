"""Kiro's specs and steering files."""

from univocal.project.layouts import Files, Layout

_FEATURE = r"(?P<feature>\.kiro/specs/.+)/"

LAYOUT = Layout(
    sign=r"\.kiro/(?:specs|steering)/",
    files=(
        Files(r"\.kiro/steering/.*", ("instructions",)),
        Files(rf"{_FEATURE}(?:requirements|bugfix)", ("spec",)),
        Files(rf"{_FEATURE}design", ("plan",)),
        Files(rf"{_FEATURE}tasks", ("tasks",)),
        Files(r"\.kiro/.*", is_read=False),
    ),
)
