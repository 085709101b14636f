import { expect, test } from 'vitest';
import { nodeId, podName } from './names.ts';

const workflow = (name, annotations) => ({ metadata: { name, annotations } });

// As the stock CLI prints them.
test.each([
  ['hello', 'hello', 'main', 'hello', 'hello'],
  ['hello', 'hello[0].step-a', 'say', 'hello-3184356567', 'hello-say-3184356567'],
  ['dag-x7k2p', 'dag-x7k2p.fan(1:os:debian,v:9)', 'build', 'dag-x7k2p-189320993', 'dag-x7k2p-build-189320993'],
  ['hello', 'hello[1].greet(0:héllo)', undefined, 'hello-66542131', 'hello-66542131'],
  ['hello', 'hello.long', 't'.repeat(240), 'hello-771642473', `hello-${'t'.repeat(236)}-771642473`],
])('in %s, the node %s has the ID and pod name that clients derive', (name, nodeName, templateName, id, pod) => {
  expect(nodeId(name, nodeName)).toBe(id);
  expect(podName(workflow(name), { name: nodeName, templateName })).toBe(pod);
});

test('a pod is named by its referenced template, or in format v1 by its node', () => {
  const node = { name: 'hello.onExit', templateRef: { name: 'library', template: 'cleanup' } };
  expect(podName(workflow('hello'), node)).toBe('hello-cleanup-3061418610');
  expect(podName(workflow('hello', { 'workflows.argoproj.io/pod-name-format': 'v1' }), node)).toBe('hello-3061418610');
});
