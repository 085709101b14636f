import type { Workflow } from '@tiphys/core';
import { resources, unlessNotFound } from '@tiphys/kube';
import { beforeAll, expect, test } from 'vitest';
import { acting, agentsGone, chains, configMap } from './support/agent/fixtures.ts';
import { agentRights, allow, allVerbs, client, nodeOf, outputOf, readCase, useSandbox } from './support/index.ts';

const rights = [
  ...agentRights,
  allow(allVerbs, '', 'configmaps'),
  allow(allVerbs, 'apps', 'deployments', 'deployments/scale'),
  allow(allVerbs, 'argoproj.io', 'workflowtemplates'),
];
const ns = useSandbox('actions', { rights });

const flagged = (action: string, ...flags: string[]) => ({ resource: { action, flags } });
const reading = (template: object, ...valueFrom: object[]) => ({
  ...template,
  outputs: { parameters: valueFrom.map((source, index) => ({ name: `p${index}`, valueFrom: source })) },
});
const data = { jqFilter: '.data' };
const deployment = (name: string, containers: object[], more: object = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: {
    replicas: 0,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers } },
    ...more,
  },
});
const container = (name: string, more: object = {}) => ({ name, image: 'busybox', ...more });
const library = (name: string, spec: object) => ({
  apiVersion: 'argoproj.io/v1alpha1',
  kind: 'WorkflowTemplate',
  metadata: { name },
  spec,
});
const containerNames = { jsonPath: '{.spec.template.spec.containers[*].name}' };

/** The steps of a row run in order. All but the last must succeed; the last gives `outputs`, or fails with `message`. */
const rows: Record<string, { steps: object[]; outputs?: unknown[]; message?: string }> = {
  'create-generates-a-name': {
    steps: [
      reading(
        acting('create', configMap('', {}, { generateName: 'made-' }), { setOwnerReference: true }),
        { jsonPath: '{.metadata.name}' },
        { jqFilter: '.metadata.ownerReferences[] | .kind, .controller' },
        { jsonPath: String.raw`{.metadata.labels.workflows\.argoproj\.io/monitored-resource-node-id}` },
      ),
    ],
    outputs: [expect.stringMatching(/^made-\w{5}$/), 'Workflow\ntrue', expect.stringMatching(/^test-\w+-\d+$/)],
  },
  'create-adopts-nothing-foreign': {
    steps: [acting('create', configMap('twice')), acting('create', configMap('twice'))],
    message: 'configmap/twice already exists',
  },
  'create-validates': { steps: [acting('create', { ...configMap('typo'), dta: {} })], message: 'unknown field "dta"' },
  'create-without-validation': {
    steps: [acting('create', { ...configMap('lax'), dta: {} }, { flags: ['--validate=false'] })],
  },
  'create-an-unknown-kind': {
    steps: [acting('create', { ...configMap('x'), kind: 'Gadget' })],
    message: 'serves no kind "Gadget"',
  },
  'outputs-need-one-object': {
    steps: [reading(acting('create', [configMap('one'), configMap('two')]), data)],
    message: 'read one object',
  },
  'apply-keeps-what-others-set': {
    steps: [
      acting('apply', configMap('applied', { kept: '1', removed: '1' })),
      acting('patch', configMap('applied', { patched: '1' })),
      reading(acting('apply', configMap('applied', { kept: '2' })), data),
    ],
    outputs: ['{"kept":"2","patched":"1"}'],
  },
  'apply-merges-lists': {
    steps: [
      acting('apply', deployment('web', [container('a', { args: ['old'] }), container('removed')])),
      acting('patch', deployment('web', [container('injected')])),
      reading(
        acting('apply', deployment('web', [container('a')], { strategy: { type: 'Recreate' } })),
        { jqFilter: '.spec.template.spec.containers | map(.name) | sort' },
        { jsonPath: '{..containers[*].args}' },
        { jqFilter: '.spec.strategy' },
      ),
    ],
    outputs: ['["a","injected"]', '', '{"type":"Recreate"}'],
  },
  'apply-a-custom-resource': {
    steps: [
      acting('apply', library('applied', { entrypoint: 'a', onExit: 'b' })),
      reading(acting('apply', library('applied', { entrypoint: 'c' })), { jqFilter: '.spec' }),
    ],
    outputs: ['{"entrypoint":"c"}'],
  },
  'apply-on-the-server': {
    steps: [
      acting('create', configMap('served', { created: '1' })),
      acting('apply', configMap('served', { removed: '1' }), { flags: ['--server-side'] }),
      reading(acting('apply', configMap('served', { kept: '1' }), { flags: ['--server-side'] }), data),
    ],
    outputs: ['{"created":"1","kept":"1"}'],
  },
  'apply-by-force': {
    steps: [
      acting('apply', { ...configMap('frozen', { a: '1' }), immutable: true }),
      reading(acting('apply', configMap('frozen', { a: '2' }), { flags: ['--force'] }), data),
    ],
    outputs: ['{"a":"2"}'],
  },
  replace: {
    steps: [
      acting('create', library('replaced', { entrypoint: 'a' })),
      reading(acting('replace', library('replaced', { onExit: 'b' })), { jqFilter: '.spec' }),
    ],
    outputs: ['{"onExit":"b"}'],
  },
  'replace-by-force': {
    steps: [
      acting('create', { ...configMap('sealed', { a: '1' }), immutable: true }),
      reading(acting('replace', configMap('sealed', { b: '2' }), { flags: ['--force'] }), data),
    ],
    outputs: ['{"b":"2"}'],
  },
  'patch-by-merge': {
    steps: [
      acting('create', deployment('merged', [container('a')])),
      reading(acting('patch', deployment('merged', [container('b')]), { mergeStrategy: 'merge' }), containerNames),
    ],
    outputs: ['b'],
  },
  'patch-by-json': {
    steps: [
      acting('create', configMap('listed', { a: '1' })),
      reading(
        {
          resource: {
            action: 'patch',
            mergeStrategy: 'json',
            flags: ['cm/listed'],
            manifest: '- {op: move, from: /data/a, path: /data/b}',
          },
        },
        data,
      ),
    ],
    outputs: ['{"b":"1"}'],
  },
  'patch-a-subresource': {
    steps: [
      acting('create', deployment('scaled', [container('a')], { paused: true })),
      reading(
        acting(
          'patch',
          { spec: { replicas: 2 } },
          {
            mergeStrategy: 'merge',
            flags: ['deployments.apps', 'scaled', '--subresource=scale'],
            successCondition: 'spec.replicas > 1',
          },
        ),
        { jsonPath: '{.kind}' },
      ),
    ],
    outputs: ['Scale'],
  },
  'patch-a-custom-resource-strategically': {
    steps: [acting('create', library('patched', {})), acting('patch', library('patched', {}))],
    message: 'Set mergeStrategy to merge or json',
  },
  'get-by-selector': {
    steps: [
      acting('create', configMap('picked', { a: '1' }, { labels: { pick: 'me' } })),
      reading(flagged('get', 'configmaps', '-l', 'pick in (me)', '--field-selector=metadata.name!=x'), data),
    ],
    outputs: ['{"a":"1"}'],
  },
  'get-nothing': { steps: [flagged('get', 'cm', 'absent')], message: 'configmaps "absent" not found' },
  'get-defaults': {
    steps: [reading(flagged('get', 'cm', 'absent', '--ignore-not-found'), { ...data, default: 'none' })],
    outputs: ['none'],
  },
  'get-elsewhere': {
    steps: [flagged('get', 'cm', 'kube-root-ca.crt', '-n', 'kube-public')],
    message: 'in the namespace "kube-public"',
  },
  'a-bad-filter': {
    steps: [reading(flagged('get', 'cm', 'kube-root-ca.crt'), { jqFilter: '.kind.x' })],
    message: 'output parameter "p0": jq: error',
  },
  'a-failure-condition': {
    steps: [
      acting('create', configMap('failing', { n: '3' }), {
        successCondition: 'data.n',
        failureCondition: 'data.x == y, data.n > 2',
      }),
    ],
    message: "failure condition 'data.n>2' evaluated true",
  },
  'delete-by-selector': {
    steps: [
      acting(
        'create',
        ['doomed-1', 'doomed-2'].map((name) => configMap(name, {}, { labels: { doomed: 'yes' } })),
      ),
      flagged('delete', 'cm', '--selector=doomed', '--cascade=foreground', '--force', '--grace-period=0'),
      reading(flagged('get', 'cm', '--selector=doomed'), { ...data, default: 'all gone' }),
    ],
    outputs: ['all gone'],
  },
  'delete-without-waiting': {
    steps: [
      acting('create', configMap('lingering', {}, { finalizers: ['example.com/hold'] })),
      acting('delete', configMap('lingering'), { flags: ['--wait=false'] }),
      acting('patch', configMap('lingering', {}, { finalizers: null }), {
        mergeStrategy: 'merge',
        successCondition: 'metadata.deletionTimestamp',
      }),
    ],
  },
  'delete-nothing': {
    steps: [flagged('delete', 'cm', 'absent'), flagged('delete', 'cm', 'absent', '--ignore-not-found=false')],
    message: 'configmap/absent not found',
  },
  'a-manifest-from-a-file': {
    steps: [
      reading(
        {
          inputs: {
            artifacts: [
              {
                name: 'm',
                path: '/tmp/m',
                raw: {
                  data: '\uFEFF---\r\napiVersion: v1\r\nkind: ConfigMap\r\nmetadata: {name: raw}\r\ndata: {a: b}\r\n---\r\n',
                },
              },
            ],
          },
          resource: { action: 'create', manifestFrom: { artifact: { name: 'm' } } },
        },
        data,
      ),
    ],
    outputs: ['{"a":"b"}'],
  },
};

let workflow: Workflow;
beforeAll(async () => {
  workflow = await ns.run(chains(Object.fromEntries(Object.entries(rows).map(([name, { steps }]) => [name, steps]))));
});

test.for(Object.entries(rows))('%s', ([name, { steps, outputs = [], message }]) => {
  const nodes = steps.map((_, index) => nodeOf(workflow, `${name}-${index}`));
  const ends = nodes.map((node) => (node.phase === 'Succeeded' ? node.phase : `${node.phase}: ${node.message}`));
  expect(ends).toEqual([...steps.slice(1).map(() => 'Succeeded'), expect.stringContaining(message ?? 'Succeeded')]);
  expect(nodes.at(-1)?.phase).toBe(message ? 'Failed' : 'Succeeded');
  expect(outputs.map((_, index) => outputOf(workflow, `${name}-${steps.length - 1}`, `p${index}`))).toEqual(outputs);
});

test('a step that is refused has changed nothing', async () => {
  expect(await unlessNotFound(client.get(resources.configMaps, { namespace: ns.name, name: 'one' }))).toBeUndefined();
});

test('the agent goes when the workflow ends, and leaves its TaskSet empty', async () => {
  await agentsGone(ns, workflow);
  const { spec, status } = await client.get(resources.workflowTaskSets, workflow.metadata);
  expect({ spec, status }).toEqual({ spec: { tasks: {} }, status: { nodes: {} } });
});

test('delete --all', async () => {
  const { status } = await ns.run(chains({ all: [flagged('delete', 'wftmpl', '--all')] }));
  expect(status?.phase).toBe('Succeeded');
  expect((await client.list(resources.workflowTemplates, { namespace: ns.name })).items).toEqual([]);
});

test('another flag is refused by name before anything runs', async () => {
  const { status } = await ns.run(
    chains({ a: [acting('create', configMap('never'), { flags: ['--dry-run=client'] })] }),
  );
  expect(status).toMatchObject({
    phase: 'Failed',
    message: expect.stringContaining('--dry-run is not supported. Run kubectl in a container step'),
  });
  expect(status?.nodes).toBeUndefined();
});

test('resource-merge-patch-flags: the stock CLI shows the steps, and the outputs are bare', async () => {
  const done = await ns.run(readCase('resource-merge-patch-flags'));
  expect(done.status).toMatchObject({ phase: 'Succeeded', progress: '2/2' });
  const outputs = ['colour', 'size', 'data'].map((name) => outputOf(done, 'change', name));
  expect(outputs).toEqual(['green', 'large', '{"colour":"green","size":"large"}']);
  expect(await ns.argo(['get', '--no-color', done.metadata.name ?? ''])).toMatch(/✔ make .*\n.*✔ change /);
});
