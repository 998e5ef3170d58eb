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
from univocal.core.errors import UnivocalError, explaining
from univocal.engine.policy import NOT_CHECKED, PASSED
from univocal.output.github import failure

# Each of these inputs is the value of the flag of its name.
_FLAGS = ("checks", "fail-on", "since")
# Each of these has an output, and an input and a flag that end in `-file`.
_FILES = ("sarif", "html")


def run(workspace: Path, scratch: Path) -> int:
    comments, refusal = False, ""
    try:
        comments = _is_on("comment")
        code = _check(workspace, scratch)
    except UnivocalError as error:
        emit(failure(refusal := str(error)))
        code = NOT_CHECKED
    if comments:
        from univocal.cli.pull_request import keep_comment

        use = repr([_input(name) for name in ("working-directory", "checks", "paths")])
        keep_comment(refusal or _arguments(), use, code != PASSED)
    return code


def _check(workspace: Path, scratch: Path) -> int:
    files = {kind: name for kind in _FILES if (name := _input(f"{kind}-file"))}
    for kind, name in files.items():
        if "\n" in name or "\r" in name:
            raise UnivocalError(f"The input {kind}-file must be one line.")
    if not os.path.isdir(root := workspace / _input("working-directory")):
        raise UnivocalError("The input working-directory names no folder. Is it checked out?")
    arguments = _arguments()
    os.chdir(root)
    _trust_checkout(workspace, scratch / "gitconfig")
    asked = _ask_model(scratch) if _input("model-url") else PASSED
    # Written aside first, so that an older file of that name never passes for this run's.
    flags = ["--write-report", *(f"--{kind}-file={scratch / kind}" for kind in files)]
    code = max(asked, main([*arguments, *flags]))
    for kind, name in files.items():
        if (scratch / kind).exists():
            _place(scratch / kind, workspace, name)
    return code


def _ask_model(scratch: Path) -> int:
    """The opinions go into the checkout's own file, where the checks then find them."""
    is_keyless = not os.environ.get(KEY) and os.environ.get("SECRET_SOURCE", "Actions") != "Actions"
    if is_keyless or not _input("since"):
        cause = "this run gets no key, as in a fork" if is_keyless else "the input since is empty"
        emit(failure(f"NOT CHECKED by the model: {cause}", "warning"))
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
    return ["check", *paths, "--format=github", "--root=.", *flags]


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


def _place(fresh: Path, workspace: Path, name: str) -> None:
    """A symlink in the workspace may have come with the branch, so none is followed."""
    target, said = workspace / name, f"The input {fresh.name}-file"
    with explaining(OSError, f"{said} names no file that can be written"):
        for folder in target.parents:
            if folder.is_symlink() and folder.parent.resolve().is_relative_to(workspace):
                raise UnivocalError(f"{said} leads through a symlink: {folder.name}")
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        shutil.copyfile(fresh, target)
    write_file(os.environ["GITHUB_OUTPUT"], f"{fresh.name}={name}\n", "a")


if __name__ == "__main__":
    with TemporaryDirectory(dir=os.environ.get("RUNNER_TEMP")) as temporary:
        sys.exit(run(Path.cwd().resolve(), Path(temporary)))
