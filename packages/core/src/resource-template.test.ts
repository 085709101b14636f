import { expect, test } from 'vitest';
import { formatProblem } from './problems.ts';
import { parseResourceFlags } from './resource-flags.ts';
import { checkResourceTemplate } from './resource-template.ts';

const manifest = 'kind: ConfigMap';

test.each([
  ['get', ['cm', 'a', '-n', 'x'], { targets: [{ type: 'cm', name: 'a' }], namespace: 'x' }],
  [
    'get',
    ['-nx', 'cm/a', '--subresource=status'],
    { targets: [{ type: 'cm', name: 'a' }], namespace: 'x', subresource: 'status' },
  ],
  ['delete', ['cm,po', '-l=a=b'], { targets: [{ type: 'cm' }, { type: 'po' }], labelSelector: 'a=b' }],
  [
    'delete',
    ['--wait=false', '--grace-period', '-1', '--cascade'],
    { targets: [], wait: false, cascade: 'Background' },
  ],
  [
    'delete',
    ['--force', '--grace-period=0', '--cascade=false'],
    { targets: [], force: true, gracePeriodSeconds: 0, cascade: 'Orphan' },
  ],
  ['create', ['--validate=false', ''], { targets: [], validation: 'Ignore' }],
  ['apply', ['--server-side', '--validate'], { targets: [], serverSide: true, validation: 'Strict' }],
] as const)('%s reads %j', (action, words, want) => {
  expect(parseResourceFlags(action, words)).toEqual(want);
});

test.each([
  { action: 'create', manifest },
  { action: '{{inputs.parameters.action}}', manifest: 'name: {{workflow.name}}', flags: ['--validate=false'] },
  { action: 'delete', flags: ['cm', '--selector', '{{inputs.parameters.selector}}', '--grace-period', '-1'] },
  { action: 'delete', flags: ['{{inputs.parameters.flag}}'] },
  { action: 'patch', mergeStrategy: 'json', flags: ['pod', 'a'], manifest: '[]' },
  { action: 'get', manifest, successCondition: 'status.phase == {{inputs.parameters.phase}}' },
])('accepts %j', (resource) => {
  expect(checkResourceTemplate({ resource })).toEqual([]);
});

test.each([
  [{ action: 'scale', manifest }, 'resource.action: must be one of'],
  [{ action: 'create' }, 'either manifest or manifestFrom must be specified'],
  [{ action: 'get' }, 'say what to get'],
  [{ action: 'get', flags: ['-n', 'x'] }, 'say what to get'],
  [{ action: 'create', manifest: 'a: [' }, 'resource.manifest: line 1'],
  [{ action: 'patch', manifest, mergeStrategy: 'deep' }, 'resource.mergeStrategy: must be one of'],
  [{ action: 'patch', manifest: '[]', mergeStrategy: 'json' }, 'give its type and name in flags'],
  [
    { action: 'create', manifest, flags: ['--dry-run=client'] },
    'the flag --dry-run is not supported. Run kubectl in a container step',
  ],
  [
    { action: 'create', manifest, flags: ['--dry-run={{x}}'] },
    'resource.flags[0]: the flag --dry-run is not supported',
  ],
  [{ action: 'get', manifest, flags: ['-o', 'yaml'] }, 'the flag -o is not supported'],
  [{ action: 'create', manifest, flags: ['--all'] }, 'the flag --all is not supported with create'],
  [{ action: 'create', manifest, flags: ['--namespace'] }, 'needs a value'],
  [{ action: 'create', manifest, flags: ['--namespace x'] }, 'must be split'],
  [{ action: 'create', manifest, flags: ['--validate=maybe'] }, '--validate must be one of'],
  [{ action: 'get', flags: ['cm,'.repeat(5000), 'a', 'b', 'c'] }, 'more than 10000 objects'],
  [{ action: 'delete', flags: ['cm'] }, 'say which cm to delete'],
  [{ action: 'delete', flags: ['cm', '-l', ' '] }, 'say which cm to delete'],
  [{ action: 'delete', flags: ['cm', 'a', '--all'] }, 'only one of them'],
  [{ action: 'delete', manifest, flags: ['cm', 'a'] }, 'not in both'],
  [{ action: 'delete', manifest, successCondition: 'a=b' }, 'delete leaves no object to read'],
  [{ action: 'get', manifest, failureCondition: 'a >= 1' }, 'resource.failureCondition: invalid selector'],
])('refuses %j', (resource, message) => {
  expect(checkResourceTemplate({ resource }).map(formatProblem)).toEqual([expect.stringContaining(message)]);
});

test('once substituted, braces are checked like any text', () => {
  const resource = { action: 'get', manifest, successCondition: 'a == {{b}}' };
  expect(checkResourceTemplate({ resource }, { substituted: true })).toHaveLength(1);
});

test('a resource step has no pod to put a sidecar in', () => {
  const template = { resource: { action: 'create', manifest }, sidecars: [{ name: 'proxy' }] };
  expect(checkResourceTemplate(template)).toMatchObject([{ kind: 'unsupported', path: ['sidecars'] }]);
});
