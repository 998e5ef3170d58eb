"""Writing a plan to its file, or as a patch for `git apply`."""

import os
import re
import sys
from difflib import diff_bytes, unified_diff
from pathlib import Path

from univocal.core.errors import UnivocalError, explaining
from univocal.fix.model import FilePlan
from univocal.repo.files import resolve_inside, write_inside


def real_path(root: Path, path: str) -> str:
    """The file that a symlink leads to, which is the one to change."""
    real = resolve_inside(root, path)
    return real.relative_to(root).as_posix() if real else path


def write_plan(root: Path, plan: FilePlan) -> None:
    with explaining(OSError, f"{plan.path}: cannot be written"):
        current = (root / plan.path).read_bytes()
    if current != plan.before:
        raise UnivocalError(
            f"{plan.path}: not written, because it changed meanwhile; run fix again"
        )
    is_anothers = sys.platform != "win32" and (root / plan.path).stat().st_uid != os.geteuid()
    if is_anothers and not os.access(root / plan.path, os.W_OK):
        raise UnivocalError(f"{plan.path}: not written, because only its owner may change it")
    write_inside(root, plan.path, plan.after)


def patch(plan: FilePlan, prefix: str) -> bytes:
    """In the file's own encoding. `prefix` leads from the repository's top to the project."""
    old, new = (_name(f"{side}/{prefix}{plan.path}") for side in "ab")
    tab = b"\t" if b" " in old else b""  # It tells where a name with spaces ends.
    before, after = (re.findall(rb"[^\n]*\n|[^\n]+", text) for text in (plan.before, plan.after))
    lines = diff_bytes(unified_diff, before, after, old + tab, new + tab)
    ended = (s if s.endswith(b"\n") else s + b"\n\\ No newline at end of file\n" for s in lines)
    return b"diff --git %s %s\n" % (old, new) + b"".join(ended)


def _name(path: str) -> bytes:
    name = os.fsencode(path)
    escaped = re.sub(rb'["\\\x00-\x1f\x7f]', lambda found: b"\\%03o" % found[0][0], name)
    return name if escaped == name else b'"%s"' % escaped
