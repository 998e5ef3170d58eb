"""Small knowledge bases for tests."""

GLOSSARY = "**Berth**: A place where one ship moors.\n"


def kb_files(files=None, **bodies):
    """A KB with an index and a glossary. Each keyword is the body of the file of that name."""
    bodies = {"glossary": GLOSSARY} | bodies
    texts = {f"kb/{name}.md": f"# {name.title()}\n\n{body}\n" for name, body in bodies.items()}
    texts |= files or {}
    listed = [name.removeprefix("kb/") for name in texts if name.startswith("kb/")]
    return {"kb/index.md": "# Index\n\n" + "".join(f"- [{n}](<{n}>)\n" for n in listed)} | texts


CONFLICT = kb_files(
    spec="A mooring permit expires after 2 days.",
    architecture="Mooring permits expire after 36 hours.",
)
