"""YAML and TOML that someone else wrote, as plain values."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{50}}"
_PASTED = {"\u00a0": "a no-break space", **dict.fromkeys("“”‘’", "a curly quote")}
MAX_DEPTH = 50
MAX_REPEATED_VALUES = 100_000
_OPENS = ("MappingStartEvent", "SequenceStartEvent")
_CLOSES = ("MappingEndEvent", "SequenceEndEvent")


class TooDeepError(ValueError):
    def __init__(self) -> None:
        super().__init__(f"it is nested over {MAX_DEPTH} levels deep")


class InvalidError(ValueError):
    def __init__(self, message: str, cause: str, line: int) -> None:
        super().__init__(message)
        self.cause, self.line = cause, line


def load_yaml(text: str) -> Any:
    """Raises ValueError, with the line and the cause."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    repeated = 0
    for written, (_, kind, event) in enumerate(yaml_events(text)):
        if kind == "AliasEvent":
            if (repeated := repeated + sizes.get(event.anchor, 1)) > MAX_REPEATED_VALUES:
                raise ValueError(f"its aliases repeat over {MAX_REPEATED_VALUES:,} values")
        elif kind in _OPENS:
            opened.append((event.anchor, written + repeated))
        elif kind in _CLOSES:
            anchor, before = opened.pop()
            sizes[anchor] = written + repeated - before
    with _yaml_loader(text) as loader:
        return loader.get_single_data()


def yaml_events(text: str) -> Iterator[tuple[int, str, Any]]:
    """Each with the number of lists and mappings around it, and the name of its class."""
    depth = 0
    with _yaml_loader(text) as loader:
        for event in iter(loader.get_event, None):
            depth -= (kind := type(event).__name__) in _CLOSES
            yield depth, kind, event
            if kind in _OPENS and (depth := depth + 1) > MAX_DEPTH:
                raise TooDeepError


@contextmanager
def _yaml_loader(text: str) -> Iterator[Any]:
    import yaml

    try:  # The base loader builds no objects and expands no merge keys.
        yield getattr(yaml, "CBaseLoader", yaml.BaseLoader)(text)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        line, place = (mark.line + 1, f" at line {mark.line + 1}") if mark else (1, "")
        raise InvalidError(f"not valid YAML{place}: {cause}", cause, line) from error


def load_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, with the line and the cause."""
    import tomllib

    # `tomllib` takes quadratic time and memory on a key of many parts.
    if text.count(".") >= MAX_DEPTH and re.search(_DEEP_KEY, text):
        raise TooDeepError
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise TooDeepError from error
    except ValueError as error:  # Not only TOMLDecodeError: a number may be too long.
        # These look right in an editor, so the position alone does not explain them.
        hint = next((f"; see if the line has {_PASTED[c]}" for c in _PASTED if c in text), "")
        cause, _, place = str(error).partition(" (at ")
        line = int(found[0]) if (found := re.search(r"\d+", place)) else 1
        raise InvalidError(f"not valid TOML: {error}{hint}", cause, line) from error


def table(data: Any, *keys: str) -> dict[str, Any]:
    """The one under these keys. Anything else there is as good as an empty one."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}
