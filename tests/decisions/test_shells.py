import os
import re
import subprocess

import pytest

from univocal.decisions.commands import command

PORTABLE = ["end user", "user's guide", "R&D", "C#", "@team", "a,b", "a|b", "(x)", "-x.y", "é"]
SINGLE_QUOTED = ["$HOME", "top $1 tier", "`id`", "100% done", "Go!"]


def as_cmd_splits(line):
    assert not re.search("[&|<>^]", re.sub('"[^"]*"', "", line))
    return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|[^\s"])+', line)]


@pytest.mark.skipif(os.name != "posix", reason="needs sh")
@pytest.mark.parametrize("term", PORTABLE + SINGLE_QUOTED)
def test_sh_reads_the_terms_back(term):
    line = command("prefer", "new", term, root="C:\\my docs")
    script = f'univocal() {{ printf "%s\\n" "$@"; }}; {line}'
    words = subprocess.check_output(["sh", "-c", script], encoding="utf-8").splitlines()
    assert (words[1], words[-1]) == ("--root=C:\\my docs", term)


@pytest.mark.parametrize("term", PORTABLE)
def test_double_quotes_serve_cmd_and_powershell(repo, term):
    line = command("prefer", "new", term)
    assert line.endswith(f' "{term}"' if term != "é" else " é")
    assert f'replaces "{term}"' in repo.run(*as_cmd_splits(line)[1:]).out


@pytest.mark.parametrize(
    "line",
    [
        *(command("prefer", term, "old") for term in SINGLE_QUOTED),
        "univocal prefer 'end user' enduser",
        "univocal distinct 'end user'",
        "univocal prefer \u201cend user\u201d enduser",
        "univocal prefer caf\ufffd cafe",
    ],
)
def test_a_mangled_command_records_nothing(repo, line):
    run = repo.run(*as_cmd_splits(line)[1:])
    assert (run.code, "not changed" in run.err) == (2, True)
    assert not (repo.path / ".univocal").exists()


@pytest.mark.parametrize("terms", [["them", "'em"], ["users'", "'tis"], ["rock 'n' roll", "rnr"]])
def test_an_apostrophe_is_no_quote(repo, terms):
    assert repo.run("prefer", *terms).code == 0


@pytest.mark.parametrize("term", ["$a & b", "%PATH%", "it's $1"])
def test_no_command_is_printed_that_a_shell_could_obey(term):
    assert "univocal" not in command("prefer", "new", term)
