import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { argoFiles } from './argo-files.js';

const makeRepository = `git init -q argo && cd argo && mkdir -p examples api/openapi-spec
  echo released >examples/a.yaml && echo {} >api/openapi-spec/swagger.json
  git add . && git -c user.name=test -c user.email=test@localhost commit -qm release && git tag v4.1.2
  echo later >examples/a.yaml && git -c user.name=test -c user.email=test@localhost commit -qam later`;

test("where they are not beside the checkout, the release's files are fetched, and a failure is an error", async () => {
  await using temporary = await mkdtempDisposable(join(tmpdir(), 'argo-files-'));
  const at = (name) => join(temporary.path, name);
  const options = { beside: at('absent'), repository: `file://${at('argo')}`, folder: at('cache/argo') };
  await expect(argoFiles(options)).rejects.toThrow(/Could not fetch.*TIPHYS_ARGO_REPOSITORY/);

  execFileSync('sh', ['-ec', makeRepository], { cwd: temporary.path });
  const { examples, swagger } = await argoFiles(options);
  expect([join(examples, 'a.yaml'), swagger].map((file) => readFileSync(file, 'utf8'))).toEqual(['released\n', '{}\n']);
});
