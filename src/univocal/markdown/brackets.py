"""Brackets in and around a link's text, which the parser would take for a wikilink's."""

from typing import Any

import pyromark

_BRACKETS = (b"[", b"]")


def literal_brackets(text: str, options: pyromark.Options) -> list[int]:
    """Their bytes in the text, such as the inner pair of `[[1]](notes.md)`."""
    markdown = text.encode()
    found: list[int] = []
    link_end, last = 0, -2
    events: Any = pyromark.events_with_range(
        text, options=options & ~pyromark.Options.ENABLE_WIKILINKS
    )
    for event, place in events:
        if type(event) is not dict:
            continue
        start, end = place["start"], place["end"]
        if "Text" in event:
            if markdown[start:end] in _BRACKETS and markdown[start - 1 : start] != b"\\":
                last = start
                if start < link_end:
                    found.append(start)
        elif type(tag := event.get("Start")) is dict and ("Link" in tag or "Image" in tag):
            if last == start - 1 and markdown.startswith(b"[[", last):
                found.append(last)
            if markdown.find(b"[[", start, end) >= 0:
                link_end = max(link_end, end)
    return found
