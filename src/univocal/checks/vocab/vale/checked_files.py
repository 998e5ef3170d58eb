"""Which files a config has Vale check. That depends on how Vale is called, so we err on more."""

import fnmatch
import re

from univocal.checks.vocab.vale.config import ValeConfig
from univocal.project.project import Project

_BRACES = re.compile(r"\{([^{}]*)\}")
_MAX_GLOBS = 256


def checked_files(project: Project, config: ValeConfig, configs: list[ValeConfig]) -> list[str]:
    """`exclude` does not apply: Vale knows nothing of it."""
    pattern = re.compile("|".join(map(_as_regex, config.globs or ("*",))))
    formats = dict(config.formats)

    def is_checked(path: str) -> bool:
        stem, _, suffix = path.rpartition(".")
        names = [path, f"{stem}.{formats[suffix]}"] if suffix in formats else [path]
        return any(pattern.match(f"/{name}") for name in names)

    return [p for p in project.tree.paths if is_checked(p) and not _is_vales_own(p, configs)]


def _as_regex(glob: str) -> str:
    """Vale matches the path as it was typed, so a glob may start at any folder."""
    if glob.startswith("!") or "\\" in glob:
        return ""
    globs = [re.sub(r"^(?:\.{0,2}/)+", "", glob).replace("**/", "*")]
    while (braced := next((g for g in globs if _BRACES.search(g)), None)) is not None:
        if len(globs) > _MAX_GLOBS:
            return ""
        head, choices, tail = _BRACES.split(braced, maxsplit=1)
        globs.remove(braced)
        globs += (head + choice.strip() + tail for choice in choices.split(","))
    return "|".join(fnmatch.translate(g if g.startswith("*") else f"*/{g}") for g in globs)


def _is_vales_own(path: str, configs: list[ValeConfig]) -> bool:
    is_data = path.endswith((".yml", "/accept.txt", "/reject.txt"))
    return any(path == c.path or (is_data and path.startswith(f"{c.styles}/")) for c in configs)
