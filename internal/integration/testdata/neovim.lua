-- Edits the file named by the first argument, and prints what it saw as JSON. TestNeovim judges that.
local seen = {}

local function await(what, condition)
  assert(vim.wait(60000, condition, 10), 'timed out waiting for ' .. what)
end

-- published is the version of the buffer that the server last gave diagnostics for.
local published
local show = vim.lsp.handlers['textDocument/publishDiagnostics']
vim.lsp.handlers['textDocument/publishDiagnostics'] = function(err, params, context)
  show(err, params, context)
  published = params.version
end

local function note(step)
  await(step, function()
    return published and published == vim.lsp.util.buf_versions[vim.api.nvim_get_current_buf()]
  end)
  seen[step] = table.concat(vim.tbl_map(function(d)
    local text = vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
    return ('%d %s %s'):format(d.lnum + 1, d.code, text)
  end, vim.diagnostic.get(0)), ', ')
end

local function changed_by(act)
  local before = vim.b.changedtick
  act()
  await('an edit', function()
    return vim.b.changedtick ~= before
  end)
end

vim.cmd.edit(vim.fn.fnameescape(arg[1]))
note('opened')

vim.fn.search('err)')
vim.lsp.buf.hover()
await('the hover', function()
  return vim.b.lsp_floating_preview
end)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, true), '\n')

vim.api.nvim_buf_set_lines(0, 8, 8, true, { 'func (', '' })
note('broken')
vim.api.nvim_buf_set_lines(0, 8, 10, true, {})
vim.cmd('let &undolevels = &undolevels') -- ends the step that undo takes back

vim.ui.select = function(items, _, choose)
  seen.actions = table.concat(vim.tbl_map(function(item)
    return item.action.title
  end, items), ', ')
  choose(items[2])
end
vim.fn.search('%v')
changed_by(vim.lsp.buf.code_action)
note('ignored')
vim.cmd.undo()
note('undone')

changed_by(vim.cmd.StatuslintFix)
note('fixed')
vim.cmd.write()

io.stdout:write(vim.json.encode(seen))
