"""One module for each kind of thing that a page can say of the repository.

Its `dead` finds what the repository lacks, its `mismatches` the values that the repository gives
otherwise, and its `stale` what a change took away. A kind has those of the three that apply.
"""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

KINDS = ("commands", "absent_paths", "names", "variables", "values", "routes", "versions")


def found_by(function: str, pages: object) -> Iterator[Any]:
    for kind in KINDS:
        module = import_module(f"{__name__}.{kind}")
        yield from getattr(module, function)(pages) if hasattr(module, function) else ()
