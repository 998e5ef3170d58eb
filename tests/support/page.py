"""A project that fills each part of the web page."""

FEATURE = "specs/001-water"
PROJECT = {
    f"{FEATURE}/spec.md": """# Water

## Requirements

- **FR-001**: The valve MUST close after 20 minutes.
- **FR-002**: The pump MUST log each start.
- **FR-003**: The tank MUST refill quickly.
- **SC-001**: No tree wilts.
""",
    f"{FEATURE}/plan.md": "# Plan\n\nA timer does it.\nThe valve closes after 45 minutes.\n",
    f"{FEATURE}/tasks.md": """# Tasks

Cite an id, as in FR-003.

## Phase 1

- [ ] T001 Fit the timer (FR-001)
- [x] T002 Keep a log
  - It serves FR-001, FR-002 and FR-009.
- [ ] T003 Sweep the shed
""",
    "docs/picking.md": "# Picking\n\nFill the wheelbarrow. Push the wheelbarrow to the barn.\n",
    "docs/pruning.md": "# Pruning\n\nStack twigs in the wheelbarrow. Empty the wheelbarrow.\n",
    "docs/tools.md": "# Tools\n\nOil the wheel-barrow. Store the wheel-barrow in the shed.\n",
    ".univocal/registry.yaml": (
        "version: 1\npreferred:\n  - canonical: shed\n    deprecated: [barn]\n"
        "distinct:\n  - [pump, valve]\n"
    ),
}
