import shlex

import pytest


@pytest.fixture
def fixed(repo):
    """The text after these `prefer` arguments and `fix`, and what `fix` said."""

    def run(decisions, text, others=None, flags=()):
        repo.write({"a.md": text, **(others or {})})
        for decision in decisions.split(";"):
            assert repo.run("prefer", *shlex.split(decision)).code == 0
        first = repo.run("fix", *flags)
        assert first.code == 0, first.err
        assert "Nothing changed" in repo.run("fix", *flags).out
        content = (repo.path / "a.md").read_bytes()
        return content if isinstance(text, bytes) else content.decode(), first.out

    return run
