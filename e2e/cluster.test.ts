import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { busyboxLayer, layerOf } from '@tiphys/images';
import { resources } from '@tiphys/kube';
import { capture } from '@tiphys/scripts';
import { describe, expect, test } from 'vitest';
import { client, cluster, kubectlIn, systemNamespace, tiphys, useSandbox, watchUntil } from './support/index.ts';

const sandbox = useSandbox('cluster');
const system = kubectlIn(systemNamespace);

/** Runs a bare pod to success and returns its log. */
async function runPod(container, spec = {}) {
  const { metadata } = await client.create(resources.pods, {
    metadata: { namespace: sandbox.name, generateName: 'bare-' },
    spec: { restartPolicy: 'Never', containers: [{ name: 'main', ...container }], ...spec },
  });
  const selection = { namespace: sandbox.name, fieldSelector: `metadata.name=${metadata.name}` };
  const phase = await watchUntil(
    resources.pods,
    selection,
    ([pod]) => /Succeeded|Failed/.exec(pod?.status?.phase)?.[0],
  );
  const log = await sandbox.kubectl(['logs', metadata.name]);
  // Even a finished pod holds on to its claims.
  await client.delete(resources.pods, metadata);
  expect(phase, log).toBe('Succeeded');
  return log;
}

test('a claim binds, a user other than root writes to it, and its volume goes with it', async () => {
  const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  await sandbox.apply({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'work' }, spec });
  await runPod(
    { image: 'busybox', command: ['touch', '/work/file'], volumeMounts: [{ name: 'work', mountPath: '/work' }] },
    { securityContext: { runAsUser: 4242 }, volumes: [{ name: 'work', persistentVolumeClaim: { claimName: 'work' } }] },
  );
  const volume = await sandbox.kubectl(['get', 'pvc/work', '--output=jsonpath={.spec.volumeName}']);
  expect(volume).toMatch(/^pvc-/);

  await sandbox.kubectl(['delete', 'pvc/work', '--wait=false']);
  await sandbox.kubectl(['wait', '--for=delete', `pv/${volume}`, '--timeout=180s']);
});

test('a watch that names no resource version starts, though nothing of its kind changes', async () => {
  const path = '/apis/storage.k8s.io/v1/storageclasses?watch=true&timeoutSeconds=5';
  const [first] = (await system(['get', '--raw', path])).split('\n');
  expect(JSON.parse(first)).toMatchObject({ type: 'ADDED', object: { metadata: { name: 'standard' } } });
});

test('the artifact store refuses a caller with no credentials, from a pod and from the host', async () => {
  const script = 'wget -O- http://minio.argo:9000/my-bucket/ 2>&1 || true';
  expect(await runPod({ image: 'busybox', command: ['sh', '-c', script] })).toContain('403');
  expect((await fetch(`http://${await cluster.address('s3')}/my-bucket/`)).status).toBe(403);
});

test("the executor's image has git with both transports, the public authorities, and a user that is not root", async () => {
  const path = '{.spec.template.spec.containers[0].env[?(@.name=="ARGO_EXECUTOR_IMAGE")].value}';
  const image = await system(['get', 'deployment/workflow-controller', `--output=jsonpath=${path}`]);
  const script = `set -e; git --version; ssh -V; "$(git --exec-path)/git-remote-https" 2>&1 || true
    test -s /etc/ssl/certs/ca-certificates.crt; node --print 'os.userInfo().uid'`;
  const log = await runPod({ image, command: ['sh', '-c', script] }, { securityContext: { runAsNonRoot: true } });
  for (const expected of ['git version', 'OpenSSH', 'usage: git remote-curl', '8737']) expect(log).toContain(expected);
});

test.each([
  ['create', 'pods', '--subresource=exec'],
  ['list', 'secrets'],
  ['create', 'serviceaccounts', '--subresource=token'],
  ['create', 'rolebindings'],
  ['update', 'leases'],
])("the controller may not %s %s in a user's namespace", async (...request) => {
  const account = `--as=system:serviceaccount:${systemNamespace}:workflow-controller`;
  expect((await sandbox.kubectl.attempt(['auth', 'can-i', account, ...request])).stdout).toBe('no\n');
});

/** Runs `tiphys load` on an archive as `docker save` writes it, of an image that prints `greeting`. */
async function loadSaved(names, layers, greeting) {
  using scratch = mkdtempDisposableSync(join(tmpdir(), 'tiphys-load-'));
  const config = JSON.stringify({
    os: 'linux',
    architecture: process.arch === 'x64' ? 'amd64' : process.arch,
    rootfs: { type: 'layers', diff_ids: layers.map((layer) => layer.digest) },
    config: { Cmd: ['/bin/echo', greeting] },
  });
  const configFile = `${createHash('sha256').update(config).digest('hex')}.json`;
  const layerFiles = Object.fromEntries(layers.map((layer, index) => [`${index}/layer.tar`, layer.bytes]));
  const manifest = JSON.stringify([{ Config: configFile, RepoTags: names, Layers: Object.keys(layerFiles) }]);
  const files = { 'manifest.json': manifest, [configFile]: config, ...layerFiles };
  for (const index of layers.keys()) mkdirSync(join(scratch.path, String(index)));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(scratch.path, name), content);
  await capture('tar', ['-cf', 'image.tar', ...Object.keys(files)], { cwd: scratch.path });
  await tiphys(['load', join(scratch.path, 'image.tar')]);
}

describe('tiphys load', () => {
  // Only a sealed cluster has a registry to pull from.
  const imagePullPolicy = cluster.isSealed ? 'Always' : 'Never';

  test('adds an image from `docker save`', async () => {
    const image = `loaded/${sandbox.name}:1`;
    const greeting = randomUUID();
    await loadSaved([image], [await busyboxLayer()], greeting);
    expect(await runPod({ image, imagePullPolicy })).toBe(`${greeting}\n`);
  });

  test('adds archives at the same time, whose many tags share a repository and its layers', async () => {
    const layers = [await busyboxLayer()];
    while (layers.length < 20) layers.push(await layerOf({ [`/${layers.length}`]: { content: randomUUID() } }));
    const greetings = ['one', 'two', 'three'];
    const namesOf = (greeting) => Array.from({ length: 12 }, (_, tag) => `shared/${sandbox.name}:${greeting}-${tag}`);

    await Promise.all(greetings.map((greeting) => loadSaved(namesOf(greeting), layers, greeting)));
    const logs = greetings.map((greeting) => runPod({ image: namesOf(greeting).at(-1), imagePullPolicy }));
    expect(await Promise.all(logs)).toEqual(['one\n', 'two\n', 'three\n']);
  });

  test.each(['no-such-file.tar', 'package.json'])('names %s, which it cannot load', async (file) => {
    expect(await tiphys.attempt(['load', file])).toMatchObject({ code: 1, stderr: expect.stringContaining(file) });
  });
});

describe.runIf(cluster.provider === 'native')('the native cluster', () => {
  test('has a stand-in for argosay', async () => {
    const script = `/argosay; /argosay echo hi /new/file; /argosay cat /new/file; /argosay sleep 0
      /argosay assert_contains /new/file bye || echo absent; /argosay exit 3; echo $?`;
    const log = await runPod({ image: 'argoproj/argosay:v2', command: ['bash', '-c', script] });
    expect(log).toBe('hello argo\nhi\nabsent\n3\n');
  });

  test("has a kubelet that refuses both a stranger and a pod's own account", async () => {
    const script = `const url = 'https://' + process.env.NODE_IP + ':10250/pods';
      const token = fs.readFileSync('/var/run/secrets/kubernetes.io/serviceaccount/token', 'utf8');
      for (const headers of [{}, { authorization: 'Bearer ' + token }]) console.log((await fetch(url, { headers })).status);`;
    const env = [
      { name: 'NODE_IP', valueFrom: { fieldRef: { fieldPath: 'status.hostIP' } } },
      { name: 'NODE_EXTRA_CA_CERTS', value: '/var/run/secrets/kubernetes.io/serviceaccount/ca.crt' },
    ];
    expect(await runPod({ image: 'node:24-slim', command: ['node', '--eval', script], env })).toBe('401\n403\n');
  });

  test('has no route out', async () => {
    const routes = await runPod({ image: 'busybox', command: ['ip', 'route'] }, { hostNetwork: true });
    expect(routes.match(/^\S+ dev \S+/gm)).toEqual(['10.96.0.0/16 dev cni0', '10.244.0.0/22 dev cni0']);
    expect(routes).not.toContain('via');
  });
});
