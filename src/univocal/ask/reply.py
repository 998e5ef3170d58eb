"""From a model's reply to the opinions whose quotes stand in their files."""

import json
import re
from contextlib import suppress
from typing import Any

from univocal.ask.request import FORM
from univocal.core.errors import UnivocalError, UnreadableError, explaining
from univocal.core.wording import clipped, quoted
from univocal.project.project import Project
from univocal.reading.opinions import Opinion, as_opinion
from univocal.repo.encoding import decode

_NEEDED = 'a known "kind", a "why", and two or more "quotes" with "path" and "text"'
_MOST_TRIES = 2_000
# Finished reasoning, the repeated request, a line that only introduces the answer, and a fence.
_PREAMBLE = re.compile(
    r"(?s:\A.*(?:</think\w*>|JSON object alone\.))|(?<![^\n>])[^.\n]*:$|```\w*", re.M
)
_OUR_KEYS = re.compile(r"""\b(?:findings|quotes|why)\\?["']\s*:""", re.I)


def opinions_in(reply: bytes, source: str) -> list[Any]:
    """A reply that may hold more than we can read must not pass for one that found nothing."""
    with explaining(UnreadableError, f"{source} cannot be read"):
        # Some commands repeat the request.
        text = decode(reply).text.replace(FORM, "")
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
    if opinions and not any(map(as_opinion, opinions)):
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


def verified(project: Project, fields: object) -> Opinion | str:
    """The opinion, or why it is dropped."""
    if not (opinion := as_opinion(fields)):
        return f"it needs {_NEEDED}: {clipped(json.dumps(fields, ensure_ascii=False), 400)}"
    faults = [
        f"{quoted(text, 200)} is not in {clipped(path)}"
        for (path, text), place in zip(opinion.quotes, opinion.places(project), strict=True)
        if not place
    ]
    return f"{'; '.join(faults)}. It said {quoted(opinion.why, 200)}" if faults else opinion
