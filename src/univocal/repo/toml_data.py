"""TOML that someone else wrote."""

import re
from typing import Any

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{50}}"
_PASTED = {"\u00a0": "a no-break space", **dict.fromkeys("“”‘’", "a curly quote")}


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
