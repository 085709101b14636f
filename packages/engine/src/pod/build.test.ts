import { decode, podSpecSchema } from '@tiphys/core';
import { describe, expect, test } from 'vitest';
import { StepError } from '../step-error.ts';
import { containerOf, names, plan, podOf, repository, variableOf } from './testing/pods.ts';

const container = 'container: {image: i, command: [run]}';
const input = (path) => `inputs: {artifacts: [{name: a, path: ${path}, raw: {data: x}}]}`;
const output = 'outputs: {parameters: [{name: p, valueFrom: {path: /out/p}}]}';
const virtual = 'tolerations: [{key: virtual-kubelet.io/provider, operator: Exists}]';
const onVolume = `volumes: [{name: v, emptyDir: {}}]
container: {image: i, command: [run], volumeMounts: [{name: v, mountPath: /v, readOnly: true}]}`;
const lines = (...parts) => parts.join('\n');
const commandOf = (pod, name = 'main') => containerOf(pod, name).command.join(' ');
const stepOf = (pod) => JSON.parse(variableOf(containerOf(pod, 'wait'), 'TIPHYS_STEP').replaceAll('$$', () => '$'));

describe('a plain step', () => {
  test('is the container and nothing else', () => {
    const { pod, configMaps } = plan('container: {name: "", image: i, args: [a], resources: {}}', { onExit: true });
    expect(pod.spec).toEqual({
      restartPolicy: 'Never',
      shareProcessNamespace: true,
      containers: [{ name: 'main', image: 'i', args: ['a'], env: expect.any(Array), lifecycle: expect.any(Object) }],
    });
    expect(Object.fromEntries(pod.spec.containers[0].env.map(({ name, value }) => [name, value]))).toEqual({
      ARGO_CONTAINER_NAME: 'main',
      ARGO_NODE_ID: 'wf-1',
      ARGO_WORKFLOW_NAME: 'wf',
      ARGO_INCLUDE_SCRIPT_OUTPUT: 'false',
      ARGO_DEADLINE: '0001-01-01T00:00:00Z',
      ARGO_PROGRESS_FILE: '/dev/null',
    });
    expect(pod.metadata).toMatchObject({
      labels: { 'workflows.argoproj.io/workflow': 'wf', 'workflows.argoproj.io/on-exit': 'true' },
      annotations: { 'workflows.argoproj.io/node-id': 'wf-1', 'workflows.argoproj.io/attempt': 'a1' },
      ownerReferences: [{ uid: 'uid', controller: true }],
      finalizers: ['workflows.argoproj.io/status'],
    });
    expect(configMaps).toEqual([]);
  });

  test('mounts its script from an immutable ConfigMap that is named by content and workflow', () => {
    const script = (source) => `script: {image: i, command: [sh], args: [-e], source: ${source}}`;
    const { pod, configMaps } = plan(script('one'));
    expect(pod.spec.containers).toMatchObject([{ command: ['sh'], args: ['-e', '/argo/staging/script'] }]);
    expect(configMaps).toMatchObject([{ immutable: true, data: { script: 'one' } }]);
    const namesake = { workflow: { name: 'wf', namespace: 'ns', uid: 'other' } };
    const plans = [plan(script('one')), plan(script('one')), plan(script('two')), plan(script('one'), namesake)];
    expect(new Set(plans.map(({ configMaps }) => configMaps[0].metadata.name)).size).toBe(3);
  });

  test.each([
    { node: 'a kubelet', more: '', want: ['/argo/staging writable', '/argo/staging/script'] },
    { node: 'a virtual node', more: virtual, want: ['/argo/staging'] },
  ])("mounts its script's folder as $node allows", ({ more, want }) => {
    const [{ volumeMounts }] = podOf(lines('script: {image: i, command: [sh], source: s}', more)).spec.containers;
    expect(volumeMounts.map(({ mountPath, readOnly }) => `${mountPath}${readOnly ? '' : ' writable'}`)).toEqual(want);
  });

  test("takes the template's settings before the workflow's, and cannot shed the controller's labels", () => {
    const spec = {
      nodeSelector: { a: '1' },
      serviceAccountName: 'outer',
      automountServiceAccountToken: true,
      podPriorityClassName: 'high',
      podResources: { limits: { cpu: '1' } },
      hostAliases: [{ ip: '1' }],
      podMetadata: { labels: { team: 'a', 'workflows.argoproj.io/completed': 'true' } },
    };
    const own = 'nodeSelector: {b: "2"}\nserviceAccountName: ""\nautomountServiceAccountToken: false';
    const pod = podOf(lines(container, own, 'hostAliases: [{ip: "2"}]', 'metadata: {labels: {team: b}}'), { spec });
    expect(pod.spec.nodeSelector).toEqual({ b: '2' });
    expect(pod.spec).toMatchObject({
      serviceAccountName: 'outer',
      automountServiceAccountToken: false,
      priorityClassName: 'high',
      resources: spec.podResources,
      hostAliases: [{ ip: '1' }, { ip: '2' }],
    });
    expect(pod.metadata.labels).toMatchObject({ team: 'b', 'workflows.argoproj.io/completed': 'false' });
  });

  test('has only the volumes that it mounts, or that a patch adds', () => {
    const spec = { volumes: [{ name: 'v', hostPath: { path: '/' } }], podSpecPatch: 'volumes: [{name: p}]' };
    const { volumes } = podOf(onVolume, { spec, claims: [{ name: 'claim' }] }).spec;
    expect(volumes).toEqual([{ name: 'p' }, { name: 'v', emptyDir: {} }]);
  });

  test('is built on the configured main container, then patched by the workflow, then by the template', () => {
    const config = { mainContainer: { workingDir: '/a', tty: true, image: 'default' } };
    const podSpecPatch = 'containers: [{name: main, workingDir: /b, stdin: true}, {name: wait, tty: true}]';
    const template = lines(container, "podSpecPatch: 'containers: [{name: main, workingDir: /c}]'");
    expect(podOf(template, { config, spec: { podSpecPatch } }).spec.containers).toMatchObject([
      { image: 'i', tty: true, stdin: true, workingDir: '/c' },
    ]);
  });

  test('keeps a retry off earlier hosts in every term of its affinity', () => {
    const terms = '{nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}, {}]}';
    const affinity = `affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: ${terms}}}`;
    const { nodeAffinity } = podOf(lines(container, affinity), { avoidHosts: ['n1'] }).spec.affinity;
    const avoid = { key: 'kubernetes.io/hostname', operator: 'NotIn', values: ['n1'] };
    expect(nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms).toEqual([
      { matchExpressions: [{ key: 'a', operator: 'Exists' }, avoid] },
      { matchExpressions: [avoid] },
    ]);
  });

  test.each([
    ['an init container', 'initContainers: [{name: first, image: i}]'],
    ['a daemon', 'daemon: true'],
    ['an optional input that nobody gave', 'inputs: {artifacts: [{name: a, path: /a, optional: true}]}'],
    ['an output of fixed value', 'outputs: {parameters: [{name: p, value: v}]}'],
  ])('stays plain with %s', (_, more) => {
    expect(names(podOf(lines(container, more), { archiveLocation: repository }).spec.containers)).toEqual(['main']);
  });
});

describe('a wrapped step', () => {
  test.each([
    ['an input artifact on a volume', lines(onVolume, input('/v/a')), {}],
    ['an output file', lines(container, output), {}],
    ['an output artifact', lines(container, 'outputs: {artifacts: [{name: a, path: /a}]}'), {}],
    ['a result that is read', container, { captureResult: true }],
    ['archived logs', container, { archiveLocation: { ...repository, archiveLogs: true } }],
    ['a sidecar', lines(container, 'sidecars: [{name: s, image: i, command: [s]}]'), {}],
    ['a sidecar from a patch', container, { spec: { podSpecPatch: 'containers: [{name: s, command: [s]}]' } }],
    ['a container set', 'containerSet: {containers: [{name: main, image: i, command: [run]}]}', {}],
    ['progress', 'container: {image: i, command: [run], args: ["$(ARGO_PROGRESS_FILE)"]}', {}],
    ['a pause', 'container: {image: i, command: [run], env: [{name: ARGO_DEBUG_PAUSE_AFTER, value: "true"}]}', {}],
    ["a file of Argo's", 'container: {image: i, command: [run], args: [/var/run/argo/ctr/main]}', {}],
    ['large arguments', `container: {image: i, command: [run], args: [${'x'.repeat(140_000)}]}`, {}],
  ])('has the executor and the launcher for %s, and nothing that a virtual node refuses', (_, template, overrides) => {
    const { spec } = podOf(template, { archiveLocation: repository, ...overrides });
    expect(names(spec.containers).slice(0, 2)).toEqual(['wait', 'main']);
    expect(commandOf({ spec })).toMatch(/^\/argo\/launcher\/launcher --state .* -- run$/);
    expect(JSON.stringify(spec)).not.toMatch(/initContainers|fieldRef|downwardAPI|subPath/);
    expect(JSON.stringify(spec).length).toBeLessThan(5000);
    expect(decode(podSpecSchema, spec).problems).toEqual([]);
    expect(names(spec.volumes)).toEqual(expect.arrayContaining(spec.containers.flatMap((c) => names(c.volumeMounts))));
  });

  test('asks for the entrypoint of an image, with the secrets and architecture of the pod', () => {
    const spec = { imagePullSecrets: [{ name: 'pull' }], nodeSelector: { 'kubernetes.io/arch': 'arm64' } };
    expect(plan('container: {image: i}', { captureResult: true, spec }).needs).toEqual([
      { image: 'i', namespace: 'ns', serviceAccountName: 'default', imagePullSecrets: ['pull'], architecture: 'arm64' },
    ]);
  });

  test.each([
    [{ entrypoint: ['e'], cmd: ['c'] }, '[]', ['e', 'c']],
    [{ entrypoint: ['e'], cmd: ['c'] }, '["$(A)"]', ['e', '$(A)']],
    [{ cmd: ['sh', '-c', 'echo $$ $(date)'] }, '[]', ['sh', '-c', 'echo $$$$ $$(date)']],
    [{ cmd: ['c'] }, '[a, b]', ['a', 'b']],
  ])('runs an image with %j and arguments %s as the runtime would', (image, args, want) => {
    for (const source of [{ config: { images: { i: image } } }, { entrypoints: new Map([['i', image]]) }]) {
      const main = containerOf(
        podOf(`container: {image: i, args: ${args}}`, { captureResult: true, ...source }),
        'main',
      );
      expect([...main.command.slice(main.command.indexOf('--') + 1), ...main.args]).toEqual(want);
    }
  });

  test("keeps the kubelet from expanding text in the executor's job", () => {
    const pod = podOf(lines(container, 'inputs: {artifacts: [{name: a, path: /a, raw: {data: "$(HOME) $$"}}]}'));
    expect(variableOf(containerOf(pod, 'wait'), 'TIPHYS_STEP')).toContain('$$(HOME) $$$$');
  });

  test('lets the executor reach files on volumes by itself', () => {
    const pod = podOf(lines(onVolume, input('/v/in'), 'outputs: {parameters: [{name: p, valueFrom: {path: /vv}}]}'));
    expect(containerOf(pod, 'wait').volumeMounts).toContainEqual({ name: 'v', mountPath: '/mainctrfs/v' });
    expect(stepOf(pod).inputs[0].onVolume).toBe('/mainctrfs/v/in');
    expect(stepOf(pod).parameters[0].onVolume).toBeUndefined();
  });

  test("gives the store's Secret, and the executor's token, to the executor alone", () => {
    const template = lines(
      container,
      'outputs: {artifacts: [{name: a, path: /a}]}',
      'executor: {serviceAccountName: e}',
    );
    const pod = podOf(template, { archiveLocation: repository });
    expect(pod.spec.volumes.flatMap(({ secret }) => secret?.secretName ?? [])).toEqual([
      'cred',
      'e.service-account-token',
    ]);
    expect(names(containerOf(pod, 'main').volumeMounts)).toEqual(['var-run-argo', 'argo-launcher']);
  });

  test('is made again for the architecture that the last pod found', () => {
    const { pod, configMaps } = plan(lines(container, output), { architecture: 'arm64' });
    expect(pod.spec.nodeSelector).toEqual({ 'kubernetes.io/arch': 'arm64' });
    expect(configMaps[0].binaryData).toEqual({ launcher: 'eQ==' });
  });

  test('runs a data template in the executor alone', () => {
    const { pod, configMaps } = plan('data: {source: {artifactPaths: {name: s, s3: {key: k}}}}', {
      archiveLocation: repository,
    });
    expect([pod.spec.containers, configMaps]).toMatchObject([[{ name: 'main', image: 'executor' }], []]);
  });

  test('leaves the request as it was', () => {
    const freeze = (value) => {
      if (typeof value === 'object') Object.values(Object.freeze(value)).forEach(freeze);
      return value;
    };
    const main = { image: 'i', command: ['c'], source: 's', args: [], env: [{ name: 'A' }], volumeMounts: [] };
    const template = { script: main, sidecars: [{ name: 's', image: 'i', command: ['c'], mirrorVolumeMounts: true }] };
    const config = { executor: { env: [{ name: 'B' }] }, mainContainer: { env: [{ name: 'C' }] } };
    expect(names(podOf('{}', freeze({ template, config })).spec.containers)).toEqual(['wait', 'main', 's']);
  });
});

test('a data source with a bucket and no key is the whole bucket', () => {
  const template = 'data: { source: { artifactPaths: { name: all, s3: { bucket: other } } } }';
  const pod = podOf(template, { archiveLocation: repository });
  const { data } = JSON.parse(variableOf(containerOf(pod, 'main'), 'TIPHYS_STEP'));
  expect(data.source.artifactPaths.s3).toEqual({ bucket: 'other', key: '/' });
});

describe('on a virtual node', () => {
  test('a plain step gets a command to go with its arguments', () => {
    const template = lines('container: {image: i, args: [a]}', virtual);
    expect(plan(template).needs).toHaveLength(1);
    const pod = podOf(template, { entrypoints: new Map([['i', { entrypoint: ['e'] }]]) });
    expect(pod.spec.containers).toMatchObject([{ command: ['e'], args: ['a'] }]);
  });

  test('the shell copies the launcher, and the executor is told of no termination message', () => {
    const pod = podOf(lines(container, output, virtual));
    expect(commandOf(pod)).toMatch(/^\/bin\/sh -c cp /);
    expect(stepOf(pod)).not.toHaveProperty('messageSharers');
  });
});

test.each([
  [
    'container: {image: i, volumeMounts: [{name: wrok, mountPath: /w}]}\nvolumes: [{name: work}]',
    /'wrok' not found.*"work"/,
  ],
  [lines(container, 'outputs: {artifacts: [{name: a, path: /a}]}'), /"a" has no complete location.*repository/],
  [lines(container, 'inputs: {artifacts: [{name: a, path: /a, plugin: {name: p, key: k}}]}'), /"p" is not among/],
  [lines(container, output, 'nodeSelector: {kubernetes.io/arch: s390x}'), /not built for s390x/],
  [lines(container, "podSpecPatch: 'containers: [{name: main, $patch: delete}]'"), /removes the container "main"/],
  [lines('containerSet: {containers: [{name: a, image: i, command: [c]}]}', output), /needs a container named "main"/],
  ['containerSet: {retryStrategy: {retries: x}, containers: [{name: a, command: [c]}]}', /retries must be a whole/],
  [`script: {image: i, source: ${'x'.repeat(8_400_000)}}`, /the limit is 8 MiB/],
])('refusal %# names its cause', (template, message) => {
  expect(() => plan(template)).toThrow(message);
  expect(() => plan(template)).toThrow(StepError);
});
