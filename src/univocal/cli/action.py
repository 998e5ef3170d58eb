"""The GitHub Action's last step: `univocal check` with the inputs that action.yml passes on."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from univocal.ask.model import KEY
from univocal.cli.console import emit
from univocal.cli.delivery import write_file
from univocal.cli.main import main
from univocal.core.errors import UnivocalError
from univocal.engine.policy import NOT_CHECKED, PASSED
from univocal.output.github import failure

# Each of these inputs is the value of the flag of its name.
_FLAGS = ("checks", "fail-on", "since")


def run(workspace: Path, scratch: Path) -> int:
    # Written aside first, so that an older file of that name never passes for this run's.
    sarif, fresh = _input("sarif-file"), scratch / "fresh.sarif"
    if "\n" in sarif or "\r" in sarif:
        raise UnivocalError("The input sarif-file must be one line.")
    if not os.path.isdir(root := workspace / _input("working-directory")):
        raise UnivocalError("The input working-directory names no folder. Is it checked out?")
    os.chdir(root)
    _trust_checkout(workspace, scratch / "gitconfig")
    asked = _ask_model(scratch) if _input("model-url") else PASSED
    code = max(asked, main([*_arguments(), *([f"--sarif-file={fresh}"] if sarif else [])]))
    if fresh.exists():
        _place_sarif(fresh, workspace, sarif)
    return code


def _ask_model(scratch: Path) -> int:
    """The opinions go into the checkout's own file, where the checks then find them."""
    is_keyless = not os.environ.get(KEY) and os.environ.get("SECRET_SOURCE", "Actions") != "Actions"
    if is_keyless or not _input("since"):
        cause = "this run gets no key, as in a fork" if is_keyless else "the input since is empty"
        emit(f"::warning title=univocal::NOT CHECKED by the model: {cause}\n")
        write_file(os.environ["GITHUB_STEP_SUMMARY"], f"NOT CHECKED by the model: {cause}\n\n", "a")
        return PASSED
    flags = [f"--url={_input('model-url')}", f"--model={_input('model')}"]
    flags += [f"--since={_input('since')}", *["--source"] * _is_on("model-source")]
    code = main(["ask", "--save", "--root=.", f"--output={scratch / 'opinions'}", *flags])
    if code != PASSED:
        emit(failure("The model did not read the change. The log has the cause."))
    return code


def _input(name: str) -> str:
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "")


def _is_on(name: str) -> bool:
    if _input(name).lower() not in ("true", "false", ""):
        raise UnivocalError(f"The input {name} must be true or false.")
    return _input(name).lower() == "true"


def _arguments() -> list[str]:
    flags = [f"--{name}={_input(name)}" for name in _FLAGS if _input(name)]
    flags += ["--strict"] if _is_on("strict") else []
    lines = filter(None, map(str.strip, _input("paths").split("\n")))
    paths = (f"./{line}" if line.startswith("-") else line for line in lines)
    return ["check", *paths, "--format=github", "--write-report", "--root=.", *flags]


def _trust_checkout(workspace: Path, config: Path) -> None:
    """In a container it has another owner, and actions/checkout trusts it only while it runs."""
    if sys.platform != "linux" or not shutil.which("git"):
        return
    shared = os.environ.get("XDG_CONFIG_HOME") or "~/.config"
    own = os.environ.get("GIT_CONFIG_GLOBAL")
    included = [own] if own else [f"{shared}/git/config", "~/.gitconfig"]
    folders = (f for f in (Path.cwd(), *Path.cwd().parents) if f.is_relative_to(workspace))
    entries = [("include.path", file) for file in included]
    for entry in entries + [("safe.directory", str(folder)) for folder in folders]:
        subprocess.run(["git", "-C", "/", "config", "--file", config, "--add", *entry], check=True)
    os.environ["GIT_CONFIG_GLOBAL"] = str(config)


def _place_sarif(fresh: Path, workspace: Path, name: str) -> None:
    """A symlink in the workspace may have come with the branch, so none is followed."""
    target = workspace / name
    try:
        for folder in target.parents:
            if folder.is_symlink() and folder.parent.resolve().is_relative_to(workspace):
                raise UnivocalError(f"The input sarif-file leads through a symlink: {folder.name}")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        shutil.copyfile(fresh, target)
    except OSError as error:
        cause = f"The input sarif-file names no file that can be written: {error.strerror}"
        raise UnivocalError(cause) from error
    with open(os.environ["GITHUB_OUTPUT"], "a", encoding="utf-8") as outputs:
        outputs.write(f"sarif={name}\n")


if __name__ == "__main__":
    try:
        with TemporaryDirectory(dir=os.environ.get("RUNNER_TEMP")) as temporary:
            sys.exit(run(Path.cwd().resolve(), Path(temporary)))
    except UnivocalError as refusal:
        emit(failure(str(refusal)))
        sys.exit(NOT_CHECKED)
