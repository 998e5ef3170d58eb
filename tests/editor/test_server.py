"""The language server, driven by a real client."""

import asyncio
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pytest_lsp import ClientServerConfig, LanguageClient

from support.harbour import CONFLICTING, KB

pytestmark = pytest.mark.asyncio
SERVER = ClientServerConfig(server_command=[sys.executable, "-m", "univocal", "lsp"])


class Editor:
    def __init__(self, client, repo):
        self.client, self.repo, self.texts, self.version = client, repo, {}, 0

    async def start(self, encoding="utf-16"):
        general = types.GeneralClientCapabilities(position_encodings=[encoding])
        capabilities = types.ClientCapabilities(general=general)
        await self.client.initialize_session(types.InitializeParams(capabilities))

    def uri(self, path):
        return (self.repo.path / path).as_uri()

    def file(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def type(self, path, text):
        self.version += 1
        if path in self.texts:
            name = types.VersionedTextDocumentIdentifier(self.version, self.uri(path))
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(name, [change]))
        else:
            item = types.TextDocumentItem(self.uri(path), "markdown", self.version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text

    def marks(self, path, rule):
        return [d for d in self.client.diagnostics.get(self.uri(path), ()) if d.code == rule]

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not (value := condition()):
                await asyncio.sleep(0.02)
        return value

    async def quick_fix(self, path, rule, title):
        """Returns the new text, once the mark has gone."""
        mark = (await self.until(lambda: self.marks(path, rule)))[0]
        params = types.CodeActionParams(
            self.file(path), mark.range, types.CodeActionContext([mark])
        )
        offered = await self.client.text_document_code_action_async(params)
        (action,) = [action for action in offered if action.title.startswith(title)]
        (edit,) = action.edit.changes[self.uri(path)]
        lines, (start, end) = self.texts[path].split("\n"), (edit.range.start, edit.range.end)
        line = lines[start.line]
        lines[start.line] = line[: start.character] + edit.new_text + line[end.character :]
        self.type(path, "\n".join(lines))
        await self.until(lambda: not self.marks(path, rule))
        return self.texts[path]


@pytest_lsp.fixture(config=SERVER)
async def client(lsp_client: LanguageClient):
    yield
    await lsp_client.shutdown_session()


@pytest.fixture
def editor(repo, client):
    return Editor(client, repo.commit(KB))


async def test_unsaved_text_marks_both_sides_and_undoing_clears_them(editor):
    await editor.start()
    editor.type("kb/quay.md", CONFLICTING)
    await editor.until(lambda: editor.marks("kb/spec.md", "contradiction"))
    (here,) = await editor.until(lambda: editor.marks("kb/quay.md", "contradiction"))
    assert here.severity == types.DiagnosticSeverity.Error
    editor.type("kb/quay.md", KB["kb/quay.md"])
    await editor.until(lambda: not any(editor.marks(path, "contradiction") for path in KB))


async def test_it_notices_the_disk_and_tells_of_bad_settings(editor):
    await editor.start()
    editor.type("kb/spec.md", KB["kb/spec.md"])
    await editor.until(lambda: editor.uri("kb/spec.md") in editor.client.diagnostics)
    editor.repo.write({"kb/quay.md": CONFLICTING})
    await editor.until(lambda: editor.marks("kb/spec.md", "contradiction"))
    editor.repo.write({".univocal.toml": "nonsense = 1\n"})
    (told,) = await editor.until(lambda: editor.client.messages)
    assert "NOT CHECKED" in told.message


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 8), ("utf-16", 5), ("utf-32", 4)])
async def test_columns_in_each_encoding(editor, encoding, column):
    await editor.start(encoding)
    editor.type("kb/quay.md", "# Quay\r\n\r\né 🌊 [a](gone.md) berths\r\n")
    (mark,) = await editor.until(lambda: editor.marks("kb/quay.md", "broken-link"))
    assert (mark.range.start, mark.range.end.character) == (types.Position(2, column), column + 12)


async def test_quick_fixes_for_a_term_and_a_path(editor):
    text = "# Port\n\nThe docks are full.\nSee `src/moor.py`.\n"
    editor.repo.commit({"port.md": text, "src/moor.py": "a = 1\n"}).run("prefer", "berth", "dock")
    editor.repo.stage({"src/moor.py": None, "src/tie.py": "a = 1\n"})
    await editor.start()
    editor.type("port.md", text)
    await editor.quick_fix("port.md", "deprecated-term", "Write")
    mended = await editor.quick_fix("port.md", "stale-reference", "Write")
    assert mended == "# Port\n\nThe berths are full.\nSee `src/tie.py`.\n"


async def test_a_byte_order_mark_that_the_editor_sends_is_counted(editor):
    await editor.start()
    editor.type("kb/quay.md", "\ufeffSee [a](gone.md) now.\r\n")
    (mark,) = await editor.until(lambda: editor.marks("kb/quay.md", "broken-link"))
    assert mark.range.start == types.Position(0, 5)


async def test_ranged_changes_are_applied_in_order(editor):
    await editor.start()
    editor.type("kb/quay.md", "# Quay\r\n\r\n🌊\u2028 [a](spec.md)\r\n")
    changes = [
        types.TextDocumentContentChangePartial(
            types.Range(types.Position(line, start), types.Position(line, end)), text
        )
        for line, start, end, text in ((0, 99, 99, "\r\n"), (3, 8, 12, "gone"))
    ]
    name = types.VersionedTextDocumentIdentifier(2, editor.uri("kb/quay.md"))
    editor.client.text_document_did_change(types.DidChangeTextDocumentParams(name, changes))
    (mark,) = await editor.until(lambda: editor.marks("kb/quay.md", "broken-link"))
    assert (mark.range.start, "kb/gone.md" in mark.message) == (types.Position(3, 4), True)


async def test_marks_follow_the_disk_after_the_last_file_is_closed(editor):
    editor.repo.write({"kb/é #1.md": CONFLICTING})
    await editor.start()
    editor.type("kb/quay.md", "# Quay\n\n[a](gone.md)\n")
    await editor.until(lambda: editor.marks("kb/é #1.md", "contradiction"))
    closed = types.DidCloseTextDocumentParams(editor.file("kb/quay.md"))
    editor.client.text_document_did_close(closed)
    await editor.until(lambda: not editor.marks("kb/quay.md", "broken-link"))
    editor.repo.write({"kb/é #1.md": None})
    await editor.until(lambda: not editor.marks("kb/spec.md", "contradiction"))
