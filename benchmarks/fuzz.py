"""Coverage-guided fuzzing of our own readers. It needs `pip install atheris`.

    python -m benchmarks.fuzz READER [CORPUS_FOLDER] -max_total_time=60

Each reader may raise only the error that its callers expect.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

from ruamel.yaml.error import YAMLError

atheris = import_module("atheris")

with atheris.instrument_imports(include=["univocal"]):
    from univocal.checks.audit.rules.stale_date import read_date
    from univocal.checks.vocab.pattern import Pattern
    from univocal.checks.vocab.vale import ini
    from univocal.core.errors import CheckError, UnivocalError, UnreadableError
    from univocal.decisions.deciding import prefer
    from univocal.decisions.registry import parse_registry
    from univocal.decisions.writing import _edited
    from univocal.engine.accepting.baseline import _entries
    from univocal.english.quantities import find_quantities
    from univocal.markdown import masking  # noqa: F401
    from univocal.markdown.parse import parse_file
    from univocal.repo.encoding import decode
    from univocal.repo.globs import matches


def markdown(text: str) -> None:
    document = parse_file("a.md", text.encode())
    spans = [span for comment in document.comments for span in (comment.source, comment.covers)]
    for block in document.blocks:
        assert len(block.text) == len(block.prose)
        document.locate(block, 0, len(block.text))
        spans += [mark.source for mark in block.marks]
        for mark in block.marks:
            document.locate(block, mark.start, mark.end)
    for start, end in spans:
        assert 0 <= start <= end <= len(document.source.encode())
        document.locate_bytes((start, end))
    for field in document.metadata.values():
        document.locate_span(field.span)


def pattern(text: str) -> None:
    entry = Pattern(text)
    entry.matches("Tide")


def registry(text: str) -> None:
    file = decode(text.encode())
    read = parse_registry(file)
    with suppress(YAMLError, LookupError):
        _edited(file.text, read, prefer(read.decisions, "d", ["b", "e"]))


READERS: dict[str, tuple[Callable[[str], object], Any]] = {
    "markdown": (markdown, UnreadableError),
    "pattern": (pattern, CheckError),
    "ini": (lambda text: ini.vocabulary_names(ini.read_settings(text)), ini.IniError),
    "date": (read_date, ValueError),
    "quantity": (lambda text: list(find_quantities(text, 0, len(text))), UnreadableError),
    "registry": (registry, (ValueError, UnreadableError)),
    "baseline": (_entries, (ValueError, RecursionError, UnivocalError)),
    "glob": (lambda text: matches("docs/a b/tide.md", (text,)), UnivocalError),
}


def main() -> None:
    read, expected = READERS[sys.argv.pop(1)]

    def run(data: bytes) -> None:
        with suppress(expected):
            read(data.decode(errors="ignore"))

    atheris.Setup(sys.argv, atheris.instrument_func(run))
    atheris.Fuzz()


if __name__ == "__main__":
    main()
