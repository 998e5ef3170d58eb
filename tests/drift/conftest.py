import pytest


@pytest.fixture
def drift(repo):
    """The `data` of every candidate in these texts, a file each, or in these files."""

    def run(*texts, files=None):
        repo.write(files or {f"{number}.md": f"{text}\n" for number, text in enumerate(texts)})
        result = repo.json("drift", "--all")
        assert result["checks"]["drift"]["status"] == "ran", result["checks"]
        return [finding["data"] for finding in result["findings"]]

    return run


@pytest.fixture
def found(drift):
    """The same in brief: kind, confidence, and the terms with the suggested one last."""

    def run(*texts, files=None):
        candidates = drift(*texts, files=files)
        assert all(data["terms"][-1] == data["suggested_canonical"] for data in candidates)
        return [(data["kind"], data["confidence"], *data["terms"]) for data in candidates]

    return run
