import posixpath
from collections.abc import Iterator

from univocal.checks.audit.kb.knowledge_base import KnowledgeBase
from univocal.checks.audit.kb.page import Page
from univocal.checks.audit.rules.dead_reference.references import (
    Reference,
    code_references,
    speaks_of_plans,
)
from univocal.core.findings import Finding, Rule
from univocal.facts.code import Code
from univocal.facts.departures import recent_departures
from univocal.facts.files import is_source
from univocal.facts.scripts import RUNNERS
from univocal.repo.globs import matches

RULE = Rule(
    __name__,
    "info",
    "the text and the code have moved apart",
    """A path, script or symbol that the code does not have, or something marked as planned that it
has. A path counts in a code span, a command, a directory tree, an `@` import or prose. It is dead
when git once held it, or when it names a source file in a folder that exists; in an agent's
instructions, any path below a top-level folder will do. A script or target is dead when no file of
its runner declares it. A symbol is dead when it is written as a call or a signature, or stands
beside a source file, and no file holds it. Placeholders, ignored or generated files, negated or
planned mentions, and `audit.external-paths` are not dead.""",
    example={
        "kb/architecture.md": "# Architecture\n\nMooring lives in `src/moor.py`.\n",
        "src/berth.py": "",
    },
    mended={"kb/architecture.md": "# Architecture\n\nMooring lives in `src/berth.py`.\n"},
)


def check(kb: KnowledgeBase) -> Iterator[Finding]:
    code = kb.project.shared(Code)
    references = [
        ref
        for page in kb.current_pages
        if "notes" not in page.roles
        for ref in code_references(page)
    ]
    live, absent, beside_source = [], [], set()
    for ref in references:
        if ref.kind not in ("path", "import") or matches(ref.name, kb.settings.external_paths):
            continue
        if path := code.find_path(ref.name, ref.page.path):
            live.append(ref)
            if is_source(path):
                beside_source.add((ref.page.path, ref.block.number))
        elif not ref.is_said_to_be_gone:
            absent.append(ref)
    yield from _dead_paths(kb, code, absent)
    yield from _dead_scripts(code, [ref for ref in references if ref.runner])
    if code.source_files:
        symbols = [r for r in references if r.kind in ("name", "call") and not r.page.looks_ahead]
        missing = code.missing_names(ref.name for ref in symbols)
        yield from _dead_symbols(symbols, missing, beside_source)
        live += [ref for ref in symbols if ref.name not in missing]
    yield from _planned_but_there(kb, live)


def _dead_paths(kb: KnowledgeBase, code: Code, absent: list[Reference]) -> Iterator[Finding]:
    if not absent:
        return
    gone = kb.project.shared(recent_departures)
    former = {ref.name: min(gone.ending_in(ref.name), key=len, default="") for ref in absent}
    dead = _first_of_each(
        [ref for ref in absent if _is_dead(kb, code, ref, was_here=bool(former[ref.name]))]
    )
    # What git ignores is built or local, rather than gone.
    git, names = kb.project.git, sorted({ref.name for ref in dead if ".." not in ref.name})
    ignored = git.ignored([*names, *(f"{name}/" for name in names)]) if git and names else set()
    for ref in dead:
        if ignored.isdisjoint((ref.name, f"{ref.name}/")):
            old = former[ref.name]
            message = f"{ref.name} {'no longer exists' if old else 'does not exist'}"
            advice = _advice(code, ref.name, gone.successor(old) if old else None)
            yield _finding(ref, message, advice, *gone.files_in.get(old, [ref.name]))


def _is_dead(kb: KnowledgeBase, code: Code, ref: Reference, *, was_here: bool) -> bool:
    if was_here:
        return "/" in ref.name or not ref.is_excused
    if ref.page.looks_ahead or ref.is_excused:
        return False
    top, slash, _ = ref.name.partition("/")
    is_ours = ref.kind == "import" or (slash and top[0] != "." and top in kb.project.tree.folders)
    return code.has_files_like(ref.name) or bool(is_ours and "instructions" in ref.page.roles)


def _dead_scripts(code: Code, calls: list[Reference]) -> Iterator[Finding]:
    for ref in _first_of_each([ref for ref in calls if not ref.page.looks_ahead]):
        if code.lacks_script(ref.runner, ref.name, ref.kind == "script") and not ref.is_excused:
            import difflib

            close = difflib.get_close_matches(ref.name, sorted(code.scripts(ref.runner)), 1)
            advice = f"Did you mean {close[0]}?" if close else "Declare it, or remove the mention."
            message = f"there is no {RUNNERS[ref.runner].noun} {ref.name}"
            yield _finding(ref, message, advice, *code.manifests[ref.runner])


def _advice(code: Code, path: str, moved_to: str | None) -> str:
    if moved_to:
        return f"It moved to {moved_to}."
    if len(namesakes := code.with_name(posixpath.basename(path))) == 1:
        return f"Did you mean {namesakes[0]}?"
    return "Correct the path, or remove the mention."


def _dead_symbols(
    symbols: list[Reference], missing: set[str], beside_source: set[tuple[str, int]]
) -> Iterator[Finding]:
    names: dict[Page, set[str]] = {}
    for ref in symbols:
        names.setdefault(ref.page, set()).add(ref.name)
    # Where most of many names are missing, the page is about code that is not here, or not yet.
    elsewhere = {
        page for page, found in names.items() if len(found & missing) > max(3, len(found) / 2)
    }
    dead = [
        ref
        for ref in symbols
        if ref.name in missing
        and ref.page not in elsewhere
        and (ref.kind == "call" or (ref.page.path, ref.block.number) in beside_source)
        and not ref.is_excused
    ]
    for ref in _first_of_each(dead):
        yield _finding(
            ref, f"{ref.name} is in no source file", "Use its present name, or remove the mention."
        )


def _linked_files(kb: KnowledgeBase, page: Page) -> Iterator[Reference]:
    for block, mark, target in kb.links(page, "link"):
        if not target.anchor and target.path in kb.project.tree.files:
            span = page.document.characters(mark.source)
            yield Reference(page, block, (mark.start, mark.end), span, target.path, "path")


def _planned_but_there(kb: KnowledgeBase, live: list[Reference]) -> Iterator[Finding]:
    pages = dict.fromkeys(filter(speaks_of_plans, kb.current_pages))
    linked = [ref for page in pages for ref in _linked_files(kb, page)]
    reported = set()
    for ref in live + linked:
        status = ref.planned_at if ref.page in pages else None
        if status and status not in reported:
            reported.add(status)
            message = f'{ref.name} is marked "{status.text.strip("`")}", but it exists'
            yield Finding(
                RULE, "info", message, "Update the status.", (status, ref.locate()),
                subject=f"planned {ref.name}", title="Stale status",
            )  # fmt: skip


def _first_of_each(references: list[Reference]) -> list[Reference]:
    first: dict[tuple[str, str], Reference] = {}
    for ref in references:
        first.setdefault((ref.page.path, ref.name), ref)
    return list(first.values())


def _finding(ref: Reference, message: str, advice: str, *causes: str) -> Finding:
    return Finding(
        RULE, "info", message, advice, (ref.locate(),),
        subject=ref.name, title="Dead reference", caused_by=frozenset(causes),
    )  # fmt: skip
