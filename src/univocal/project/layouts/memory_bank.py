"""A coding agent's memory bank, as Cline keeps it."""

from univocal.project.layouts import Files, Layout

LAYOUT = Layout(
    sign=r"(?P<home>\.?memory[-_]bank/)(?:project_?brief|active_?context)\.md$",
    files=(
        Files(r"project_?brief|product_?context|system_?patterns|tech_?context", ("plan",)),
        Files(r".*", ("notes",)),
    ),
)
