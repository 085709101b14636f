import { buffer } from 'node:stream/consumers';
import { capture } from '@tiphys/scripts';
import { expect, test } from 'vitest';
import { imageArchive } from './archive.ts';
import { fullName, manifestOf } from './image.ts';
import { layerOf } from './layers.ts';

test.each([
  ['busybox', 'docker.io/library/busybox:latest'],
  ['alpine:3.23', 'docker.io/library/alpine:3.23'],
  ['argoproj/argosay:v2', 'docker.io/argoproj/argosay:v2'],
  ['quay.io/team/tool', 'quay.io/team/tool:latest'],
  ['localhost/tool', 'localhost/tool:latest'],
  ['registry:5000/tool', 'registry:5000/tool:latest'],
])('%s is %s in full', (name, full) => {
  expect(fullName(name)).toBe(full);
});

test("an image's digest follows its content and settings, and nothing else", async () => {
  const digest = async (content, user) =>
    manifestOf({ layers: [await layerOf({ '/file': { content } })], user }).manifest.digest;
  const first = await digest('a', '1');
  expect(await digest('a', '1')).toBe(first);
  expect(await digest('b', '1')).not.toBe(first);
  expect(await digest('a', '2')).not.toBe(first);
});

test('an archive holds a shared layer once, and none that its reader has', async () => {
  const [known, shared] = await Promise.all(['known', 'shared'].map((content) => layerOf({ '/file': { content } })));
  const images = ['a', 'b'].map((name) => ({ name, layers: [known, shared], cmd: [name] }));
  const listing = await capture('tar', ['-tf', '-'], { input: imageArchive(images, new Set([known.digest])) });
  const count = ({ digest }) => listing.split(digest.replace(':', '/')).length - 1;
  expect([count(known), count(shared)]).toEqual([0, 1]);
});

test('a layer whose file is gone fails the archive', async () => {
  const layers = [{ file: '/no/such/layer.tar', digest: 'sha256:0', size: 1 }];
  await expect(buffer(imageArchive([{ name: 'a', layers }]))).rejects.toThrow(/no\/such\/layer/);
});
