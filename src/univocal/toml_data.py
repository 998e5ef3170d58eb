"""TOML that someone else wrote."""

import re

_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_DEEP_KEY = rf"(?m)(?:^|[{{,])[ \t[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{50}}"


def has_deep_keys(text: str) -> bool:
    """Whether a dotted key has over 50 parts. `tomllib` takes quadratic time and memory on one."""
    return text.count(".") >= 50 and re.search(_DEEP_KEY, text) is not None
