"""The comparison of two revisions, with a stand-in for univocal that needs no install."""

import json
import zipfile

import pytest

from benchmarks.compare.__main__ import main
from benchmarks.compare.changes import finding_changes, run_changes
from benchmarks.harness import BenchmarkError
from support.repo import Repo


def finding(line=1, **fields):
    place = {"path": "a.md", "line": line, "column": 1}
    usual = {"rule": "style", "severity": "info", "message": "m", "fingerprint": "f"}
    return usual | {"locations": [place]} | fields


def result(*findings, **fields):
    return {"exit_code": 0, "checks": {}, "notices": [], "findings": findings} | fields


@pytest.mark.parametrize(
    ("old", "new", "kinds"),
    [
        ([finding(1), finding(2)], [finding(2), finding(1)], []),
        ([finding(1), finding(2)], [finding(2)], ["went"]),
        ([finding()], [finding(), finding()], ["appeared"]),
        ([finding()], [finding(rule="other")], ["appeared", "went"]),
        ([finding()], [finding(severity="critical")], ["severity"]),
        ([finding()], [finding(fingerprint="g")], ["fingerprint"]),
        ([finding()], [finding(fingerprint="g", message="n")], ["fingerprint", "details"]),
        ([finding(1)], [finding(2)], ["details"]),
    ],
)
def test_findings_are_paired(old, new, kinds):
    assert [change.kind for change in finding_changes(result(*old), result(*new))] == kinds


def test_exit_code_status_and_notices_are_compared():
    old = result(checks={"audit": {"status": "ran", "message": None}})
    new = result(
        exit_code=2,
        checks={"audit": {"status": "error", "message": "broke"}},
        notices=[{"path": "a.md", "line": 2, "message": "odd"}],
    )
    assert list(run_changes(old, new)) == [
        "exit code: 0 -> 2",
        "status of audit: ran -> error: broke",
        "notice appeared: a.md:2 odd",
    ]
    assert "notice went: a.md:2 odd" in run_changes(new, old)


class Bench:
    def __init__(self, path):
        self.path, self.log = path, path / "log"
        self.checkout = Repo(path / "checkout").commit(self.program(repr(result(finding()))))
        self.docs = Repo(path / "all" / "docs").commit({"a.md": "text"})

    def program(self, output, *dependencies):
        return {
            "pyproject.toml": f"[project]\ndependencies = {json.dumps(dependencies)}\n"
            'scripts.univocal = "univocal:main"\n',
            "src/univocal.py": "import json, os, sys\ndef main():\n"
            f"    with open({str(self.log)!r}, 'a') as log:\n"
            "        print(*sys.argv[1:], os.environ['UNIVOCAL_GITHUB_API_URL'], file=log)\n"
            f"    print(json.dumps({output}))\n",
        }

    def compare(self, *flags, old="HEAD"):
        self.log.write_text("")
        return main([old, ".", str(self.path / "all"), *flags], self.checkout.path)

    def runs(self):
        return self.log.read_text().splitlines()


@pytest.fixture
def bench(tmp_path):
    return Bench(tmp_path)


def test_changes_are_listed_and_totalled_and_nothing_is_written(bench, capsys):
    def files():
        return {path: path.stat().st_mtime_ns for path in bench.docs.path.rglob("*")}

    before = files()
    assert bench.compare()
    bench.checkout.write(bench.program(repr(result(finding(severity="warning")))))
    assert not bench.compare()
    out = capsys.readouterr().out
    assert "== docs\nseverity: a.md:1:1 warning[style] m (info -> warning)\n" in out
    assert out.splitlines()[-2].split() == ["style", "1", "1", "0", "0", "1", "0", "0"]
    assert files() == before


def test_only_what_changed_runs_again(bench):
    bench.compare()
    bench.checkout.write(bench.program(repr(result())))
    bench.compare()
    assert bench.runs() == ["check --all --format json --today 2026-01-01 http://127.0.0.1:0"]
    bench.compare("--checks", "audit")
    assert ["--checks audit" in run for run in bench.runs()] == [True, True]
    for change in (bench.docs.write, bench.docs.commit):
        change({"a.md": "other text"})
        bench.compare()
        assert len(bench.runs()) == 2


def test_a_plain_folder_can_be_picked_and_is_never_remembered(bench):
    Repo(bench.path / "all" / "plain", git=False)
    for _ in range(2):
        assert bench.compare("--only", "pl*")
        assert len(bench.runs()) == 2


def test_each_revision_has_its_own_dependencies(bench, monkeypatch):
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    wheel = bench.path / "extra-1-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("extra.py", "")
        archive.writestr("extra-1.dist-info/RECORD", "")
        archive.writestr("extra-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        archive.writestr(
            "extra-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: extra\nVersion: 1\n"
        )
    output = f"__import__('extra') and {result()!r}"
    bench.checkout.commit(bench.program(output, f"extra @ {wheel.as_uri()}"))
    assert bench.compare()
    bench.checkout.write(bench.program(output))
    with pytest.raises(BenchmarkError, match="could not compare docs"):
        bench.compare()


def test_an_unknown_revision_or_no_repository_is_an_error(bench):
    with pytest.raises(BenchmarkError, match="git archive failed"):
        bench.compare(old="nowhere")
    with pytest.raises(BenchmarkError, match="no subfolder"):
        bench.compare("--only", "nothing")
