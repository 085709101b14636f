import { spawnSync } from 'node:child_process';
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { program, repositoryRoot } from '@tiphys/scripts';
import { expect, test } from 'vitest';

const files = {
  'main file.yaml': `apiVersion: argoproj.io/v1alpha1
kind: Workflow
metadata: {name: w}
spec:
  entrypoint: mian
  templates:
    - name: main
      steps: [[{when: "'😀' != ''", name: a, templateRef: {name: lib, template: ship}}]]
`,
  'lib.yaml':
    '\uFEFFapiVersion: argoproj.io/v1alpha1\r\nkind: WorkflowTemplate\r\nmetadata: {name: lib}\r\nspec:\r\n  templates: [{name: ship, suspend: {}}]\r\n',
  'compose.yaml': 'services: {}\n',
};

// It types and asks as a user would, and prints what the editor then holds.
const session = `
local function wait(holds) assert(vim.wait(20000, holds, 10), debug.traceback('waited in vain')) end
local function messages() return vim.tbl_map(function(each) return each.lnum .. ' ' .. each.message end, vim.diagnostic.get(0)) end
local function ask(method)
  local parameters = vim.lsp.util.make_position_params(0, 'utf-16')
  parameters.context = method == 'references' and { includeDeclaration = true } or nil
  return vim.lsp.get_clients()[1]:request_sync('textDocument/' .. method, parameters, 60000).result
end
local seen = {}

vim.cmd.edit('main file.yaml')
wait(function() return #messages() > 0 end)
seen.findings = messages()
vim.fn.search('mian')
seen.completions = ask('completion')
vim.cmd('%s/mian/main/')
wait(function() return #messages() == 0 end)

vim.fn.search('ship')
seen.hover = ask('hover').contents.value
seen.references = #ask('references')
vim.lsp.buf.rename('send')
wait(function() return vim.fn.search('send', 'cw') > 0 end)
-- The other buffer's edit reaches the server after a pause.
wait(function() return #ask('definition') > 0 end)
vim.lsp.buf.definition()
wait(function() return vim.fn.expand('%:t') == 'lib.yaml' end)
seen.definition = vim.fn.expand('<cword>')
vim.cmd('silent wall')

vim.cmd('%s/send/other/')
vim.cmd.buffer('main file.yaml')
wait(function() return #messages() > 0 end)
seen.afterEditOfOther = messages()
io.stdout:write(vim.json.encode(seen))
`;

test("Neovim, with the manual's set-up, checks, completes, follows and renames", { timeout: 300_000 }, async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'tiphys-lsp-'));
  const [, setUp] = /```lua\n(.*?)```/s.exec(readFileSync(join(repositoryRoot, 'docs/editors.md'), 'utf8'));
  const tiphys = [process.execPath, join(import.meta.dirname, '../main.ts')]
    .map((word) => JSON.stringify(word))
    .join(', ');
  const lua = setUp.replace("{ 'tiphys', 'lsp'", `{ ${tiphys}, 'lsp'`) + session;
  for (const [name, text] of Object.entries({ ...files, '.git': '', 'session.lua': lua }))
    writeFileSync(join(folder.path, name), text);

  const { status, stdout, stderr } = spawnSync(
    await program('neovim', 'nvim'),
    ['--clean', '--headless', '-l', 'session.lua'],
    {
      cwd: folder.path,
      env: { HOME: folder.path },
      encoding: 'utf8',
    },
  );
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    findings: [expect.stringMatching(/^4 spec.entrypoint: .*Did you mean "main"/)],
    completions: [{ label: 'main' }],
    hover: 'suspend template ship',
    references: 2,
    definition: 'send',
    afterEditOfOther: [expect.stringContaining('lib.send not found')],
  });
  for (const name of ['main file.yaml', 'lib.yaml'])
    expect(readFileSync(join(folder.path, name), 'utf8')).toBe(
      files[name].replace('mian', 'main').replace('ship', 'send'),
    );
});
