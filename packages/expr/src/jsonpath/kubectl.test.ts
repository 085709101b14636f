import { expect, test } from 'vitest';
import { errorOf } from '../testing/environment.ts';
import { kubectlJsonPath } from './kubectl.ts';

const job = {
  metadata: { name: 'pi', generation: 12_345_678, labels: { 'app.kubernetes.io/name': 'demo' } },
  status: {
    ready: true,
    conditions: [
      { type: 'Complete', status: 'True', count: 1 },
      { type: 'Failed', status: 'False', count: 2 },
    ],
  },
};

test.each([
  ['{.metadata.name}', 'pi'],
  ['name={ $.metadata.name }!', 'name=pi!'],
  ['{.metadata.generation} {.status.ready}', '12345678 true'],
  ['{.metadata.labels}', '{"app.kubernetes.io/name":"demo"}'],
  ['{.metadata.labels.app\\.kubernetes\\.io/name}', 'demo'],
  ["{.metadata.labels['app\\.kubernetes\\.io/name']}", 'demo'],
  ['{.status.conditions[*].type}', 'Complete Failed'],
  ['{.status.conditions[-1].type}', 'Failed'],
  ['{.status.conditions[0:1].type}', 'Complete'],
  ["{.status.conditions[0]['type','status']}", 'Complete True'],
  ['{.status.conditions[?(@.type=="Failed")].status}', 'False'],
  ['{.status.conditions[?(@.count>1)].type}', 'Failed'],
  ['{..count}', '1 2'],
  ['{range .status.conditions[*]}{.type}{"\\t"}{.count}{"\\n"}{end}done', 'Complete\t1\nFailed\t2\ndone'],
  ['{.status.nope.deeper}{.constructor}', ''],
  ['.metadata.name', '.metadata.name'],
])('%s', (template, want) => {
  expect(kubectlJsonPath(template, job)).toBe(want);
});

test.each([
  ['{.metadata.name', 'expected "}"'],
  ['{.a[}', 'expected an index'],
  ['{end}', '{end} has no {range}'],
])('%s fails', (template, reason) => {
  expect(errorOf(() => kubectlJsonPath(template, job)).reason).toContain(reason);
});
