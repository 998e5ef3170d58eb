"""YAML that someone else wrote, as strings, lists and dicts."""

from typing import Any

MAX_DEPTH = 50


def load_yaml(text: str) -> Any:
    """Raises ValueError, with the line and the cause."""
    import yaml

    # The base loader builds no objects and expands no merge keys.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise ValueError(f"it is nested over {MAX_DEPTH} levels deep")
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"not valid YAML{line}: {error.problem}") from error
    except yaml.YAMLError as error:
        raise ValueError(f"not valid YAML: {str(error).splitlines()[0]}") from error
