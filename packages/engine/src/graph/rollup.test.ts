import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { reachableFrom } from './edges.ts';
import { rollUp } from './rollup.ts';

test('a node that holds others counts each pod that it leads to once, in any graph', async () => {
  const vertex = fc.record({
    isPod: fc.boolean(),
    jumps: fc.uniqueArray(fc.integer({ min: 1, max: 4 }), { maxLength: 3 }),
  });
  const property = fc.property(fc.array(vertex, { minLength: 1, maxLength: 20 }), (vertices) => {
    const all = vertices.map(({ isPod, jumps }, index) => ({
      id: `n${index}`,
      name: `n${index}`,
      type: isPod ? 'Pod' : 'DAG',
      children: jumps.filter((jump) => index + jump < vertices.length).map((jump) => `n${index + jump}`),
    }));
    const nodes = new Map(all.toReversed().map((node) => [node.id, node]));
    const summed = rollUp(nodes).nodes;
    for (const node of all.filter(({ type }) => type === 'DAG')) {
      const pods = [...reachableFrom(nodes, [node])].filter(({ type }) => type === 'Pod').length;
      expect(summed[node.id].progress).toBe(pods > 0 ? `0/${pods}` : undefined);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
