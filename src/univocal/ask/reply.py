"""From a model's reply to findings. Nothing in it is believed that the files do not show."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from univocal.checks.audit.rules.model_opinion import RULE
from univocal.core.errors import UnivocalError, UnreadableError
from univocal.core.findings import Finding, Location
from univocal.core.wording import clipped, quoted
from univocal.documents.model import Document
from univocal.project.project import Project
from univocal.repo.encoding import decode

_ADVICE = {
    "conflict": "Decide which passage holds, and change the other.",
    "misuse": "Use the term as it is defined, or change its definition.",
    "synonym": "Choose one name, or say how the two differ.",
}
_MOST_TRIES = 2_000
# "0 seconds" does not stand in "30 seconds". Only ASCII, as some scripts do not space their words.
_AT_AN_EDGE = r"(?!(?<=[A-Za-z0-9])[A-Za-z0-9]|(?<=\d)[.,]\d|(?<=\d[.,])\d)"
_ALIKE = {**dict.fromkeys("'‘’", "['‘’]"), **dict.fromkeys('"“”', '["“”]')}


def opinions_in(reply: bytes, source: str) -> list[Any]:
    """The last object with `findings` counts, as some commands print their reasoning first."""
    try:
        text = decode(reply).text
    except UnreadableError as error:
        raise UnivocalError(f"{source} cannot be read: {error}") from error
    decoder = json.JSONDecoder(strict=False)
    for opening in list(re.finditer(r'\{\s*"', text))[::-1][:_MOST_TRIES]:
        with suppress(ValueError, RecursionError):
            opinions = decoder.raw_decode(text, opening.start())[0].get("findings")
            if isinstance(opinions, list):
                return _unless_garbled(opinions, source)
    what = f"it starts {quoted(text, 80)}" if text.strip() else "it is empty"
    raise UnivocalError(f'{source} holds no whole JSON object with a "findings" list; {what}')


def _unless_garbled(opinions: list[Any], source: str) -> list[Any]:
    """A reply that we cannot read at all must not pass for one that found nothing."""
    if opinions and not any(map(_parts, opinions)):
        form = 'a known "kind", a "why", and two or more "quotes" with "path" and "text"'
        raise UnivocalError(f"{source} holds no finding in the form asked for: {form}")
    return opinions


def verified(project: Project, opinion: object) -> Finding | None:
    """None when it is malformed, or one of its quotes does not stand in its file."""
    if not (parts := _parts(opinion)):
        return None
    kind, why, quotes = parts
    places: list[Location] = []
    for path, text in quotes:
        place = next((at for at in _places(project, path, text) if at not in places), None)
        if place is None:
            return None
        places.append(place)
    return _finding(kind, why, places)


def _parts(opinion: object) -> tuple[str, str, list[tuple[str, str]]] | None:
    """Its kind, its reason, and the path and text of each quote."""
    match opinion:
        case {"kind": str(kind), "why": str(why), "quotes": list(given)}:
            kind, quotes = kind.strip().lower(), [quote for q in given if (quote := _quote(q))]
            # The reader can judge an opinion only if each side is quoted.
            if kind in _ADVICE and why.strip() and len(quotes) == len(given) >= 2:
                return kind, why, quotes
    return None


def _quote(given: object) -> tuple[str, str] | None:
    match given:
        case {"path": str(path), "text": str(text)} if text.strip():
            return path.removeprefix("./"), text
    return None


def _finding(kind: str, why: str, places: list[Location]) -> Finding:
    quotes = " against ".join(quoted(at.text, 100) for at in places[:2])
    return Finding(
        RULE,
        "info",
        f"{kind}: {clipped(why, 400).rstrip('.')} ({quotes})",
        _ADVICE[kind],
        tuple(places),
        subject="\n".join(sorted(" ".join(at.text.split()) for at in places)),
        data={"kind": kind},
        title="Model's opinion",
        is_new=True,
    )


def _places(project: Project, path: str, text: str) -> Iterator[Location]:
    if path in project.markdown and (document := project.document(path)):
        yield from _occurrences(document, text)


def _occurrences(document: Document, quote: str) -> Iterator[Location]:
    """A model may rewrap a quote, straighten its quotation marks, or leave out its markup."""
    words = ("".join(_ALIKE.get(c) or re.escape(c) for c in word) for word in quote.split())
    pattern = re.compile(_AT_AN_EDGE + r"\s+".join(words) + _AT_AN_EDGE)
    in_source = [document.locate_span(found.span()) for found in pattern.finditer(document.source)]
    yield from in_source
    for block in () if in_source else document.blocks:
        yield from (document.locate(block, *at.span()) for at in pattern.finditer(block.text))
