"""The accuracy jobs, with the real command, on small keys and clones made here."""

import pytest

from benchmarks.accuracy import labels
from benchmarks.accuracy.__main__ import main
from benchmarks.harness import exit_with
from support.repo import Repo, Run

CONTRADICTORY_KB = {
    "kb/index.md": "# Index\n\n- [Glossary](glossary.md)\n- [Spec](spec.md)\n",
    "kb/glossary.md": "# Glossary\n\n## Widget\n\nA part.\n",
    "kb/spec.md": "# Spec\n\nThe timeout is 30 seconds.\n\nThe timeout is 60 seconds.\n",
}
TASKS = ["stores", "signs", "checks", "prints", "weighs", "tracks", "labels", "returns"]


def pages(*terms):
    """One page for each term."""
    return {
        f"docs/{task}.md": f"# Guide\n\nThe courier {task} each {term} at the depot.\n"
        for task, term in zip(TASKS, terms, strict=False)
    }


def corpus(repo, **fields):
    commit = repo.git("rev-parse", "HEAD").strip()
    return {"repo": "acme/docs", "commit": commit, "subdir": "", "exclude": [], **fields}


@pytest.fixture
def clone(tmp_path):
    return Repo(tmp_path / "clones" / "acme" / "docs")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Run a job with the given keys in place of ours, and with our targets."""
    targets = labels.load("targets")

    def run(job, **keys):
        monkeypatch.setattr(labels, "load", lambda name: {"targets": targets, **keys}.get(name, {}))
        with pytest.raises(SystemExit) as exit:
            exit_with(lambda: main([job, "--clones", str(tmp_path / "clones")]))
        return Run(exit.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    """What git gets when it asks for github.com/acme/docs."""
    monkeypatch.setenv("GIT_CONFIG_COUNT", "1")
    monkeypatch.setenv("GIT_CONFIG_KEY_0", f"url.{tmp_path.as_uri()}/hub/.insteadOf")
    monkeypatch.setenv("GIT_CONFIG_VALUE_0", "https://github.com/")
    return Repo(tmp_path / "hub" / "acme" / "docs.git")


def planted(*, vague, exact):
    case = {"rule": "vague-requirement"}
    return {
        "case": [
            {**case, "id": "vague", "spec": "Search should be fast.", "expect": vague},
            {**case, "id": "exact", "spec": "Search must end within 2 seconds.", "expect": exact},
        ]
    }


def test_planted_passes(run):
    figures = "defects_caught 1, lookalikes_right 1, false_blocks 0, misplaced 0\n"
    assert run("planted", planted=planted(vague="critical", exact="silent")) == (0, figures, "")


def test_planted_fails(run):
    done = run("planted", planted=planted(vague="pass", exact="reported"))
    assert done.code == 1
    assert done.out.splitlines() == [
        "vague: vague-requirement should be pass, is critical",
        "vague: blocked by ['vague-requirement']",
        "exact: vague-requirement should be reported, is silent",
        "defects_caught 0 (target 1), lookalikes_right 0 (target 1), false_blocks 1 (target 0), "
        "misplaced 0",
    ]


@pytest.mark.parametrize(
    ("line", "code", "figures"),
    [
        (7, 0, "known_defects_found 1, blocks_not_in_key 0,"),
        (8, 1, "known_defects_found 0 (target 0.75), blocks_not_in_key 1 (target 0),"),
    ],
)
def test_kbs_wants_a_finding_within_two_lines(run, clone, line, code, figures):
    place = {"rules": ["contradiction"], "path": "kb/spec.md", "line": line}
    clone.commit(CONTRADICTORY_KB)
    kb = corpus(clone, today="2026-01-01", files=3, expect=[place], may_block=[])
    done = run("kbs", kbs={"corpus": [kb]})
    assert done.code == code
    assert figures in done.out


@pytest.mark.parametrize(
    ("fields", "figure"),
    [
        ({}, "form_recall 1,"),
        ({"subdir": "doc"}, "form_recall 0 (target 0.8),"),
        ({"exclude": ["docs/*"]}, "form_recall 0 (target 0.8),"),
    ],
)
def test_drift_reads_the_chosen_markdown_of_the_commit(run, clone, fields, figure):
    clone.commit(pages(*["mailbox"] * 5, *["mail box"] * 3) | {"doc/other.md": "# Other\n"})
    pair = {"terms": ["mail box", "mailbox"], "kind": "compound"}
    docs = corpus(clone, pairs=[pair], traps=[], **fields)
    clone.commit(pages(*["mailbox"] * 8))
    assert figure in run("drift", drift={"corpus": [docs]}).out


@pytest.mark.parametrize(
    ("terms", "code", "figure"),
    [
        (["bundle", "parcel"], 0, "renames_found 1,"),
        (["parcel", "bundle"], 1, "renames_found 0 (target 0.75),"),
    ],
)
def test_renames_wants_the_new_term_suggested(run, clone, terms, code, figure):
    clone.commit(pages(*["bundle"] * 8)).commit(pages(*["parcel"] * 6))
    done = run("renames", renames={"corpus": [corpus(clone, pairs=[{"terms": terms}])]})
    assert done.code == code
    assert figure in done.out


def test_a_missing_clone_is_named_with_the_remedy(run, clone):
    done = run("drift", drift={"corpus": [{"repo": "acme/other", "commit": "1" * 40}]})
    assert (done.code, done.out) == (2, "")
    assert "no clone of acme/other at " in done.err
    assert "python -m benchmarks.accuracy fetch --clones " in done.err


def test_a_missing_commit_is_named(run, clone):
    done = run("kbs", kbs={"corpus": [{"repo": "acme/docs", "commit": "1" * 40}]})
    assert done.code == 2
    assert f"lacks commit {'1' * 40}" in done.err


def test_a_rename_needs_the_parent(run, clone):
    done = run("renames", renames={"corpus": [corpus(clone.commit(pages("parcel")))]})
    assert done.code == 2
    assert "lacks the parent of commit" in done.err


def test_fetch_gets_a_commit_that_is_on_no_branch(run, upstream):
    key = {"corpus": [corpus(upstream.commit(pages("bundle")).commit(pages("parcel")))]}
    upstream.git("update-ref", "refs/pull/1/head", "HEAD")
    upstream.git("update-ref", "refs/heads/main", "HEAD~1")
    commit = key["corpus"][0]["commit"]
    assert run("list", renames=key) == (1, f"{commit} acme/docs missing\n", "")
    assert run("fetch", renames=key) == (0, f"{commit} acme/docs present\n", "")


def test_fetch_deepens_a_shallow_clone(run, upstream, tmp_path):
    key = {"corpus": [corpus(upstream.commit(pages("bundle")).commit(pages("parcel")))]}
    upstream.git("clone", "--depth", "1", upstream.path.as_uri(), tmp_path / "clones/acme/docs")
    assert run("list", renames=key).code == 1
    assert run("fetch", renames=key).code == 0


def test_a_failed_fetch_is_an_error_that_does_not_stop_the_others(run, upstream):
    gone = {"repo": "acme/gone", "commit": "1" * 40}
    done = run("fetch", drift={"corpus": [gone, corpus(upstream.commit(pages("parcel")))]})
    assert done.code == 2
    assert f"could not fetch {'1' * 40}" in done.err
    assert done.out.endswith("acme/docs present\n")


def test_a_plain_folder_is_not_taken_for_the_repository_around_it(run, tmp_path, upstream):
    key = {"corpus": [corpus(Repo(tmp_path).commit({"clones/acme/docs/a.md": "# A\n"}))]}
    assert "no clone of acme/docs" in run("drift", drift=key).err
    assert "is not a clone" in run("fetch", drift=key).err
