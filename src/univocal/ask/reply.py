"""From a model's reply to findings. Nothing in it is believed that the files do not show."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from univocal.ask.request import FORM
from univocal.checks.audit.rules.model_opinion import RULE
from univocal.core.errors import UnivocalError, UnreadableError
from univocal.core.findings import Finding, Location
from univocal.core.wording import clipped, quoted
from univocal.project.project import Project
from univocal.repo.encoding import decode

_ADVICE = {
    "conflict": "Decide which passage holds, and change the other.",
    "misuse": "Use the term as it is defined, or change its definition.",
    "synonym": "Choose one name, or say how the two differ.",
}
_NEEDED = 'a known "kind", a "why", and two or more "quotes" with "path" and "text"'
_MOST_TRIES = 2_000
# Finished reasoning, the repeated request, a line that only introduces the answer, and a fence.
_PREAMBLE = re.compile(
    r"(?s:\A.*(?:</think\w*>|JSON object alone\.))|(?<![^\n>])[^.\n]*:$|```\w*", re.M
)
_OUR_KEYS = re.compile(r"""\b(?:findings|quotes|why)\\?["']\s*:""", re.I)
# "0 seconds" does not stand in "30 seconds". Only ASCII, as some scripts do not space their words.
_AT_AN_EDGE = r"(?!(?<=[A-Za-z0-9])[A-Za-z0-9]|(?<=\d)[.,]\d|(?<=\d[.,])\d)"
_ALIKE = {**dict.fromkeys("'‘’", "['‘’]"), **dict.fromkeys('"“”', '["“”]')}


def opinions_in(reply: bytes, source: str) -> list[Any]:
    """A reply that may hold more than we can read must not pass for one that found nothing."""
    try:
        # Some commands repeat the request.
        text = decode(reply).text.replace(FORM, "")
    except UnreadableError as error:
        raise UnivocalError(f"{source} cannot be read: {error}") from error
    answers, around = _answers(text)
    if not answers:
        what = f"it starts {quoted(text, 80)}" if text.strip() else "it is empty"
        raise UnivocalError(f'{source} holds no whole JSON object with a "findings" list; {what}')
    opinions: list[Any] = answers[-1]["findings"]
    if any(answer["findings"] not in ([], opinions) for answer in answers):
        raise UnivocalError(f'{source} holds several "findings" lists that differ')
    others = [value for answer in answers for key, value in answer.items() if key != "findings"]
    after = around[-1].strip("` \t\n")
    is_cut_off = after.count("{") > after.count("}")
    if is_cut_off or _OUR_KEYS.search("".join(around) + json.dumps(others)):
        raise UnivocalError(f'{source} is cut off, or has findings outside its "findings" list')
    before = _PREAMBLE.sub("", around[0]).strip()
    if not opinions and (more := next(filter(None, [before, after, *others]), None)):
        raise UnivocalError(f"{source} lists no findings, but also says {quoted(str(more), 200)}")
    if opinions and not any(map(_parts, opinions)):
        raise UnivocalError(f"{source} holds no finding in the form asked for: {_NEEDED}")
    return opinions


def _answers(text: str) -> tuple[list[dict[str, Any]], list[str]]:
    """The objects with a `findings` list, and the text before, between and after them."""
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_without_repeats)
    answers, around, end = [], [], 0
    for opening in list(re.finditer(r'\{\s*"', text))[-_MOST_TRIES:]:
        if opening.start() >= end:
            with suppress(ValueError, RecursionError):
                answer, stop = decoder.raw_decode(text, opening.start())
                if isinstance(answer.get("findings"), list):
                    answers.append(answer)
                    around.append(text[end : opening.start()])
                    end = stop
    return answers, [*around, text[end:]]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(unique := dict(pairs)) < len(pairs):
        raise ValueError("a repeated key hides its first value")
    return unique


def verified(project: Project, opinion: object) -> Finding | str:
    """The finding, or why it is dropped."""
    if not (parts := _parts(opinion)):
        return f"it needs {_NEEDED}: {clipped(json.dumps(opinion, ensure_ascii=False), 400)}"
    kind, why, quotes = parts
    places: list[Location] = []
    faults = []
    for path, text in quotes:
        if place := next((at for at in _places(project, path, text) if at not in places), None):
            places.append(place)
        else:
            faults.append(f"{quoted(text, 200)} is not in {clipped(path)}")
    if faults:
        return f"{'; '.join(faults)}. It said {quoted(why, 200)}"
    sides = " against ".join(quoted(at.text, 100) for at in places[:2])
    return Finding(
        RULE,
        "info",
        f"{kind}: {clipped(why, 400).rstrip('.')} ({sides})",
        _ADVICE[kind],
        tuple(places),
        subject="\n".join(sorted(" ".join(at.text.split()) for at in places)),
        data={"kind": kind},
        title="Model's opinion",
        is_new=True,
    )


def _parts(opinion: object) -> tuple[str, str, list[tuple[str, str]]] | None:
    """Its kind, its reason, and the path and text of each quote."""
    match opinion:
        # The reader can judge an opinion only if each side is quoted.
        case {"kind": str(kind), "why": str(why), "quotes": [_, _, *_] as given} if why.strip():
            kind, quotes = kind.strip().lower(), []
            for quote in given:
                match quote:
                    case {"path": str(path), "text": str(text)} if text.strip():
                        quotes.append((path.removeprefix("./"), text))
            if kind in _ADVICE and len(quotes) == len(given):
                return kind, why, quotes
    return None


def _places(project: Project, path: str, quote: str) -> Iterator[Location]:
    """A model may rewrap a quote, straighten its quotation marks, or leave out its markup."""
    if path not in project.markdown or not (document := project.document(path)):
        return
    words = ("".join(_ALIKE.get(c) or re.escape(c) for c in word) for word in quote.split())
    pattern = re.compile(_AT_AN_EDGE + r"\s+".join(words) + _AT_AN_EDGE)
    in_source = [document.locate_span(found.span()) for found in pattern.finditer(document.source)]
    yield from in_source
    for block in () if in_source else document.blocks:
        yield from (document.locate(block, *at.span()) for at in pattern.finditer(block.text))
