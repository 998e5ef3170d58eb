"""Which passages go into which request."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from univocal.ask.request import Request, make_request, tokens_of
from univocal.core.errors import UnivocalError
from univocal.core.wording import listed
from univocal.project.project import Project
from univocal.reading.passages import Passage, code_passages, new_lines, page_passages, shown
from univocal.reading.saved import Saved
from univocal.reading.search import Search, in_turns

# Of the budget. The rest is for what the passages in question may conflict with.
_GLOSSARY_SHARE, _FOCUS_SHARE, _FOCUS_SHARE_BESIDE_CODE = 0.15, 0.7, 0.4
_NEIGHBOURS = 40


def _cost(passages: Iterable[Passage]) -> int:
    """With the tag that may go around each."""
    return sum(tokens_of(f"{own.text}{own.path}") + 11 for own in passages)


class Plan:
    """The passages to ask about, in batches that each fit into one request."""

    def __init__(
        self, project: Project, paths: list[str], room: int, *, with_code: bool, saved: Saved | None
    ) -> None:
        self._project, self._room = project, room
        pages = page_passages(project, paths)
        scope = [own for own in pages if project.is_wanted([own.path])]
        if not scope:
            where = f" in {listed(sorted(named), 6)}" if (named := project.options.named) else ""
            why = "records, such as changelogs, are never sent"
            raise UnivocalError(f"there is no current Markdown to ask about{where}; {why}")
        # A folder bounds the question. A file is compared with the rest of the project.
        self._pages = scope if project.options.bounds else pages
        self._code = code_passages(project) if with_code else []
        self._glossary = [own for own in pages if "glossary" in project.roles(own.path)]
        code = (own for own in self._code if project.is_wanted([own.path]))
        self._changed = new_lines(project, [*scope, *code]) if project.options.since else {}
        focus = list(self._changed) if project.options.since else scope
        focus = [own for own in focus if not (saved and saved.has_read(own, with_code=with_code))]
        self._is_whole = focus == scope and not (with_code or self._changed)
        self._is_whole &= _cost({*focus, *self._glossary}) <= room
        share = _FOCUS_SHARE_BESIDE_CODE if with_code else _FOCUS_SHARE
        self.batches = [focus] if self._is_whole else list(self._batched(focus, room * share))

    def _batched(self, focus: list[Passage], size: float) -> Iterator[list[Passage]]:
        batch: list[Passage] = []
        used = 0
        for passage in focus:
            if (cost := _cost([shown(self._project, passage)])) > self._room:
                where = f"{passage.path}:{passage.line}"
                raise UnivocalError(f"{where} does not fit into one request; raise --budget")
            if batch and used + cost > size:
                yield batch
                batch, used = [], 0
            batch.append(passage)
            used += cost
        yield from filter(None, [batch])

    def request(self, number: int) -> Request:
        batch = self.batches[number]
        chosen = {passage: shown(self._project, passage) for passage in batch}

        def take(wanted: Iterable[Passage], share: float = 1) -> None:
            room = min(self._room * share, self._room - _cost(chosen.values()))
            for passage in (own for own in wanted if own not in chosen):
                if (cost := _cost([text := shown(self._project, passage)])) <= room:
                    chosen[passage] = text
                    room -= cost

        take(self._glossary, 1 if self._is_whole else _GLOSSARY_SHARE)
        if len(chosen) < len({*self._pages, *self._glossary, *self._code}):
            asked = set(batch)
            take(in_turns(self._neighbours(passage, asked) for passage in batch))
        is_all = self._is_whole and len(chosen) == len({*batch, *self._glossary})
        mark = "" if is_all else "changed" if self._changed else "main"
        marks = {passage[:2]: mark for passage in batch if mark}
        return make_request(sorted(chosen.values()), marks, has_code=bool(self._code))

    def _neighbours(self, passage: Passage, batch: set[Passage]) -> list[Passage]:
        """Docs and code are ranked apart. Most other sides stand in code, so it gets two turns."""
        lines = self._changed.get(passage)
        query = ("\n".join(lines), passage.text) if lines else (passage.text, "")
        found = (search.nearest(*query) for search in self._searches)
        pages, code = ((own for own in nearest if own not in batch) for nearest in found)
        turns = (code, code, pages) if self._project.is_markdown(passage.path) else (pages,)
        return list(islice(in_turns(turns), _NEIGHBOURS))

    @cached_property
    def _searches(self) -> tuple[Search, Search]:
        return Search(self._pages), Search(self._code)
