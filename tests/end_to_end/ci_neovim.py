"""Real Neovim, set up as the manual says."""

import os
import re
import subprocess
import sys
from pathlib import Path

from support.harbour import KB

SCRIPT = """
local function marked()
  local files = {}
  for _, mark in ipairs(vim.diagnostic.get()) do
    if mark.code == "contradiction" then
      local line = mark.bufnr == vim.fn.bufnr() and vim.fn.getline(mark.lnum + 1) or ""
      local name = vim.fs.basename(vim.api.nvim_buf_get_name(mark.bufnr))
      table.insert(files, name .. " " .. line:sub(mark.col + 1, mark.end_col))
    end
  end
  table.sort(files)
  return files
end
vim.cmd("edit kb/quay.md")
assert(vim.wait(60000, function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end))
local keys = vim.keycode("Go<CR>🌊 The mooring timeout MUST be 60 seconds.<Esc>")
vim.api.nvim_feedkeys(keys, "ntx", true)
assert(vim.wait(60000, function() return #marked() == 2 end))
io.write(table.concat(marked(), "|"), "\\n")
vim.cmd("silent undo")
assert(vim.wait(60000, function() return #marked() == 0 end))
io.write("cleared\\n")
"""


def test_a_contradiction_marks_both_files_before_saving(repo, tmp_path, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/agents.md").read_text()
    (setup,) = re.findall(r"(?s)```lua\n(.*?)```", manual)
    (tmp_path / "script.lua").write_text(setup + SCRIPT, encoding="utf-8")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["nvim", "--clean", "--headless", "-n", "-l", tmp_path / "script.lua"],
        cwd=repo.commit(KB).path,
        env=os.environ | {"PATH": path, "XDG_STATE_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.stdout == "quay.md 60 seconds|spec.md \ncleared\n", done.stderr
    assert repo.read("kb/quay.md") == KB["kb/quay.md"]
