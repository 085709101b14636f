import { expect, test } from 'vitest';
import { folderPage } from './folder-page.ts';

test('names stay text, and links stay in the folder', () => {
  const page = folderPage('<t>', ['"><script>.txt', 'javascript:x', 'a b#c/']);
  expect(page).toContain('<title>&lt;t&gt;</title>');
  expect(page).toContain('<a href="./%22%3E%3Cscript%3E.txt">&quot;&gt;&lt;script&gt;.txt</a>');
  expect(page).toContain('<a href="./javascript%3Ax">');
  expect(page).toContain('<a href="./a%20b%23c/">a b#c/</a>');
});
