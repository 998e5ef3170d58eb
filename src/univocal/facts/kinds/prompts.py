"""The agents, skills and slash commands that a page calls by a name which they lost."""

import re
from collections.abc import Iterator

from univocal.facts.mentions import part
from univocal.facts.model import Gone, Leftover
from univocal.facts.pages import Pages
from univocal.facts.removals import PROMPT, Removals, slash_name

# After another word, as in `GET /health`, a slash starts an address.
_CALL = re.compile(r"(?m)^[ >]*[/@]([a-z][\w:.-]*\w)(?!\S)|\A([a-z]\w*[:-][\w:-]+)\Z")


def stale(pages: Pages, changes: list[Removals]) -> Iterator[Leftover]:
    project = pages.project
    change_of = {name: change for change in reversed(changes) for name in change.prompts}
    calls = [
        part(code, "span", found[1] or found[2], found.start(found.lastindex or 0))
        for page in pages.holding(change_of)
        for code in page.code(_CALL.search)
        for found in _CALL.finditer(code.text)
        if (found[1] or found[2]) in change_of
    ]
    prompts = project.documents(list(filter(PROMPT.search, project.markdown)) if calls else [])
    kept = {page.metadata["name"].value for page in prompts if "name" in page.metadata}
    # A tool may call one by its file or its folder.
    for path in filter(PROMPT.search, project.tree.paths if calls else ()):
        kept.update((slash_name(path), *path.removesuffix(".md").split("/")[-2:]))
    for call in (call for call in calls if call.text not in kept):
        change = change_of[call.text]
        home, now = change.prompts[call.text]
        before = project.document_at(change.base, home)
        declared = before.metadata.get("name") if before else None
        was_its_name = call.text in (slash_name(home), declared and declared.value)
        if was_its_name and not pages.is_meant(call, change):
            successor = now if now in kept else None
            cause = change.moves.get(home) or home
            yield Leftover(Gone("name", call.text, successor, change.commit, cause), call)
