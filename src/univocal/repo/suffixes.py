"""What a file's name says of it. It is apart so that a hook can ask before it loads the rest."""

import re

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc", ".mdown")


def may_be_settings(path: str) -> bool:
    """Ours, a manifest, or those of a site generator or a spec framework."""
    pattern = r"(?:^|/)(?:\.|[^./]+$)|\.(?:toml|ya?ml|json|mod|mk|txt|config\.\w+)$"
    return re.search(pattern, path) is not None
