"""The layouts that the audit knows: where each spec framework keeps which kind of file."""

from typing import NamedTuple

from univocal.project.roles import Role
from univocal.project.status import Status


class Files(NamedTuple):
    """One kind of file in a layout."""

    pattern: str
    """For the path below the layout's home, without its suffix, in any case.
    Files whose group `feature` is the same form a scope under the layout's other files."""
    roles: tuple[Role, ...] | None = None
    """None leaves them to the file's name."""
    status: Status = "current"
    is_read: bool = True


class Layout(NamedTuple):
    sign: str
    """A pattern for part of a Markdown file's path, from the start of a name. What comes before
    it, with its group `home`, is a home of the layout."""
    files: tuple[Files, ...]
    """The first that matches counts."""
    pointer: str = ""
    """A file at the root that names a home."""


_RECORD = r"(?:adr[-_]?)?\d{1,5}[-_](?!\d\d-\d\d)[^/]*"
_INSTRUCTIONS = (
    r"(?-i:CLAUDE|AGENTS?|GEMINI|\.claude/CLAUDE|\.gemini/GEMINI)|\.github/copilot-instructions"
)
_RULES = (
    r"(?:\.(?:cursor|claude|windsurf|roo|continue)/rules|\.clinerules|\.github/instructions)/.+"
)
_PLANS = r"(?:docs|_bmad-output(?:/[\w-]*planning[\w-]*)?)/"
_WORK = r"(?:docs/(?:stories|sprint-artifacts)|_bmad-output/implementation-artifacts)/(?:[^/]+/)?"
_KIRO_FEATURE = r"(?P<feature>\.kiro/specs/.+)/"
_CHANGE = r"(?P<feature>openspec/changes/[^/]+)/"
_SPEC_KIT_FEATURE = r"(?:\.specify/)?(?P<feature>specs/(?:[^/]+/)??[^/]+?)/"

LAYOUTS = {
    # Architecture decision records, as MADR and adr-tools write them.
    "adr": Layout(
        sign=rf"(?P<home>(?:adrs?|(?:[\w-]+[-_])?decisions|[\w-]*decision[-_]records)/)(?:[^/]+/)?{_RECORD}$",
        files=(
            Files(r"(?:.*/)?templates?/.*|(?:.*[-_/])?template", is_read=False),
            Files(rf"(?:[^/]+/)?{_RECORD}", ("decision",)),
        ),
        pointer=".adr-dir",
    ),
    # Instructions for coding agents. A rule file of an editor may apply to some files only.
    "agents": Layout(
        sign=rf"(?:{_INSTRUCTIONS}|{_RULES})\.\w+$",
        files=(
            # What a spec framework installs here are its own prompts.
            Files(r"\..*/(?:bmad|speckit|specify|openspec|workflows/).*", is_read=False),
            Files(_INSTRUCTIONS, ("instructions",)),
            Files(rf"(?P<feature>{_RULES})", ("instructions",)),
        ),
    ),
    # The BMAD method: version 4 in `docs/`, version 6 in `_bmad-output/`.
    "bmad": Layout(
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
    ),
    # Kiro's specs and steering files.
    "kiro": Layout(
        sign=r"\.kiro/(?:specs|steering)/",
        files=(
            Files(r"\.kiro/steering/.*", ("instructions",)),
            Files(rf"{_KIRO_FEATURE}(?:requirements|bugfix)", ("spec",)),
            Files(rf"{_KIRO_FEATURE}design", ("plan",)),
            Files(rf"{_KIRO_FEATURE}tasks", ("tasks",)),
            Files(r"\.kiro/.*", is_read=False),
        ),
    ),
    # A coding agent's memory bank, as Cline keeps it.
    "memory-bank": Layout(
        sign=r"(?P<home>\.?memory[-_]bank/)(?:project_?brief|active_?context)\.md$",
        files=(
            Files(r"project_?brief|product_?context|system_?patterns|tech_?context", ("plan",)),
            Files(r".*", ("notes",)),
        ),
    ),
    # OpenSpec: the specs of today, and open changes to them.
    "openspec": Layout(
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
    ),
    # GitHub's Spec Kit, and other trees of `specs/FEATURE/` with a spec, a plan and tasks.
    "spec-kit": Layout(
        sign=r"(?:\.specify/|specs/(?:\d[^/]*/spec|[^/]+/(?:plan|tasks|data-model))\.md$)",
        files=(
            Files(r"(?:\.specify/)?memory/constitution", ("principles",)),
            Files(rf"{_SPEC_KIT_FEATURE}(?:checklists/.*|research|quickstart)", ("notes",)),
            Files(rf"{_SPEC_KIT_FEATURE}(?:contracts/.*|plan|design|data-model)", ("plan",)),
            Files(rf"{_SPEC_KIT_FEATURE}(?:spec|requirements)", ("spec",)),
            Files(rf"{_SPEC_KIT_FEATURE}tasks", ("tasks",)),
            Files(r"\.specify/.*", is_read=False),
        ),
    ),
    # A knowledge base in `kb/`, and plain specs in `specs/`.
    "kb": Layout(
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
    ),
}
"""`kb` comes last, since it takes whatever no other claims of `specs/`."""
