"""Installs outside the checkout run the demo's checks. Slow, so only .ci/run names this file."""

import subprocess
import sys
import venv


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_runs_the_demo(requirement, snapshot, folder):
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv/bin"
    run(programs / "python", "-m", "pip", "install", "--quiet", requirement, cwd=folder)
    origin = run(programs / "python", "-c", "import univocal; print(univocal.__file__)", cwd=folder)
    assert origin.startswith(str(folder / "venv"))
    shown = run(
        sys.executable, snapshot.path / "examples/demo.py", programs / "univocal", cwd=folder
    )
    assert "saw advice, a warning and a block" in shown
    example = snapshot.path / "examples/parcel-lockers"
    page = ("check", "--root", example, "--fail-on", "never", "--format", "html")
    assert "<mark>48 hours</mark>" in run(programs / "univocal", *page, cwd=folder)


def test_a_wheel(snapshot, tmp_path):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", snapshot.path, cwd=tmp_path)
    (wheel,) = tmp_path.glob("univocal-*.whl")
    assert_runs_the_demo(wheel, snapshot, tmp_path)


def test_a_git_url(snapshot, tmp_path):
    assert_runs_the_demo(f"git+{snapshot.path.as_uri()}", snapshot, tmp_path)
