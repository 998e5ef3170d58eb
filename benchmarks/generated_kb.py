"""A made-up knowledge base of any size. The same size always gives the same text."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

_TERMS_PER_FILE = 2
_PAGES_PER_AREA = 25
_ROOT_FILES = 4
_LINKS_PER_PAGE = 3
_REQUIREMENTS_PER_PAGE = 8
# The share of requirements with a fault, so that reporting is timed too.
_FAULTY = 0.02

_MODIFIERS = """
    access account archive audit backup billing booking cargo carrier catalog channel claim contract
    coupon credit customs delivery deposit dispatch export fleet freight fuel harbor import
    insurance inventory invoice journey license loyalty member parcel partner payment payroll pickup
    pricing purchase refund rental return route safety sensor shipment supplier tariff tenant ticket
    transit vehicle vendor voucher warehouse warranty
""".split()  # noqa: SIM905
_HEADS = """
    batch bundle calendar certificate checklist counter digest draft entry envelope feed filter
    forecast form journal label ledger manifest marker notice offer order permit plan policy profile
    queue quota quote receipt record register report request roster schedule slot snapshot statement
    summary survey template token voucher window worksheet
""".split()  # noqa: SIM905
_ACTORS = ["gateway", "scheduler", "importer", "worker", "portal", "operator", "client", "server"]
_VERBS = ["validate", "store", "sign", "publish", "encrypt", "index", "approve", "forward", "lock"]
_STATES = ["open", "pending", "closed", "expired", "rejected", "verified", "suspended", "complete"]
_REQUIREMENTS = [
    "The {actor} must {verb} each {term} within {number} seconds.",
    "The {term} holds at most {number} items.",
    "When the {other} is {state}, the {actor} must not {verb} the {term}.",
    "The {term} is retained for {number} days.",
    "The maximum size of the {term} is {number} MB.",
    "The {actor} shall {verb} the {term} before it reads the {other}.",
    "If the {term} is {state}, the {actor} retries the {other} up to {number} times.",
    "Every {term} must name one {other}, and the {actor} must {verb} both.",
    "The {actor} must record who changed the {term}, and when.",
    "The {term} expires after {number} minutes.",
]
_FAULTS = [
    "The {actor} should {verb} the {term} quickly, if possible.",
    "Each {term} must pass the Clearing Desk. The Clearing Desk must {verb} it.",
    "The {other} expires after {number} hours.",
    "The {actor} must {verb} the {term} as [the notes](missing-{number}.md) say.",
]
_PROSE = [
    "The {actor} creates the {term} when the {other} becomes {state}.",
    "Support staff look up the {term} to answer questions about the {other}.",
    "Once the {term} is {state}, the {actor} can {verb} it without asking again.",
    "Keeping the {term} apart from the {other} lets each team release on its own.",
    "After a restart, the {actor} rebuilds the {term} from the last {state} {other}.",
    "Finance compares the {term} with the {other} at the end of each month.",
]


@dataclass(frozen=True)
class Page:
    area: str
    terms: list[str]

    @property
    def title(self) -> str:
        return self.terms[0].capitalize()

    @property
    def name(self) -> str:
        return f"{self.terms[0].replace(' ', '-')}-spec.md"


def generate(files: int) -> Iterator[tuple[str, str]]:
    """The path and text of `files` files, whose glossary has twice as many terms."""
    rng = random.Random(0)
    phrases = [f"{a} {b}" for a, b in product(_MODIFIERS, _HEADS) if a != b]
    terms = rng.sample(phrases, files * _TERMS_PER_FILE)
    areas = _areas(files - _ROOT_FILES, terms)
    pages = [page for area in areas.values() for page in area]
    top = ["glossary.md", "architecture.md", "properties.md", *(f"{a}/index.md" for a in areas)]
    yield "kb/index.md", _index("Knowledge base", {n.split("/")[0].title(): n for n in top})
    yield "kb/glossary.md", _glossary(rng, terms)
    yield "kb/architecture.md", _overview(rng, "Architecture", _PROSE, areas)
    yield "kb/properties.md", _overview(rng, "Properties", _REQUIREMENTS[5:9], areas)
    for area, own in areas.items():
        yield f"kb/{area}/index.md", _index(area.title(), {page.title: page.name for page in own})
    for number, page in enumerate(pages, 1):
        yield f"kb/{page.area}/{page.name}", _spec(rng, number, page, pages)


def write(root: Path, files: int) -> None:
    for name, text in generate(files):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def _areas(files: int, terms: list[str]) -> dict[str, list[Page]]:
    names = _MODIFIERS[: max(1, files // _PAGES_PER_AREA)]
    pages = files - len(names)  # Each area has an index too.
    return {
        name: [Page(name, terms[n::pages]) for n in range(first, pages, len(names))]
        for first, name in enumerate(names)
    }


def _sentence(rng: random.Random, template: str, term: str, other: str) -> str:
    return template.format(
        term=term,
        other=other,
        actor=rng.choice(_ACTORS),
        verb=rng.choice(_VERBS),
        state=rng.choice(_STATES),
        number=rng.randint(2, 500),
    )


def _index(title: str, links: dict[str, str]) -> str:
    return f"# {title}\n\n" + "".join(f"- [{text}]({path})\n" for text, path in links.items())


def _glossary(rng: random.Random, terms: list[str]) -> str:
    definition = "What the {actor} keeps in order to {verb} the {state} {other}."
    return "# Glossary\n" + "".join(
        f"\n## {term.capitalize()}\n\n{_sentence(rng, definition, term, rng.choice(terms))}\n"
        for term in sorted(terms)
    )


def _overview(
    rng: random.Random, title: str, templates: list[str], areas: dict[str, list[Page]]
) -> str:
    lines = [f"# {title}"]
    for area, pages in areas.items():
        lines += ["", f"## {area.title()}", ""]
        for page in pages[::5]:
            link = f"[{page.terms[0]}]({area}/{page.name})"
            lines.append(f"- {_sentence(rng, rng.choice(templates), link, page.terms[-1])}")
    return "\n".join(lines) + "\n"


def _spec(rng: random.Random, number: int, page: Page, pages: list[Page]) -> str:
    related = rng.sample(pages, _LINKS_PER_PAGE)

    def say(template: str) -> str:
        return _sentence(rng, template, rng.choice(page.terms), rng.choice(related).terms[0])

    requirements = [
        say(rng.choice(_FAULTS) if rng.random() < _FAULTY else template)
        for template in rng.sample(_REQUIREMENTS, _REQUIREMENTS_PER_PAGE)
    ]
    anchor, key = (page.terms[0].replace(" ", joint) for joint in "-_")
    blocks = [
        f"---\nstatus: accepted\nowner: {page.area}\n---\n# {page.title}",
        f"This page specifies the [{page.terms[0]}](../glossary.md#{anchor}).",
        "\n".join(map(say, rng.sample(_PROSE, 5))),
        "## Requirements",
        "\n".join(f"- **R{number}.{n}**: {text}" for n, text in enumerate(requirements, 1)),
        "## Settings",
        "| Setting | Default | Meaning |\n|---|---|---|\n"
        + say(f"| `{key}_timeout` | {{number}} ms | How long the {{actor}} waits. |\n")
        + say(f"| `{key}_limit` | {{number}} | How many can be {{state}} at once. |"),
        f"```yaml\n{key}:\n  state: {rng.choice(_STATES)}\n```",
        "## See also",
        "\n".join(f"- [{other.title}](../{other.area}/{other.name})" for other in related),
    ]
    return "\n\n".join(blocks) + "\n"
