import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadArtifact, mountedSecrets, openStore, saveArtifact } from './index.ts';
import { failureOf, filesIn, folderWith, marker, optionsWith, temporaryFolder } from './testing/fixtures.ts';

const options = optionsWith();

test.each([
  { location: { oss: { key: 'k' } }, cause: 'its location is incomplete' },
  {
    location: { hdfs: { addresses: ['a'], path: '/k', dataTransferProtection: 'privacy' } },
    cause: 'dataTransferProtection is not supported',
  },
  { location: { s3: { key: 'k' } }, cause: 'configure an artifact repository' },
  { location: {}, cause: 'configure an artifact repository' },
  { location: { http: { url: 'file:///k' } }, cause: 'url is not an http or https URL' },
  {
    location: { http: { url: `https://user:${marker}/x@host.invalid/k` } },
    cause: 'https://host.invalid/k: url is not',
  },
  { location: { plugin: { name: '../p', key: 'k' } }, cause: 'not the name of a plugin' },
])('refuses $location', async ({ location, cause }) => {
  expect((await failureOf(openStore(location, options))).message).toContain(cause);
});

test('a raw artifact is an input only', async () => {
  const [artifact, folder] = [{ name: 'a', raw: { data: 'é\n' } }, temporaryFolder()];
  await loadArtifact(artifact, join(folder, 'a'), options);
  expect(await filesIn(folder)).toEqual({ a: 'é\n' });
  expect((await failureOf(saveArtifact(artifact, folder, options))).message).toContain('can only be an input');
  expect((await failureOf(loadArtifact({ ...artifact, mode: 755 }, folder, options))).message).toContain(
    'leading zero',
  );
});

test('a missing output fails by its path, unless it is optional', async () => {
  const [artifact, source] = [{ name: 'a', path: '/out/a', s3: { key: 'k' } }, join(temporaryFolder(), 'a')];
  expect((await failureOf(saveArtifact(artifact, source, options))).message).toContain('/out/a: no such file');
  expect(await saveArtifact({ ...artifact, optional: true }, source, options)).toBe(false);
});

test('reads mounted Secrets, and nothing beside them', async () => {
  const read = mountedSecrets(join(await folderWith({ 'mounts/s/k': 'value', other: 'x' }), 'mounts'));
  expect((await read({ name: 's', key: 'k' })).reveal()).toBe('value');
  await expect(read({ name: 's', key: 'absent' })).rejects.toThrow('Secret "s" has no key "absent"');
  await expect(read({ name: '..', key: 'other' })).rejects.toThrow('does not exist');
});

test('loads no SDK until a store needs it', () => {
  const script = `
    const seen = [];
    module.registerHooks({ resolve: (name, context, next) => (seen.push(name), next(name, context)) });
    const { openStore } = await import(${JSON.stringify(join(import.meta.dirname, 'index.ts'))});
    await openStore({ raw: { data: '' } }, {});
    console.log(seen.join(' '));`;
  const imports = execFileSync(process.execPath, [
    '--input-type=module',
    '-e',
    `import module from 'node:module';${script}`,
  ]);
  expect(String(imports)).toContain('@tiphys/core');
  expect(String(imports)).not.toMatch(/@aws-sdk|@azure|@grpc|google|@bufbuild|tar-stream|yauzl/);
});
