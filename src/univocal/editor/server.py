"""The language server: it passes the editor's messages to sessions, and publishes their marks."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from univocal import __version__
from univocal.core.catalogue import CheckName
from univocal.core.errors import describe
from univocal.editor.quick_fixes import quick_fixes
from univocal.editor.session import Session
from univocal.repo.cache import Cache
from univocal.repo.git import Git

# How long after the last keystroke each runs. The audit is quick, and drift reads every file.
_DELAYS: dict[tuple[CheckName, ...], float] = {("audit",): 0.03, ("drift", "vocab"): 0.4}
# In a huge repository, looking at the disk takes at most this share of the time.
_SHARE_FOR_LOOKING = 0.05


class Server(LanguageServer):
    def __init__(self, root_of: Callable[[str], tuple[Path, Git | None]], cache: Cache) -> None:
        # Whole texts, so that no edit can be applied at a wrong column.
        super().__init__("univocal", __version__, types.TextDocumentSyncKind.Full)
        self._root_of, self._cache = root_of, cache
        self.is_shut_down = False
        self._sessions: dict[Path, Session] = {}
        self._files: dict[str, tuple[Session, str]] = {}
        self._timers: dict[tuple[Session, tuple[CheckName, ...]], asyncio.TimerHandle] = {}
        self._published: dict[Session, dict[str, list[types.Diagnostic]]] = {}
        self._troubles: dict[Session | None, list[str]] = {}
        self._on(types.TEXT_DOCUMENT_DID_OPEN, self._opened)
        self._on(types.TEXT_DOCUMENT_DID_CHANGE, self._changed)
        self._on(types.TEXT_DOCUMENT_DID_CLOSE, self._closed)
        kinds = types.CodeActionOptions([types.CodeActionKind.QuickFix])
        self._on(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes, kinds)
        self.feature(types.SHUTDOWN)(lambda _: setattr(self, "is_shut_down", True))

    def _on(self, name: str, answer: Callable[[Session, str, Any], Any], kinds: Any = None) -> None:
        """A message about a text that is in no project gets no answer."""

        @self.feature(name, kinds)
        def handle(params: Any) -> Any:
            if file := self._file(params.text_document.uri):
                with self._telling_of_errors(file[0]):
                    return answer(*file, params)
            return None

    def _opened(self, session: Session, path: str, params: Any) -> None:
        session.open(path, params.text_document.uri, params.text_document.text)
        self._check_soon(session, answering=params.text_document.uri)

    def _changed(self, session: Session, path: str, params: Any) -> None:
        for change in params.content_changes:
            session.edit(path, change.text, getattr(change, "range", None))
        self._check_soon(session, answering=params.text_document.uri)

    def _closed(self, session: Session, path: str, params: Any) -> None:
        session.close(path)
        self._check_soon(session)

    def _file(self, uri: str) -> tuple[Session, str] | None:
        if uri not in self._files and uri.startswith("file:") and (name := to_fs_path(uri)):
            with self._telling_of_errors(None):
                (root, git), real = self._root_of(name), Path(name).resolve()
                if real.is_relative_to(root):
                    if root not in self._sessions:
                        unit = self.workspace.position_encoding or "utf-16"
                        encoding = types.PositionEncodingKind(unit)
                        self._sessions[root] = Session(root, git, self._cache, encoding)
                        self._look_at_disk(self._sessions[root])
                    self._files[uri] = self._sessions[root], real.relative_to(root).as_posix()
        return self._files.get(uri)

    def _look_at_disk(self, session: Session) -> None:
        """Not every editor can watch files for a server."""
        started = time.monotonic()
        with self._telling_of_errors(session):
            # An editor goes on listing the marks of files that it has closed.
            if (session.uris or self._published.get(session)) and session.has_disk_changed():
                self._check_soon(session)
        pause = max(1, (time.monotonic() - started) / _SHARE_FOR_LOOKING)
        asyncio.get_running_loop().call_later(pause, self._look_at_disk, session)

    def _check_soon(self, session: Session, *, answering: str = "") -> None:
        """The file at the URI `answering` gets its diagnostics even if they are the same."""
        for names, delay in _DELAYS.items():
            if timer := self._timers.get((session, names)):
                timer.cancel()
            later = asyncio.get_running_loop().call_later
            self._timers[session, names] = later(delay, self._check, session, names, answering)
            answering = ""

    def _check(self, session: Session, names: tuple[CheckName, ...], answering: str) -> None:
        found: dict[str, list[types.Diagnostic]] = {answering: []} if answering else {}
        with self._telling_of_errors(session):
            outcome = session.check(*names)
            for uri, diagnostic in session.places.diagnostics(outcome):
                found.setdefault(uri, []).append(diagnostic)
            self._tell(session, [f"{name}: {cause}" for name, cause in outcome.errors.items()])
        before, self._published[session] = self._published.get(session, {}), found
        for uri in sorted(before.keys() | found.keys(), key=lambda uri: (uri == answering, uri)):
            if (own := found.get(uri, [])) != before.get(uri, []) or uri == answering:
                self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, own))

    @contextmanager
    def _telling_of_errors(self, session: Session | None) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._tell(session, [describe(error)])

    def _tell(self, session: Session | None, causes: list[str]) -> None:
        """Once, and not at every keystroke."""
        for cause in causes:
            if cause not in self._troubles.get(session, ()):
                message = f"univocal: NOT CHECKED: {cause}"
                self.window_show_message(types.ShowMessageParams(types.MessageType.Error, message))
        self._troubles[session] = causes
