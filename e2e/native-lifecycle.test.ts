import { closeSync, existsSync, openSync, readFileSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { chooseCluster, kubectl } from '@tiphys/cluster';
import { expect, test } from 'vitest';
import { cluster as shared, eventually, tiphys } from './support/index.ts';

const env = { TIPHYS_CLUSTER: 'lifecycle-test', TIPHYS_PROVIDER: 'native', TIPHYS_NODES: undefined };
const cluster = await chooseCluster(env);
const record = () => JSON.parse(readFileSync(join(cluster.folder, 'native.json'), 'utf8'));

/** Living processes in a PID namespace. Pods have their own below it, which the kernel ends with it. */
function processesIn(namespace) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return readlinkSync(`/proc/${pid}/ns/pid`) === namespace && readFileSync(`/proc/${pid}/cmdline`).length > 0;
    } catch {
      return false;
    }
  });
}

function hostState() {
  const settings = [
    'vm/overcommit_memory',
    'vm/panic_on_oom',
    'kernel/panic',
    'kernel/hostname',
    'net/ipv4/ip_forward',
  ];
  const files = [
    '/proc/self/mountinfo',
    '/proc/net/route',
    '/etc/resolv.conf',
    ...settings.map((name) => `/proc/sys/${name}`),
  ];
  const folders = ['/var/lib/kubelet', '/var/lib/containerd', '/var/log/pods', '/run/containerd', '/tmp/hostpath_pv'];
  return { files: files.map((file) => readFileSync(file, 'utf8')), folders: folders.filter(existsSync) };
}

/** The local addresses that listen on a TCP port of the host, in the kernel's hexadecimal. */
function listenersOn(port) {
  const sockets = ['tcp', 'tcp6'].filter((name) => existsSync(`/proc/net/${name}`));
  const table = sockets.map((name) => readFileSync(`/proc/net/${name}`, 'utf8')).join('');
  const hex = port.toString(16).toUpperCase().padStart(4, '0');
  return Array.from(table.matchAll(new RegExp(`: (\\w+):${hex} \\S+ 0A `, 'g')), ([, address]) => address);
}

test.runIf(shared.isSealed)('up recovers after a kill, and down leaves nothing', async ({ onTestFinished }) => {
  onTestFinished(() => cluster.stop());
  await cluster.stop();
  const before = hostState();

  // Killed with a pod running, the cluster leaves cgroups several levels deep and a folder full of state.
  await cluster.start();
  const sleeper = ['run', 'sleeper', '--image=registry.k8s.io/pause:3.10'];
  await eventually(async () => expect(await kubectl(cluster, sleeper)).toContain('created'));
  await kubectl(cluster, ['wait', '--for=condition=Ready', 'pod/sleeper', '--timeout=180s']);
  const killed = record();
  process.kill(killed.pid, 'SIGKILL');
  await eventually(async () => expect(await cluster.isRunning()).toBe(false));
  expect(existsSync(join(killed.cgroups[0].folder, 'kubepods'))).toBe(true);
  expect((await tiphys.attempt(['env'], { env })).stderr).toContain('Start one with `tiphys up`');

  const ups = await Promise.all([1, 2].map(() => tiphys.attempt(['up'], { env, timeoutMs: 400_000 })));
  for (const { code, stderr } of ups) expect(code, stderr).toBe(0);
  expect(ups.filter(({ stderr }) => stderr.includes('Starting a native cluster'))).toHaveLength(1);
  const ready = [
    'get',
    'deployment/workflow-controller',
    '--namespace=argo',
    '--output=jsonpath={.status.readyReplicas}',
  ];
  expect(await kubectl(cluster, ready)).toBe('1');

  const { pid, cgroups, ports } = record();
  const namespace = readlinkSync(`/proc/${pid}/ns/pid_for_children`);
  // Held open, or the kernel could give the freed namespace's number to a pod of the shared cluster.
  const held = openSync(`/proc/${pid}/ns/pid_for_children`, 'r');
  onTestFinished(() => closeSync(held));
  expect(processesIn(namespace).length).toBeGreaterThan(10);
  expect(Object.values(ports).map(listenersOn)).toEqual([['0100007F'], ['0100007F'], ['0100007F']]);
  expect(hostState()).toEqual(before);

  await tiphys(['down'], { env });
  expect(processesIn(namespace)).toEqual([]);
  expect([cluster.folder, ...cgroups.map(({ folder }) => folder)].filter(existsSync)).toEqual([]);
  expect(Object.values(ports).flatMap(listenersOn)).toEqual([]);
  expect(hostState()).toEqual(before);
});
