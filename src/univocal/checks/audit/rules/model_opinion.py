"""The rule `model-opinion`: what a model said once, for as long as its quotes stand."""

from collections.abc import Iterator

from univocal.core.findings import Finding, Rule
from univocal.core.wording import clipped, quoted
from univocal.project.project import Project
from univocal.project.today import is_retired
from univocal.reading.opinions import Opinion
from univocal.reading.saved import read_saved

RULE = Rule(
    __name__,
    "warning",
    "your language model sees a conflict of meaning",
    """The model that you gave to `univocal ask` found two passages that conflict, two names for one
concept, or a term used against its definition. univocal has checked that every quote stands in its
file, but not that the opinion is right. `ask` shows it as a note, which never fails a run. After
`ask --save` it is a warning in every run, until one of its quotes changes.""",
    example={"kb/spec.md": "# Spec\n\nOnly pilots may enter the quay.\n\nGuests roam the quay.\n"},
    mended={"kb/spec.md": "# Spec\n\nOnly pilots may enter the quay.\n"},
)
_ADVICE = {
    "conflict": "Decide which passage holds, and change the other.",
    "misuse": "Use the term as it is defined, or change its definition.",
    "synonym": "Choose one name, or say how the two differ.",
}


def check(project: Project) -> Iterator[Finding]:
    for opinion in read_saved(project.tree).opinions:
        pages = (path for path, _ in opinion.quotes if project.is_markdown(path))
        if opinion.stands(project) and not any(is_retired(project, path) for path in pages):
            yield finding_of(project, opinion)


def finding_of(project: Project, opinion: Opinion) -> Finding:
    places = tuple(filter(None, opinion.places(project)))
    sides = " against ".join(quoted(at.text, 100) for at in places[:2])
    return RULE.finding(
        f"{opinion.kind}: {clipped(opinion.why, 400).rstrip('.')} ({sides})",
        _ADVICE[opinion.kind],
        places,
        subject="\n".join(sorted(" ".join(at.text.split()) for at in places)),
        data={"kind": opinion.kind},
        title="Model's opinion",
    )
