import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { certificate } from '@tiphys/net/testing';
import { assert, beforeAll, describe, expect, test } from 'vitest';
import { endOf, fromFile, receiving, sequence, sh, single } from '../steps/templates.ts';
import { installedImages } from '../support/images.ts';
import { eventually, nodeOf, useSandbox } from '../support/index.ts';

const sandbox = useSandbox('admission');

beforeAll(async () => {
  const { name: namespace } = sandbox;
  const tls = await certificate(`webhook.${namespace}.svc`);
  const metadata = { name: 'webhook', labels: { app: 'webhook' } };
  const container = {
    name: 'main',
    image: 'python:alpine3.23',
    imagePullPolicy: 'IfNotPresent',
    command: ['python3', '/webhook/main.py'],
    volumeMounts: [{ name: 'files', mountPath: '/webhook' }],
  };
  const webhook = {
    name: 'admission.e2e.test',
    admissionReviewVersions: ['v1'],
    sideEffects: 'None',
    timeoutSeconds: 30,
    clientConfig: { service: { namespace, name: 'webhook', port: 8443 }, caBundle: btoa(tls.cert) },
    namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': namespace } },
    objectSelector: { matchExpressions: [{ key: 'app', operator: 'DoesNotExist' }] },
    rules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['CREATE'], resources: ['pods'] }],
  };
  const data = { ...tls, 'main.py': readFileSync(join(import.meta.dirname, 'webhook.py'), 'utf8') };
  const volumes = [{ name: 'files', configMap: { name: 'webhook' } }];
  await sandbox.apply(
    { apiVersion: 'v1', kind: 'ConfigMap', metadata, data },
    {
      apiVersion: 'v1',
      kind: 'Pod',
      metadata,
      spec: { containers: [container], volumes, terminationGracePeriodSeconds: 0 },
    },
    { apiVersion: 'v1', kind: 'Service', metadata, spec: { selector: metadata.labels, ports: [{ port: 8443 }] } },
  );
  const configuration = {
    apiVersion: 'admissionregistration.k8s.io/v1',
    kind: 'MutatingWebhookConfiguration',
    metadata: { name: namespace },
    webhooks: [webhook],
  };
  await sandbox.kubectl(['create', '--filename=-'], { input: JSON.stringify(configuration) });
  const probe = ['run', 'probe', '--image=busybox', '--dry-run=server', '--output=json'];
  await eventually(() => sandbox.kubectl(probe).then((pod) => assert.include(pod, '1000650000')));
  return () => sandbox.kubectl(['delete', 'mutatingwebhookconfiguration', namespace]);
});

test.each([
  { injected: 3, bytes: 2500 },
  { injected: 8, bytes: 1500 },
])('with $injected injected containers, an output of $bytes bytes arrives whole', async ({ injected, bytes }) => {
  const value = Array.from({ length: bytes / 40 }, (_, index) =>
    hash('sha256', `${index}`, 'base64url').slice(0, 40),
  ).join('');
  const workflow = await sandbox.run(
    single({
      metadata: { labels: { inject: String(injected) } },
      container: sh(`printf %s ${value} >/tmp/out`),
      outputs: { parameters: [fromFile('out', '/tmp/out')] },
    }),
  );
  expect([endOf(workflow), nodeOf(workflow, 'WF').outputs.parameters[0].value]).toEqual(['Succeeded', value]);
});

describe('where admission gives each pod an arbitrary user', () => {
  test('steps with scripts, volumes and artifacts, the agent and artifact GC run', async () => {
    const onVolume = { volumeMounts: [{ name: 'work', mountPath: '/work' }] };
    const manifest = JSON.stringify({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'webhook' } });
    await sandbox.account('reader', [{ apiGroups: ['', 'argoproj.io'], resources: ['*'], verbs: ['*'] }]);
    const workflow = await sandbox.run(
      sequence(
        {
          write: {
            script: { ...sh('', onVolume), command: ['sh'], source: 'umask 077; id -u >/work/user' },
            outputs: { artifacts: [{ name: 'user', path: '/work/user' }] },
          },
          read: {
            ...receiving({ from: 'write.user', path: '/work/in' }),
            container: sh('cp /work/in /tmp/out', onVolume),
            outputs: { parameters: [fromFile('user', '/tmp/out')] },
          },
          agent: { serviceAccountName: 'reader', resource: { action: 'get', manifest } },
        },
        { volumes: [{ name: 'work', emptyDir: {} }], artifactGC: { strategy: 'OnWorkflowCompletion' } },
      ),
    );
    expect([endOf(workflow), nodeOf(workflow, 'read').outputs.parameters[0].value]).toEqual([
      'Succeeded',
      '1000650000',
    ]);
    await sandbox.waitFor(workflow, (current) => nodeOf(current, 'write').outputs.artifacts[0].deleted);
  });

  test("git clones onto a volume, the step's own git trusts the clone, and ssh gets as far as the network", async () => {
    const { executor: image } = await installedImages();
    const serveGit = `git init -q /tmp/repo; cd /tmp/repo; git -c user.name=e2e -c user.email=e2e@example.invalid commit -qm first --allow-empty
      git branch other; trap exit TERM; git daemon --export-all --base-path=/tmp & wait`;
    const cloning = (path, git) => ({
      arguments: { artifacts: [{ name: 'src', git }] },
      inputs: { artifacts: [{ name: 'src', path }] },
      container: sh(`git -C ${path} log`, { image, volumeMounts: [{ name: 'work', mountPath: '/work' }] }),
    });
    const workflow = await sandbox.run(
      sequence(
        {
          git: {
            daemon: true,
            container: sh(serveGit, { image, readinessProbe: { tcpSocket: { port: 9418 }, periodSeconds: 1 } }),
          },
          plain: cloning('/src', { repo: 'git://{{steps.git.ip}}/repo', revision: 'other' }),
          volume: cloning('/work/src', { repo: 'git://{{steps.git.ip}}/repo', revision: 'other' }),
          ssh: cloning('/src', { repo: 'ssh://git@{{steps.git.ip}}/repo' }),
        },
        { volumes: [{ name: 'work', emptyDir: {} }] },
      ),
    );
    expect(['plain', 'volume'].map((name) => endOf(workflow, name))).toEqual(['Succeeded', 'Succeeded']);
    expect(endOf(workflow, 'ssh')).toContain('port 22: Connection refused');
  });

  test('the controller and the server start', async () => {
    const { controller, server } = await installedImages();
    const rights = [{ apiGroups: ['', 'argoproj.io', 'coordination.k8s.io'], resources: ['*'], verbs: ['*'] }];
    await sandbox.account('service', rights);
    await sandbox.apply({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'workflow-controller-configmap' },
      data: { instanceID: sandbox.name },
    });
    const container = (name, image, probe) => ({
      name,
      image,
      imagePullPolicy: 'IfNotPresent',
      args: ['--namespaced'],
      securityContext: { readOnlyRootFilesystem: true },
      readinessProbe: { httpGet: { path: '/readyz', ...probe }, periodSeconds: 1 },
    });
    const containers = [
      container('controller', controller, { port: 6060 }),
      container('server', server, { port: 2746, scheme: 'HTTPS' }),
    ];
    await sandbox.apply({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: 'services', labels: { a: 'b' } },
      spec: { serviceAccountName: 'service', containers },
    });
    await sandbox.kubectl(['wait', '--for=condition=Ready', 'pod/services', '--timeout=170s']);
    expect(await sandbox.kubectl(['exec', 'services', '--', 'node', '-p', 'process.getuid()'])).toBe('1000650000\n');
    await sandbox.kubectl(['delete', 'pod', 'services']);
  });
});
