"""YAML and TOML that someone else wrote, as plain values."""

import re
from collections.abc import Iterable
from typing import Any

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{50}}"
_PASTED = {"\u00a0": "a no-break space", **dict.fromkeys("“”‘’", "a curly quote")}
MAX_DEPTH = 50
MAX_REPEATED_VALUES = 100_000


def load_yaml(text: str) -> Any:
    """Raises ValueError, with the line and the cause."""
    import yaml

    # The base loader builds no objects and expands no merge keys.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        _refuse_past_limits(yaml.parse(text, loader))
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"not valid YAML{line}: {error.problem}") from error
    except yaml.YAMLError as error:
        raise ValueError(f"not valid YAML: {str(error).splitlines()[0]}") from error


def _refuse_past_limits(events: Iterable[Any]) -> None:
    import yaml

    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    repeated = 0
    for written, event in enumerate(events):
        if isinstance(event, yaml.AliasEvent):
            repeated += sizes.get(event.anchor, 1)
        elif isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, written + repeated))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = written + repeated - before
        if len(opened) > MAX_DEPTH:
            raise ValueError(f"it is nested over {MAX_DEPTH} levels deep")
        if repeated > MAX_REPEATED_VALUES:
            raise ValueError(f"its aliases repeat over {MAX_REPEATED_VALUES:,} values")


def load_toml(text: str) -> dict[str, Any]:
    """Raises ValueError, with the line and the cause."""
    import tomllib

    if has_deep_keys(text):
        raise ValueError("it is nested over 50 levels deep")
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise ValueError("it is nested over 50 levels deep") from error
    except ValueError as error:
        # These look right in an editor, so the position alone does not explain them.
        hint = next((f"; see if the line has {_PASTED[c]}" for c in _PASTED if c in text), "")
        raise ValueError(f"not valid TOML: {error}{hint}") from error


def has_deep_keys(text: str) -> bool:
    """Whether a dotted key has over 50 parts. `tomllib` takes quadratic time and memory on one."""
    return text.count(".") >= 50 and re.search(_DEEP_KEY, text) is not None
