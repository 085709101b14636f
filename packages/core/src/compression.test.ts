import { brotliCompressSync, gzipSync, zstdCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { expandNodes, nodesOf, packNodes } from './compression.ts';

const workflowOf = (count) => {
  const nodes = Array.from({ length: count }, (_, i) => [
    `n${i}`,
    { id: `n${i}`, name: 'x'.repeat(1000), type: 'Pod' },
  ]);
  return { metadata: { name: 'wf' }, spec: {}, status: { phase: 'Running', nodes: Object.fromEntries(nodes) } };
};

test('nodes stay plain up to 1 MiB', () => {
  const workflow = workflowOf(900);
  expect(packNodes(workflow).workflow).toBe(workflow);
});

test('a null among them is stored as it is', () => {
  const workflow = { metadata: {}, spec: {}, status: { phase: 'Error', nodes: { bad: null } } };
  expect(packNodes(workflow).workflow).toBe(workflow);
});

test('above it they are gzipped, and come back whole', () => {
  const workflow = workflowOf(1100);
  const packed = packNodes(workflow);
  expect(packed.workflow.status).toEqual({ phase: 'Running', compressedNodes: expect.stringMatching(/^H4sI/) });
  expect(packed.storedBytes).toBeLessThan(packed.plainBytes / 10);
  expect(expandNodes(packed.workflow)).toEqual(workflow);
});

test.each([brotliCompressSync, zstdCompressSync])('nodes that Argo stored with %o open', (compress) => {
  const { nodes } = workflowOf(3).status;
  expect(nodesOf({ compressedNodes: compress(JSON.stringify(nodes)).toString('base64') })).toEqual(nodes);
});

test('markup counts as the API server escapes it', () => {
  const workflow = workflowOf(1);
  workflow.status.nodes.n0.outputs = { result: '<&>'.repeat(100_000) };
  const packed = packNodes(workflow);
  expect(packed.plainBytes).toBeGreaterThan(1_800_000);
  expect(packed.workflow.status.nodes).toBeUndefined();
});

test('nodes that decompress to more than the limit are refused', () => {
  const mebibyte = gzipSync(Buffer.alloc(1024 * 1024, ' '));
  const compressedNodes = Buffer.concat(Array(257).fill(mebibyte)).toString('base64');
  expect(() => nodesOf({ compressedNodes })).toThrow('larger than 268435456 bytes');
});

test.each([999, 1000, 1001, 2500])('%i nodes open whole after each kind of change', (count) => {
  const nodeAt = (index, message = 'x'.repeat(1200)) => Object.freeze({ id: `n${index}`, name: `n${index}`, message });
  const nodes = Object.fromEntries(Array.from({ length: count }, (_, index) => [`n${index}`, nodeAt(index)]));
  const unfrozen = { id: 'n7', name: 'n7', message: 'before' };
  const changes = [
    () => {},
    () => (nodes[`n${count - 1}`] = nodeAt(count - 1, 'é<')),
    () => (nodes.added = nodeAt('added')),
    () => delete nodes.added,
    () => delete nodes.n0,
    () => (nodes.n7 = unfrozen),
    () => (unfrozen.message = 'after'),
  ];
  for (const change of changes) {
    change();
    const { workflow, plainBytes } = packNodes({ metadata: {}, spec: {}, status: { nodes } });
    expect(workflow.status.compressedNodes).toBeDefined();
    expect(nodesOf(workflow.status)).toEqual(nodes);
    expect(plainBytes).toBe(packNodes(structuredClone({ metadata: {}, spec: {}, status: { nodes } })).plainBytes);
  }
});
