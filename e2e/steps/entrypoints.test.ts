import { busyboxLayer, skeletonLayer } from '@tiphys/images';
import { describe, expect, test } from 'vitest';
import { cluster, outputOf, useSandbox } from '../support/index.ts';
import { endOf, fromFile, single } from './templates.ts';

const ns = useSandbox('entrypoints');
const outputs = { parameters: [fromFile('said', '/tmp/said')] };

// On any other cluster these names would lead to a public registry.
describe.runIf(cluster.isSealed)('a wrapped step without a command', () => {
  test("gets its image's entrypoint from the registry", async () => {
    const image = `e2e/${ns.name}:1`;
    const layers = [await skeletonLayer(), await busyboxLayer()];
    await cluster.loadImages([{ name: image, layers, entrypoint: ['sh', '-c', 'echo "$0" >/tmp/said'] }]);
    const workflow = await ns.run(single({ container: { image, args: ['said'] }, outputs }));
    expect(outputOf(workflow, 'WF', 'said')).toBe('said');
  });

  test('ends in Error if the registry does not have its image', async () => {
    const workflow = await ns.run(single({ container: { image: 'tiphys/no-such-image:1' }, outputs }));
    expect(endOf(workflow)).toMatch(/^Error: failed to look-up entrypoint\/cmd for image "tiphys\/no-such-image:1"/);
  });
});
