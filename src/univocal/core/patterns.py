"""Patterns that are compiled on first use. A hook imports many, and uses few."""

import re
from typing import Any, AnyStr, cast


class _Lazy:
    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, value := getattr(re.compile(*self._arguments), name))
        return value


def lazy(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _Lazy(pattern, flags))
