"""The labels and targets in keys/, and the figures that a job makes of them."""

import tomllib
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Figures = dict[str, float]


def load(name: str) -> Record:
    path = Path(__file__).with_name("keys") / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def label(corpus: Record) -> str:
    return f"{corpus['repo']}@{corpus['commit'][:7]}"


def share(part: float, whole: float) -> float:
    return part / whole if whole else 0.0
