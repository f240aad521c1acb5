"""The set-up that the manual gives for Neovim, in real Neovim."""

import json
import re
import subprocess

from support.sources import BANK, DEPOSIT_IN_MAIN, REPOSITORY
from support.vscode import PROGRAM, find_tool

SESSION = """
local function await(condition) assert(vim.wait(60000, condition, 20)) end
local seen = {}
vim.lsp.handlers["window/showMessage"] = function(_, params) seen.message = params.message end
vim.cmd.edit("Bank.swift")
await(function() return #vim.lsp.codelens.get({ bufnr = 0 }) == 4 end)

vim.api.nvim_win_set_cursor(0, { 22, 23 })
vim.cmd.normal("grx")
await(function() return seen.message ~= nil end)

vim.cmd.normal("K")
await(function() return vim.b.lsp_floating_preview ~= nil end)
local hover = vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(hover, 0, -1, true), "\\n")

vim.cmd("22s/Int32/inout Int32/")
await(function() return #vim.diagnostic.get(0) > 0 end)
seen.code = vim.diagnostic.get(0)[1].code
vim.fn.writefile({ vim.json.encode(seen) }, "seen.json")
"""


def test_a_diagnostic_a_hover_and_the_lens(write, tmp_path):
    page = (REPOSITORY / "docs/other-editors.md").read_text(encoding="utf-8")
    [set_up] = re.findall(r"```lua\n(.*?)```", page, re.DOTALL)
    write("Bank.swift", BANK)
    files = ["-u", write("init.lua", set_up), "-l", write("session.lua", SESSION)]
    environment = {"HOME": tmp_path, "PATH": PROGRAM.parent}
    subprocess.run([find_tool("NEOVIM", "nvim"), *files], cwd=tmp_path, env=environment, check=True)
    seen = json.loads((tmp_path / "seen.json").read_text(encoding="utf-8"))
    assert seen["message"] == 'Returned {"balance":11,"note":"note"}\n | deposited 1 for note'
    assert DEPOSIT_IN_MAIN in seen["hover"]
    assert seen["code"] == "inout-parameter"
