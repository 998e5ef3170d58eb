import pytest

READS = 'import os\nhost = os.getenv("DOCK_HOST_NAME")\n'


def dead(repo, page, code=READS):
    repo.commit({"README.md": page, "dock.py": code})
    found = repo.findings("audit", "--all", "--no-report")
    return [f["data"] for f in found if f["data"].get("kind") == "variable"]


@pytest.mark.parametrize(
    "page",
    [
        "```sh\nexport DOCK_HOST_LABEL=a\n```\n",
        "```sh\nDOCK_HOST_LABEL=a python dock.py\n```\n",
        "Set the environment variable `DOCK_HOST_LABEL`.\n",
        "## Environment\n\n| Name | Use |\n|---|---|\n| `DOCK_HOST_LABEL` | The host |\n",
    ],
)
def test_a_variable_that_only_a_comment_names(repo, page):
    assert dead(repo, page, f"{READS}x = 1  # DOCK_HOST_LABEL\n") == [
        {"name": "DOCK_HOST_LABEL", "kind": "variable", "nearest": "DOCK_HOST_NAME"}
    ]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("export DOCK_HOST_NAME=a", ""),
        ("export FERRY_SPEED=1", ""),
        ("export AWS_PROFILE=a", 'os.getenv("AWS_REGION")\n'),
        ("export DOCK_YOUR_NAME=a", ""),
        ("DOCK_DIR=a\ncd $DOCK_DIR", ""),
        ("export DOCK_MAX_BOATS=1", 'PREFIX = "DOCK_"\nmax_boats = 4\n'),
        ("export DOCK_SIZE=1", "class Settings(BaseSettings):\n    dock_size: int\n"),
    ],
)
def test_look_alikes(repo, line, code):
    assert dead(repo, f"```sh\n{line}\n```\n", READS + code) == []


def test_a_comment_in_one_file_hides_no_use_in_the_next(repo):
    repo.commit({"a.py": "# DOCK_HOST_NAME\n", "b.py": 'os.getenv("DOCK_SIZE")\n'})
    assert dead(repo, "```sh\nexport DOCK_HOST_NAME=a\n```\n") == []
