"""YAML that someone else wrote, as strings, lists and dicts."""

from collections.abc import Iterable
from typing import Any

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
