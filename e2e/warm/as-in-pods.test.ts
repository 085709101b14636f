// Each workflow runs twice, in pods and in workers, and must end alike.
import { annotations } from '@tiphys/core';
import { beforeAll, expect, test } from 'vitest';
import { busybox, endOf, fromFile, receiving, sequence, sh, single, untilStopped } from '../steps/templates.ts';
import { storedText } from '../steps/store.ts';
import { allNodes, nodeOf, outputOf, useSandbox } from '../support/index.ts';
import { restricted } from '../support/specs.ts';
import { podCounts, warmly } from './support.ts';

const ns = useSandbox('warm-alike');

beforeAll(() =>
  ns.apply(
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings' }, data: { COLOUR: 'red' } },
    { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'token' }, stringData: { value: 'hush-hush' } },
  ),
);

const out = (path = '/tmp/out', more = {}) => ({ outputs: { parameters: [fromFile('out', path, more)] } });
const optional = (path = '/tmp/out') => out(path, { default: 'none' });
const onVolume = { volumeMounts: [{ name: 'work', mountPath: '/work' }] };
const emptyDir = { volumes: [{ name: 'work', emptyDir: {} }] };
const claim = {
  volumeClaimTemplates: [
    {
      metadata: { name: 'work' },
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
    },
  ],
};
const taking = (value) => ({
  arguments: { parameters: [{ name: 'in', value }] },
  inputs: { parameters: [{ name: 'in' }] },
});
const secret = {
  arguments: { parameters: [{ name: 'token', valueFrom: { secretKeyRef: { name: 'token', key: 'value' } } }] },
};
const words = [
  '$(A)',
  '$(B)',
  '$$(A)',
  '$(LATER)',
  '$(COLOUR)',
  '$(PATH)',
  '$(date)',
  '$',
  '$$$',
  '$(',
  'a\nb',
  '',
  'ü',
];

const cases = {
  'exit codes': single({ container: sh('exit 3') }),
  'a termination message': single({ container: sh('echo why >/dev/termination-log; exit 1'), ...optional() }),
  'the log as the message': single({
    container: sh('echo why; exit 1', { terminationMessagePolicy: 'FallbackToLogsOnError' }),
  }),
  'a missing command': single({ container: { ...busybox, command: ['no-such'] }, ...optional() }),
  'a missing output': sequence({
    a: { container: sh('echo 1 >/tmp/out'), ...out() },
    b: { container: sh('true'), ...out() },
  }),
  'a script and its result': sequence({
    a: { script: { ...busybox, command: ['sh'], source: 'echo "$0" $((6 * 7)); echo noise >&2' } },
    b: {
      ...taking('{{steps.a.outputs.result}}'),
      container: sh('ls /argo/staging/script || echo {{inputs.parameters.in}} >/tmp/out'),
      ...out(),
    },
  }),
  'variables and their references': sequence({
    a: {
      container: {
        ...busybox,
        command: ['sh', '-c', 'for word in "$@" "$B" "$C"; do echo "[$word]"; done >/tmp/out', 'sh'],
        args: words,
        env: [
          { name: 'A', value: 'x$$y' },
          { name: 'B', value: '$(A) $(LATER) $(COLOUR)' },
          { name: 'COLOUR', valueFrom: { configMapKeyRef: { name: 'settings', key: 'COLOUR' } } },
          { name: 'C', value: '$(COLOUR) $(KUBERNETES_SERVICE_PORT)' },
          { name: 'LATER', value: 'late' },
        ],
      },
      ...out(),
    },
    b: {
      container: sh('echo "[$A] $(COLOUR) $COLOUR" >/tmp/out', { envFrom: [{ configMapRef: { name: 'settings' } }] }),
      ...out(),
    },
  }),
  'a working directory': sequence({
    a: { container: sh('pwd >out; cd /', { workingDir: '/made/here' }), ...out('/made/here/out') },
    b: { container: sh('rm -r /made', { workingDir: '/made/here' }) },
    c: { container: sh('pwd >out', { workingDir: '/made/here' }), ...out('/made/here/out') },
  }),
  'an emptyDir, which each step finds empty': sequence(
    {
      a: { container: sh('mkdir -p /work/a/b; touch /work/a/b/c /work/.d /dev/shm/e; chmod 0 /work/a', onVolume) },
      b: { container: sh('ls -A /work /dev/shm >/tmp/out', onVolume), ...out() },
    },
    emptyDir,
  ),
  'a claim, which keeps what is declared too': sequence(
    {
      a: { container: sh('echo kept >/work/out', onVolume), ...out('/work/out') },
      b: { container: sh('ln -s /work /tmp/link', onVolume), ...out('/tmp/link/out') },
      c: { container: sh('cat /work/out >/tmp/out', onVolume), ...out() },
    },
    claim,
  ),
  'a claim inside an emptyDir': sequence(
    Object.fromEntries(
      ['echo kept >/work/in/file', 'cp /work/in/file /tmp/out'].map((script, index) => [
        `s${index}`,
        {
          container: sh(script, {
            volumeMounts: [
              { name: 'outer', mountPath: '/work' },
              { name: 'work', mountPath: '/work/in' },
            ],
          }),
          ...optional(),
        },
      ]),
    ),
    { ...claim, volumes: [{ name: 'outer', emptyDir: {} }] },
  ),
  'a file that an earlier step did not declare': sequence({
    a: { container: sh('echo stale >/tmp/out; echo stale >>/etc/passwd') },
    b: { container: sh('true'), ...optional() },
    c: { container: sh('echo stale >>/etc/passwd') },
    d: { container: sh('true'), ...out('/etc/passwd') },
    e: { container: sh('echo changed >/etc/passwd'), ...out('/etc/passwd') },
    f: { container: sh('true'), ...out('/etc/passwd') },
  }),
  'artifacts out, and in on a volume': sequence(
    {
      a: {
        container: sh('mkdir /tmp/d; echo one >/tmp/d/f', onVolume),
        outputs: { artifacts: [{ name: 'd', path: '/tmp/d' }] },
      },
      b: {
        ...receiving({ from: 'a.d', path: '/work/d' }),
        container: sh('cat /work/d/f >/tmp/out', onVolume),
        ...out(),
      },
      c: { container: sh('ls /work >/tmp/out; [ ! -e /tmp/d ]', onVolume), ...out() },
    },
    emptyDir,
  ),
  'an input that is missing': single(
    {
      inputs: { artifacts: [{ name: 'in', path: '/work/in', s3: { key: 'no/such' } }] },
      container: sh('true', onVolume),
    },
    emptyDir,
  ),
  'another user': sequence(
    {
      a: {
        inputs: { artifacts: [{ name: 'in', path: '/work/in', raw: { data: 'raw' } }] },
        container: sh('echo more >>/work/in; cat /work/in >/tmp/out', { ...onVolume, ...restricted }),
        ...out(),
      },
      b: { container: sh('id -u >/tmp/out; ls /work >>/tmp/out', { ...onVolume, ...restricted }), ...out() },
    },
    emptyDir,
  ),
  'a pod for virtual nodes, whose inputs are put into the image': sequence(
    {
      a: {
        inputs: { artifacts: [{ name: 'in', path: '/in/file', raw: { data: 'raw' } }] },
        container: sh('cp /in/file /tmp/out'),
        ...out(),
      },
      b: { container: sh('ls /in >/tmp/out || rm /tmp/out'), ...optional() },
    },
    { tolerations: [{ key: 'virtual-kubelet.io/provider', operator: 'Exists' }] },
  ),
  'an image that gives the command': single({
    container: { image: 'argoproj/argosay:v2', imagePullPolicy: 'IfNotPresent', args: ['echo', 'hi', '/tmp/out'] },
    ...out(),
  }),
  'a large result': sequence({
    a: {
      container: sh(
        'head -c 700000 /dev/urandom | base64 >/tmp/all; head -c 900000 /tmp/all >/tmp/out; rm /tmp/all; tr -c x x </tmp/out >/tmp/x',
      ),
      ...out('/tmp/x'),
    },
  }),
  'a secret parameter': sequence(
    Object.fromEntries(
      ['a', 'b'].map((name) => [
        name,
        { container: sh('echo {{workflow.parameters.token}} >/tmp/out; wc -c </tmp/out >>/tmp/out'), ...out() },
      ]),
    ),
    secret,
  ),
  retries: single({ retryStrategy: { limit: 2 }, container: sh('exit $((1 - {{retries}} / 2))') }),
  'a timeout': single({ timeout: '20s', container: untilStopped('echo bye >/tmp/out'), ...out() }),
  'a deadline': single({ activeDeadlineSeconds: 8, container: untilStopped() }),
  'running out of memory': single({
    container: { ...busybox, command: ['tail', '/dev/zero'], resources: { limits: { memory: '32Mi' } } },
    ...optional(),
  }),
  'progress, and a hook': single(
    { container: sh('echo 1/2 >$ARGO_PROGRESS_FILE; sleep 4') },
    { onExit: 'main', archiveLogs: true },
  ),
};

function outcomeOf(workflow) {
  const plain = (text) =>
    text
      ?.replaceAll(workflow.metadata.name, 'WF')
      .replaceAll(/WF-[\w-]*\d+/g, 'ID')
      .replace(/\(pod: .*/, '');
  const nodes = allNodes(workflow).map(({ name, phase, message, outputs = {} }) => [
    plain(name),
    { phase, message: plain(message), ...outputs, artifacts: outputs.artifacts?.map((artifact) => artifact.name) },
  ]);
  return { phase: workflow.status.phase, nodes: Object.fromEntries(nodes) };
}

test.for(Object.entries(cases))('%s', async ([, workflow]) => {
  const [inPods, inWorkers] = await Promise.all([ns.run(workflow), ns.run(warmly(workflow))]);
  expect(outcomeOf(inWorkers)).toEqual(outcomeOf(inPods));
  expect((await podCounts(ns, inWorkers)).pods).toBe(0);
});

test.for([
  ['an image that has no valid name', { image: 'Not Valid', command: ['true'] }],
  ['a user that is refused', sh('true', { securityContext: { runAsNonRoot: true } })],
  ['a pod that is refused', sh('true', { resources: { requests: { cpu: '2' }, limits: { cpu: '1' } } })],
])('a step that cannot start for %s says so', async ([, container]) => {
  const [inPods, inWorkers] = await Promise.all([ns.run(single({ container })), ns.run(warmly(single({ container })))]);
  const cause = (workflow) =>
    endOf(workflow)
      .replace(/Pod "[^"]*"/, 'Pod')
      .replace(/containers\[\d]|\(pod: .*/, '');
  expect(cause(inWorkers)).toMatch(/^Error: /);
  expect(cause(inWorkers)).toBe(cause(inPods));
});

test('steps that use one secret, or artifacts or none, share a worker, and each has keys of its own', async () => {
  const step = (text) => ({
    container: sh(`echo ${text} >/tmp/out; [ {{workflow.parameters.token}} = hush-$(echo hush) ]`),
    outputs: { artifacts: [{ name: 'out', path: '/tmp/out', archive: { none: {} } }] },
  });
  const plain = { container: sh('test {{workflow.parameters.token}}') };
  const workflow = await ns.run(warmly(sequence({ a: step('one'), b: plain, c: step('two') }, secret)));
  expect(await Promise.all(['a', 'c'].map((name) => storedText(workflow, name, 'out')))).toEqual(['one\n', 'two\n']);
  expect((await podCounts(ns, workflow)).workers).toBe(1);
});

test('a step reads a ConfigMap as it is when the step starts', async () => {
  const configMap = (value) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'changing' },
    data: { VALUE: value },
  });
  await ns.apply(configMap('old'));
  const read = {
    container: sh('echo $VALUE >/tmp/out', { envFrom: [{ configMapRef: { name: 'changing' } }] }),
    ...out(),
  };
  const submitted = await ns.submit(warmly(sequence({ a: read, pause: { container: sh('sleep 6') }, b: read })));
  await ns.waitForNode(submitted, 'a', 'Succeeded');
  await ns.apply(configMap('new'));
  const workflow = await ns.completed(submitted);
  expect(['a', 'b'].map((step) => outputOf(workflow, step, 'out'))).toEqual(['old', 'new']);
});

test('a step that cannot be faithful in a worker, or opts out, has a pod of its own', async () => {
  const workflow = await ns.run(
    warmly(
      sequence({
        sidecar: { container: sh('true'), sidecars: [{ name: 'side', ...sh('true') }] },
        staged: { inputs: { artifacts: [{ name: 'in', path: '/in', raw: { data: 'x' } }] }, container: sh('cat /in') },
        out: { metadata: { annotations: { [annotations.warm]: 'false' } }, container: sh('true') },
      }),
    ),
  );
  expect(nodeOf(workflow, 'WF').phase).toBe('Succeeded');
  const pods = await Promise.all(['sidecar', 'staged', 'out'].map((step) => ns.podOf(workflow, step)));
  expect(pods.map(({ metadata }) => metadata.annotations[annotations.notWarm])).toEqual([
    'it has sidecars',
    'an input artifact must be mounted, which takes an init container',
    undefined,
  ]);
  expect(await podCounts(ns, workflow)).toEqual({ workers: 0, pods: 3 });
});
