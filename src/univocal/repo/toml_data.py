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
        raise ValueError(f"not valid TOML: {error}{_pasted_character(text, error)}") from error


def _pasted_character(text: str, error: ValueError) -> str:
    """These look right in an editor, so the position alone does not explain them."""
    number = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1] if number else ""
    return next((f"; the line has {name}" for sign, name in _PASTED.items() if sign in line), "")


def has_deep_keys(text: str) -> bool:
    """Whether a dotted key has over 50 parts. `tomllib` takes quadratic time and memory on one."""
    return text.count(".") >= 50 and re.search(_DEEP_KEY, text) is not None
