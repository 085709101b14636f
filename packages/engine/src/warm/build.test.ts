import { annotations } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { containerOf, plan, repository } from '../pod/testing/pods.ts';
import { Stage } from '../testing/stage.ts';
import { splitVariables } from './variables.ts';

const warm = (template, more = {}) =>
  plan(template, { warm: { mostWorkers: 2 }, attempt: '0', archiveLocation: repository, ...more });
const container = (more = '') => `container: { image: a, command: [run], ${more} }`;
const work = 'volumeMounts: [{ name: work, mountPath: /work }]';
const emptyDir = 'volumes: [{ name: work, emptyDir: {} }]';
const input = (path) => `inputs: { artifacts: [{ name: in, path: ${path}, raw: { data: x } }] }`;

test.for([
  ['containerSet: { containers: [{ name: main, image: a, command: [run] }] }', 'it is a container set'],
  [`{ ${container()}, daemon: true }`, 'it is a daemon'],
  [`{ ${container()}, sidecars: [{ name: s, image: a, command: [run] }] }`, 'it has sidecars'],
  [`{ ${container()}, podSpecPatch: '{"initContainers":[{"name":"i","image":"a"}]}' }`, 'it has init containers'],
  [`{ ${container()}, ${input('/in')} }`, 'an input artifact must be mounted, which takes an init container'],
  [container('lifecycle: { preStop: { sleep: { seconds: 1 } } }'), 'it has lifecycle hooks'],
  [container('livenessProbe: { exec: { command: [a] } }'), 'it has probes'],
  [container('tty: true'), 'it has standard input or a terminal'],
  [
    container('env: [{ name: A, valueFrom: { fieldRef: { fieldPath: metadata.name } } }]'),
    "it reads its pod's metadata.name",
  ],
  [container('args: [/proc/1/fd/1]'), 'it uses process 1'],
  [`{ ${container()}, podSpecPatch: '{"shareProcessNamespace":true}' }`, 'it shares its processes'],
  [`{ ${container()}, podSpecPatch: '{"activeDeadlineSeconds":5}' }`, "a patch sets its pod's deadline"],
  [
    `{ ${container(work)}, volumes: [{ name: work, ephemeral: { volumeClaimTemplate: { spec: {} } } }] }`,
    'it has an ephemeral volume',
  ],
  [container(`args: [${'x'.repeat(130_000)}]`), 'its arguments, its script or its outputs are large'],
  [`{ ${container(work)}, ${emptyDir}, ${input('/work/in')} }`, undefined],
  [`{ ${container()}, activeDeadlineSeconds: 5 }`, undefined],
  [container('env: [{ name: A, valueFrom: { fieldRef: { fieldPath: spec.nodeName } } }]'), undefined],
])('a step has a pod of its own, or not (%#)', ([template, reason]) => {
  const built = warm(template);
  expect(built.pod.metadata.annotations[annotations.notWarm]).toBe(reason);
  expect(built.warm === undefined).toBe(reason !== undefined);
});

describe('two steps', () => {
  const shapeOf = (template, more) => warm(template, more).warm.worker.shape;
  const other = {
    nodeId: 'wf-2',
    nodeName: 'wf.other',
    podName: 'wf-other-2',
    attempt: '3',
    onExit: true,
    captureResult: true,
    deadline: 5,
  };

  test.for([
    container('args: [more], env: [{ name: A, value: b }]'),
    'script: { image: a, command: [sh], source: "true" }',
    `{ ${container()}, outputs: { artifacts: [{ name: a, path: /a }], parameters: [{ name: p, valueFrom: { path: /p } }] } }`,
    `{ ${container()}, activeDeadlineSeconds: 5 }`,
  ])('share a worker in spite of %s', (template) => {
    expect(shapeOf(template, other)).toBe(shapeOf(container()));
  });

  test.for([
    'container: { image: b, command: [run] }',
    `{ ${container()}, serviceAccountName: other }`,
    `{ ${container(work)}, ${emptyDir} }`,
    `{ ${container()}, nodeSelector: { a: b } }`,
    `{ ${container()}, metadata: { labels: { a: b } } }`,
    container('resources: { limits: { cpu: "1" } }'),
    container('securityContext: { runAsUser: 1 }'),
    container('envFrom: [{ secretRef: { name: s } }]'),
    container('workingDir: /w'),
  ])('do not with %s', (template) => {
    expect(shapeOf(template)).not.toBe(shapeOf(container()));
  });
});

test("a worker's pod holds nothing of its step, and its job no secret", () => {
  const secrets = { MARKER: { name: 'token', key: 'value' } };
  const { worker, job } = warm(container('args: [particular, MARKER], env: [{ name: A, value: particular }]'), {
    secrets,
  }).warm;
  expect(JSON.stringify(worker.pod)).not.toMatch(/particular|wf-1|wf\.step/);
  const [{ name, valueFrom }] = containerOf(worker.pod, 'main').env;
  expect(valueFrom).toEqual({ secretKeyRef: secrets.MARKER });
  expect(job.launch.slice(-2)).toEqual(['particular', `$(${name})`]);
  expect(worker.sources).toEqual([{ resource: 'secrets', name: 'token' }]);
});

test.for([
  ['$(A) $(B)', 'a a-$$(LATE)'],
  ['$$(A) $ $(', '$$(A) $$ $$('],
  ['$(PATH) $(date +%s)', '$$(PATH) $$(date +%s)'],
  ['$(LOOKED_UP) $(DB_SERVICE_HOST) $(FROM_X)', '$(LOOKED_UP) $(DB_SERVICE_HOST) $(FROM_X)'],
])('the launcher is given %s as %s', ([given, word]) => {
  const env = [
    { name: 'A', value: 'a' },
    { name: 'B', value: '$(A)-$(LATE)' },
    { name: 'LOOKED_UP', valueFrom: { configMapKeyRef: { name: 'c', key: 'k' } } },
    { name: 'LATE', value: 'late' },
  ];
  expect(splitVariables({ name: 'main', env, envFrom: [{ prefix: 'FROM_' }], command: [given] }).command).toEqual([
    word,
  ]);
});

describe('the annotation', () => {
  const on = { [annotations.warm]: 'true' };
  const created = (stage) =>
    stage.effects.filter(({ kind }) => kind === 'createPod').map(({ input: { warm: plan } }) => plan?.worker.most);
  const spec = (outer, own) => ({
    main: { metadata: { annotations: outer }, steps: [[{ name: 'a', template: 'own' }]] },
    templates: [{ name: 'own', metadata: { annotations: own }, container: { image: 'a', command: ['hang'] } }],
  });

  test.for([
    { name: 'is off by default', most: undefined },
    { name: 'of the workflow counts', workflow: on, most: 8 },
    { name: 'of the defaults counts', config: { workflowDefaults: { metadata: { annotations: on } } }, most: 8 },
    { name: 'of a template counts for those inside it', outer: { ...on, [annotations.warmWorkers]: '3' }, most: 3 },
    {
      name: 'of the innermost template goes first',
      workflow: on,
      outer: on,
      own: { [annotations.warm]: 'false' },
      most: undefined,
    },
  ])('$name', ({ workflow, config, outer, own, most }) => {
    expect(created(new Stage(spec(outer, own), { annotations: workflow, config }))).toEqual([most]);
  });

  test.for([
    [{ [annotations.warm]: 'yes' }, 'must be "true" or "false"'],
    [{ [annotations.warmWorkers]: '0' }, 'must be a whole number from 1 to 100'],
  ])('%o is refused', ([own, message]) => {
    expect(new Stage(spec({}, own)).status.message).toContain(message);
  });

  test.for([
    ['the next group', '{ name: b, template: ok }', 1],
    ['a step that may be skipped', '{ name: b, template: ok, when: "1 == 1" }', 0],
    [
      'a step whose image is not known yet',
      '{ name: b, template: any, arguments: { parameters: [{ name: image, value: a }] } }',
      0,
    ],
  ])('starts a worker ahead, or not, for %s', ([, next, count]) => {
    const any =
      '{ name: any, inputs: { parameters: [{ name: image }] }, container: { image: "{{inputs.parameters.image}}", command: [a] } }';
    const { effects } = new Stage(
      `{ main: { steps: [[{ name: a, template: hang }], [${next}]] }, templates: [${any}] }`,
      { annotations: on },
    );
    const shapes = effects.filter(({ kind }) => kind === 'expectWorker').map(({ input: { worker } }) => worker.shape);
    expect(shapes).toEqual(Array(count).fill(effects.find(({ kind }) => kind === 'createPod').input.warm.worker.shape));
  });
});
