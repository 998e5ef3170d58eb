"""The `context` of OpenSpec's config, which is Markdown inside YAML."""

import re

from univocal.core.errors import UnreadableError
from univocal.repo.data import load_yaml

CONFIGS = ("openspec/config.yaml", "openspec/config.yml")


def is_openspec_config(path: str) -> bool:
    return path.endswith(CONFIGS) and path.split("/")[-2] == "openspec"


def context_as_markdown(content: bytes) -> bytes:
    """The context alone, with each word at the offset that it has in the config."""
    import yaml

    try:
        text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
        load_yaml(text)
        root = yaml.compose(text, yaml.BaseLoader)
    except (ValueError, yaml.YAMLError) as error:
        raise UnreadableError(str(error)) from error
    pairs = root.value if isinstance(root, yaml.MappingNode) else ()
    node = next((value for key, value in pairs if key.value == "context"), None)
    if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
        return b""
    start, end = node.start_mark.index, node.end_mark.index
    if node.style in ("|", ">"):
        start = text.index("\n", start) + 1
        indent = re.search(r"(?m)^ *(?=\S)", text[start:end])
        start += indent.end() if indent else 0
        margin = f" {{1,{len(indent[0]) if indent else 1}}}"
    else:
        start, end, margin = start + bool(node.style), end - bool(node.style), " +"
    # The margin moves to the end of the line before, where Markdown takes it for nothing.
    context = re.sub(rf"\n({margin})", "\\1\n", text[start:end])
    if node.style == '"':
        context = context.replace("\\n", " \n")
    line_ends = b"\n" * max(text.count("\n", 0, start), 1)
    mark = content[:3] if content.startswith("\ufeff".encode()) else b""
    return mark + line_ends.rjust(len(text[:start].encode())) + context.encode()
