"""Whether a page, a section or a sentence speaks of today, so that what it names must exist.

`project.status(path)` is the first test. These add what a path, a role or the wording tells.
"""

import re

from univocal.core.grouping import grouped
from univocal.core.patterns import lazy
from univocal.english.lists import word_set
from univocal.markdown.model import Block, Document, Span
from univocal.project.copies import Copies
from univocal.project.project import Project
from univocal.project.status import LOOKS_AHEAD

_PLANNED = (
    r"\b(?:planned|todo|tbd|follow-up|not (?:yet|started|implemented)"
    r"|to be (?:added|written|\w+ted))\b"
)
_NOT_HERE = lazy(
    r"\b(?:no|not|never|without|instead|rather|former(?:ly)?|old|was|were|removed?|deleted?|new|add"
    r"|renamed?|replace[sd]?|create[sd]?|generate[sd]?|emits?|writes?|written|outputs?|will|would"
    rf"|future|proposed|external|upstream|e\.g|example|such as)\b|{_PLANNED}",
    re.I,
)
_DATED_OR_NUMBERED = lazy(
    r"(?<!\d)20\d\d[-_]?[01]\d(?![\d])|20\d{6}|\bv?\d+\.\d+[./]|\b(?:task|epic|phase)s?/[^/]*\d"
)
_CALLS_ITSELF_A_PLAN = lazy(r"his (?<=\b[Tt]his )(?:\w+ )?(?:plan|proposal|RFC)\b")
_FILE_TO_MAKE = lazy(r"\[ \] .{0,200}`[\w./-]+/[\w.-]+`|\| \**(?:New|NEW)\** \|")
_ABOUT_CHANGE = lazy(
    r"\b(?:removed|deleted|dropped|renamed|moved|replaced|replaces|retired|superseded|gone"
    r"|no longer|former(?:ly)?|previously|originally|used to|(?:does|do) not exist)\b"
    r"|\b(?:old|was|legacy):? *$|^ *(?:was|were)\b",
    re.I,
)
_PAST_HEADING = lazy(
    r"\b(?:change ?log|changes|history|migrat(?:ing|ion)|upgrad(?:ing|e)|deprecat\w+|removed"
    r"|legacy|completed|resolved|what's new|release notes)\b|^\W*v?\d+\.\d+\.\d|\d{4}-\d\d-\d\d"
    r"|\b(?:future|planned|proposed|roadmap)\b",
    re.I,
)
_DATABASE_STEP = lazy(r"\b(?:create|run|apply|check|view|database|schema)\b.*\bmigration\b", re.I)
_INSTALLED = lazy(
    r"(?:^|/)(?:\.specify/(?!memory/)|[._]bmad(?!-output)[\w-]*/|openspec/AGENTS\.md$"
    r"|\.[\w-]+/(?:.*/)?(?:bmad|speckit|openspec|opsx))"
)
_PROMPT = lazy(r"(?:^|/)(?:skills|commands|agents|prompts|templates?)/")
_DEVELOPING = lazy(
    r"^(?!.*(?:plugin|extension)).*(?:contribut|develop(?:ment|ing)|hacking|architecture)|^readme\.",
    re.I,
)
_UNDONE = lazy(
    r"\b(?:remov|delet|renam|mov|replac|drop|migrat|merg|skip|defer)\w*|\b(?:if|or|no|not)\b", re.I
)
_REMARK = lazy(
    rf"\b(?:optional|example|generated|created|(?:git)?ignored|future|removed?|deleted?|if|e\.g)\b|{_PLANNED}",
    re.I,
)
_BOX = lazy(r"(?m)^[ \t]*(?:[-*+]|\d+[.)]) \[([ xX])\]")
_MOST_OPEN = 0.2
_OPENING = 3000
_SENTENCE_END = lazy(r"(?<=[.!?;])(?<!e\.g\.) ")
_LONGEST_SENTENCE = 1000
_WIDEST_ROW = 30


def speaks_of_today(project: Project, path: str) -> bool:
    """Whether the page is current and ours, and is no plan, report or post of some day."""
    return (
        not _is_dated(path)
        and project.roles(path).isdisjoint((*LOOKS_AHEAD, "journal", "notes", "decision"))
        and project.status(path) == "current"
        and not project.shared(Copies).of(path)
        and not _reads_as_a_plan(project, path)
    )


def is_retired(project: Project, path: str) -> bool:
    """Whether it is a record, or part of a feature whose requirements are one."""
    placed = project.placements.get(path)
    specs = project.shared(_feature_specs).get((placed.home, placed.feature)) if placed else None
    return project.status(path) == "record" or set(map(project.status, specs or ())) == {"record"}


def _feature_specs(project: Project) -> dict[tuple[str, str], list[str]]:
    placed = ((path, own) for path, own in project.placements.items() if own.feature)
    return grouped(((own.home, own.feature), p) for p, own in placed if "spec" in project.roles(p))


def _reads_as_a_plan(project: Project, path: str) -> bool:
    """It opens by saying so, or lists files to make. A guide for developers has checklists too."""
    text = document.source if (document := project.document(path)) else ""
    if is_for_developers(project, path):
        return text.count("Files to Create") + text.count("Files to create") > 2
    has_list = "[ ] " in text or "| N" in text or "| **N" in text
    lists_files = has_list and len(_FILE_TO_MAKE.findall(text)) > 2
    return lists_files or bool(_CALLS_ITSELF_A_PLAN.search(text, 0, _OPENING))


def describes_the_code(project: Project, path: str) -> bool:
    """Whether what it names should be built. Of a task list, that goes for the ticked tasks."""
    placed, roles = project.placements.get(path), project.roles(path)
    name = path.rpartition("/")[2].lower()
    if project.status(path) != "current" or (placed and not placed.files.is_read):
        return False
    if path.startswith(project.settings.kb_folder):
        return roles.isdisjoint((*LOOKS_AHEAD, "notes"))
    if placed is None or "instructions" in roles or "principles" in roles:
        is_boilerplate = is_installed(path) or is_template(path)
        return bool(placed) or (not is_boilerplate and speaks_of_today(project, path))
    if placed.layout == "memory-bank":
        is_diary = name.startswith(("active", "progress")) or _is_dated(path)
        return name.startswith(("tech", "system")) or ("notes" in roles and not is_diary)
    if "tasks" in roles or (placed.layout == "openspec" and "spec" in roles):
        return True
    if name.startswith(("quickstart", "plan.")) or "/contracts/" in path:
        return _is_finished(project, f"{placed.home}{placed.feature}/tasks.md")
    return project.settings.audit.pedantic and "spec" in roles


def is_for_developers(project: Project, path: str) -> bool:
    """Whether it is about working on this repository, and not about a project of the reader's."""
    if is_prompt(path):
        return False
    is_placed = path in project.placements or path.startswith(project.settings.kb_folder)
    return is_placed or "instructions" in project.roles(path) or bool(_DEVELOPING.search(path))


def _is_finished(project: Project, tasks: str) -> bool:
    """A few tasks, such as a last review, often stay open."""
    document = project.document(tasks) if tasks in project.tree.files else None
    boxes = _BOX.findall(document.source) if document else []
    return boxes.count(" ") < len(boxes) * _MOST_OPEN


def is_ticked(document: Document, offset: int) -> bool:
    """Whether the last box before that character is, with no heading between the two."""
    section = document.source[max(0, document.source.rfind("\n#", 0, offset)) : offset]
    return _BOX.findall(section)[-1:] in (["x"], ["X"])


def is_installed(path: str) -> bool:
    """Whether it is a prompt or a template that a spec framework put here."""
    return _INSTALLED.search(path) is not None


def is_prompt(path: str) -> bool:
    """Whether it tells an agent how to do a kind of work, in whichever project."""
    return _PROMPT.search(path) is not None


def is_template(path: str) -> bool:
    return re.search(r"(?i)(?:^|[/_.-])templates?/|[_.-]template\.", path) is not None


def _is_dated(path: str) -> bool:
    if _DATED_OR_NUMBERED.search(path):
        return True
    stem = path.lower().rpartition(".")[0]
    folders, words = stem.split("/")[:-1], re.split(r"[\W_]+", stem)
    # A prompt is named after the work that it asks for.
    is_asked = {"skills", "commands", "agents", "prompts", "rules"}.intersection(folders)
    has_ending = word_set("status", "dated endings").intersection([*folders, words[-1]])
    return not is_asked and bool(has_ending or word_set("status", "dated").intersection(words))


def sentence_around(block: Block | None, within: Span | None) -> tuple[str, str]:
    """Its prose before and after those characters. Without them, all of the block is before."""
    prose = block.prose if block else ""
    start, end = within or (len(prose), len(prose))
    before = prose[max(0, start - _LONGEST_SENTENCE) : start]
    after = prose[end : end + _LONGEST_SENTENCE]
    return _SENTENCE_END.split(before)[-1], _SENTENCE_END.split(after)[0]


def is_said_to_be_absent(block: Block | None, within: Span | None) -> bool:
    """Whether the nearest words say that it is gone, yet to be made, an example or elsewhere."""
    before, after = sentence_around(block, within)
    return _NOT_HERE.search(f"{before[-60:]} {after[:30]}") is not None


def excuses(
    document: Document, block: Block | None, within: Span | None, span: Span, is_task: bool
) -> bool:
    """Whether a path need not exist. A task that is done has made what it says to create."""
    before, after = sentence_around(block, within)
    if within is None:  # In a code block, by the rest of its line or the lead-in.
        remark = document.source[span[1] : span[1] + 200].partition("\n")[0]
        return bool(_REMARK.search(remark) or re.search(r"(?i)\b(?:example|your|proposed)", before))
    if is_task:
        return _UNDONE.search(before) is not None
    is_a_choice = re.search(r"\bor[ \0]*$", before) or re.match(r"\W*(?:wrong|bad)\b", after)
    return bool(is_a_choice) or is_said_to_be_absent(block, within)


def is_marked_as_planned(block: Block | None, within: Span | None) -> bool:
    return bool(block and within and re.search(_PLANNED, block.text[within[1] :][:80], re.I))


def past_headings(document: Document, block: Block) -> list[str]:
    """Those over the block that tell of another time."""
    headings = [*document.headings(block), *[block] * (block.kind == "heading")]
    return [heading.prose for heading in headings if _PAST_HEADING.search(heading.prose)]


def tells_of_the_past(document: Document, block: Block, within: Span | None) -> bool:
    """By the sentence, its section, the lead-in of its list, or its row and the table's header."""
    texts = list(sentence_around(block, within))
    if block.kind == "cell":
        rows = (document.rows.get((block.group, row), []) for row in (0, block.row))
        texts += (cell.prose for row in rows for cell in row[:_WIDEST_ROW])
    elif block.parent >= 0 and (lead_in := document.blocks[block.parent]).prose.endswith(":"):
        texts.append(sentence_around(lead_in, None)[0])
    return any(map(_ABOUT_CHANGE.search, texts)) or bool(past_headings(document, block))


def is_a_database_step(document: Document, block: Block) -> bool:
    """Under a heading such as "Run a migration", which is no guide to an older version."""
    past = past_headings(document, block)
    return bool(past) and all(map(_DATABASE_STEP.search, past))
