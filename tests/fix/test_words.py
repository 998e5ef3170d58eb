import pytest

from univocal.english.inflection import article, in_one_form

PR = "'pull request' PR"
REPO = "repository repo"


@pytest.mark.parametrize(
    ("decision", "before", "after"),
    [
        (
            REPO,
            "Repo, repos, the repo's, NO REPO",
            "Repository, repositories, the repository's, NO REPOSITORY",
        ),
        (REPO, "A repo-level rule, not a mono-repo.", "A repository-level rule, not a mono-repo."),
        (REPO, "The **repo** and `repo`, RePo.", "The **repository** and `repo`, RePo."),
        (REPO, "> **Note:** the repo moves.", "> **Note:** the repository moves."),
        (REPO, "The repo is no longer used.", "The repository is no longer used."),
        (PR, "PRs wait. Open a PR, no pr.", "Pull requests wait. Open a pull request, no pr."),
        (PR, "# The PR Checklist", "# The Pull Request Checklist"),
        ("PR 'pull request'", "Pull requests wait.", "PRs wait."),
        ("checklist 'check list'", "Check lists are short.", "Checklists are short."),
        ("rescan re-scan", "Re-scanning is slow.", "Rescanning is slow."),
        ("unpin un-pin", "It was un-pinned.", "It was unpinned."),
        ("de-dup dedup", "Two dedups ran.", "Two de-dups ran."),
        ("pre-stop prestop", "It was prestopped.", "It was pre-stopped."),
        ("database db", "DB access needs two DBs.", "Database access needs two databases."),
        ("item task", "A task, a *task*, a (task).", "An item, an *item*, an (item)."),
        ("task item", "An item and an item.", "A task and a task."),
        ("item task", "Take the plan A task.", "Take the plan A item."),
        ("item task", "DO A TASK NOW", "DO AN ITEM NOW"),
        ("SDK kit", "Get a kit.", "Get an SDK."),
        ("email e-mail", "Send two e-mails.", "Send two emails."),
        ("allowlist whitelist", "It was whitelisted.", "It was allowlisted."),
        ("caution warning", "Heed the :warning: warning.", "Heed the :warning: caution."),
        ("child kid", "The kids’ toys.", "The children’s toys."),
        ("kid child", "The children's toys.", "The kids' toys."),
        ("'point of sale' till", "Two tills.", "Two points of sale."),
        ("hostname 'host name'", "Host names, a host named x.", "Hostnames, a host named x."),
        ("'line break' line-break", "See: x Line-breaks.", "See: x Line breaks."),
        ("binding mapping", "Two mappings.", "Two bindings."),
        ("color colour", "Coloured, colouring, colours.", "Colored, coloring, colors."),
        ("signalled signaling", "Signaling, it signaled.", "Signalling, it signalled."),
        ("delete remove", "It removes, removed, is removing.", "It deletes, deleted, is deleting."),
        ("'sign in' 'log in'", "She logs in, and logged in.", "She signs in, and signed in."),
        (
            "berth dock;berthed docked",
            "It docks the ship, docking.",
            "It berths the ship, berthing.",
        ),
        ("GitHub Github", "Github's, github, GITHUB", "GitHub's, github, GITHUB"),
        ("macOS MacOS", "MacOS runs.", "macOS runs."),
        ("HTTP http", "Use http, never https.", "Use HTTP, never https."),
        ("internet Internet", "Internet is on the Internet.", "Internet is on the internet."),
        ("Golang Go", "We go to Go.", "We go to Golang."),
        ("'sub agent' agent", "An agent and a sub agent.", "A sub agent and a sub agent."),
        (
            "'end user' end-user",
            "An end-user, an end-user guide.",
            "An end user, an end-user guide.",
        ),
        ("user client;account 'user record'", "A client record.", "An account."),
        ("subagent 'sub agent'", "- The sub\r\n  agent runs.", "- The subagent\r\n  runs."),
        ("subagent 'sub agent'", "- sub\n  agent runs.", "- subagent\n  runs."),
        ("'work item' 'sub task'", "> [!NOTE]\n> A sub\n> task.", "> [!NOTE]\n> A work\n> item."),
        (
            "item task",
            "---\nname: task\ndescription: A task\n---\n",
            "---\nname: task\ndescription: An item\n---\n",
        ),
    ],
)
def test_what_changes(fixed, decision, before, after):
    assert fixed(decision, before, flags=["--unsafe"])[0] == after


def test_an_unsafe_use_does_not_hold_up_the_others(fixed):
    text = "---\ndescription: The task\n---\nThe task.\n"
    assert fixed("'x: y' task", text)[0] == text.replace("task.", "x: y.")


def test_a_longer_term_that_is_distinct_stays(repo, fixed):
    repo.run("distinct", "ticket", "issue tracker")
    text = "The issue is in the issue tracker."
    assert fixed("ticket issue", text)[0] == "The ticket is in the issue tracker."


@pytest.mark.parametrize(
    ("others", "changes"),
    [
        ({"b.md": "[x](a.md#the-repo)"}, False),
        ({"b.md": "[[a#The repo]]"}, False),
        ({"b.py": "# https://example.com/docs/a/#the-repo"}, False),
        ({"b.md": "[x](c.md#the-repo) [y](#the-repo)", "c.md": ""}, False),
        ({"b.md": "[x](c.md#other)"}, True),
    ],
)
def test_a_heading_changes_unless_it_is_linked(fixed, others, changes):
    assert (fixed(REPO, "# The repo\n", others, ["--unsafe"])[0] == "# The repository\n") == changes


@pytest.mark.parametrize(
    ("heading", "link"),
    [("The repo", "./#the-repo"), ("The repo", ".#the-repo"), ("The repo in m²", "#the-repo-in-m")],
)
def test_a_heading_stays_however_github_reaches_it(repo, heading, link):
    text = f"# {heading}\n\n[x]({link})\n"
    repo.commit({"guide/README.md": text})
    repo.run("prefer", "repository", "repo")
    assert "links to a heading" in repo.run("fix", "guide/README.md").out
    assert repo.read("guide/README.md") == text


def test_case_does_not_move_an_anchor(fixed):
    assert (
        fixed("GitHub Github", "# Github\n[x](#github)", flags=["--unsafe"])[0]
        == "# GitHub\n[x](#github)"
    )


def test_articles():
    with_an = "item hour SDK S3 npm API umbrella 8-bit 11th x-ray HTTP uninstaller"
    with_a = "task user URL REST unit one-off European 1st UUID FIFO RAM house"
    assert [word for word in with_an.split() if article(word) != "an"] == []
    assert [word for word in with_a.split() if article(word) != "a"] == []


@pytest.mark.parametrize("terms", [["keyring", "key ring"], ["timeseries", "time series"]])
def test_terms_that_differ_only_in_joints_keep_their_endings(terms):
    assert in_one_form(terms) == terms
