import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, open, readdir, symlink, writeFile } from 'node:fs/promises';
import { type AddressInfo, type Server, createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { tool } from '@tiphys/scripts';
import { exposedPorts } from '../cluster.ts';
import { createCertificates, kubeconfigFor } from './certificates.ts';
import { type Cgroup, createCgroups, planCgroups } from './cgroups.ts';
import { apiPort, nodeAddress, nodeName, podRange, serviceRange, stateMount } from './layout.ts';
import { nodeSettings } from './node-settings.ts';
import { cgroupName, writeRecord } from './record.ts';
import type { Handover } from './supervisor.ts';
import { volumeFolder } from './volumes.ts';

/** Starts a new cluster in an empty folder. It outlives this process. */
export async function boot(folder: string): Promise<void> {
  const [kubernetes, runtime] = await Promise.all([tool('kubernetes'), tool('container-runtime')]);
  const cgroups = await planCgroups(cgroupName(folder));
  const listeners = {
    api: await listenOnLoopback(0),
    server: await listenOnLoopback(exposedPorts.server.hostPort),
    s3: await listenOnLoopback(exposedPorts.s3.hostPort),
  };
  try {
    const ports = { api: portOf(listeners.api), server: portOf(listeners.server), s3: portOf(listeners.s3) };
    await writeConfiguration(folder, join(runtime, 'root'), ports.api);
    // Recorded before they exist, so that `stop` finds them whenever this process is killed.
    await writeRecord(folder, { cgroups, ports });
    await createCgroups(cgroups);

    const child = await spawnInit(folder, cgroups, await environment(kubernetes, join(runtime, 'root')));
    await writeRecord(folder, { cgroups, ports, pid: child.pid });
    const send = (message: Handover, listener?: Server): unknown => child.send(message, listener, () => {});
    send({ relayTo: apiPort }, listeners.api);
    send({ relayTo: exposedPorts.server.nodePort }, listeners.server);
    send({ relayTo: exposedPorts.s3.nodePort }, listeners.s3);
    send('complete');
    await Promise.race([once(child, 'message'), once(child, 'exit')]);
    if (child.connected) child.disconnect();
    child.unref();
  } finally {
    for (const listener of Object.values(listeners)) listener.close();
  }
}

/** Listens on the given port if it is free, and otherwise on any, so that several clusters can run. */
async function listenOnLoopback(port: number): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
    return server;
  } catch (error) {
    if (port === 0) throw error;
    return listenOnLoopback(0);
  }
}

function portOf(server: Server): number {
  return (server.address() as AddressInfo).port;
}

async function writeConfiguration(folder: string, runtimeRoot: string, hostApiPort: number): Promise<void> {
  await mkdir(join(folder, 'logs'), { recursive: true, mode: 0o700 });
  const pki = join(folder, 'pki');
  await createCertificates(pki);
  const server = `https://127.0.0.1:${apiPort}`;
  const files = {
    ...nodeSettings(join(runtimeRoot, 'usr/lib/cni')),
    'admin.kubeconfig': await kubeconfigFor(pki, 'admin', server),
    'kubelet.kubeconfig': await kubeconfigFor(pki, 'kubelet', server),
  };
  for (const [name, content] of Object.entries(files)) {
    const file = join(folder, 'config', name);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  }
  const kubeconfig = await kubeconfigFor(pki, 'admin', `https://127.0.0.1:${hostApiPort}`);
  await writeFile(join(folder, 'kubeconfig'), kubeconfig, { mode: 0o600 });

  // Debian makes these links when it installs the package, and it is only unpacked.
  await mkdir(join(folder, 'bin'));
  for (const name of ['iptables', 'iptables-save', 'iptables-restore']) {
    await symlink(join(runtimeRoot, 'usr/sbin/xtables-nft-multi'), join(folder, 'bin', name));
  }
}

/** Nothing of the caller's environment, such as a proxy or a credential, reaches the cluster. */
async function environment(kubernetes: string, runtimeRoot: string): Promise<NodeJS.ProcessEnv> {
  const multiarch = (await readdir(join(runtimeRoot, 'usr/lib'))).find((name) => name.endsWith('-linux-gnu'));
  const libraries = `${runtimeRoot}/usr/lib/${multiarch}`;
  const ownPrograms = [`${stateMount}/bin`, `${kubernetes}/bin`, `${runtimeRoot}/usr/bin`, `${runtimeRoot}/usr/sbin`];
  return {
    PATH: [...ownPrograms, '/usr/sbin', '/usr/bin', '/sbin', '/bin'].join(':'),
    LD_LIBRARY_PATH: libraries,
    XTABLES_LIBDIR: `${libraries}/xtables`,
    SSL_CERT_FILE: `${stateMount}/pki/ca.crt`,
    // The components are Go programs. On a small machine, CPU is scarcer than memory.
    GOGC: '300',
    STATE_MOUNT: stateMount,
    VOLUME_FOLDER: volumeFolder,
    NODE_NAME: nodeName,
    NODE_ADDRESS: nodeAddress,
    POD_RANGE: podRange,
    SERVICE_RANGE: serviceRange,
  };
}

async function spawnInit(folder: string, cgroups: Cgroup[], env: NodeJS.ProcessEnv): Promise<ChildProcess> {
  await using log = await open(join(folder, 'logs/supervisor.log'), 'a');
  const namespaces = ['--pid', '--mount', '--net', '--uts', '--ipc', '--fork', '--kill-child', '--mount-proc'];
  const init = [
    'sh',
    join(import.meta.dirname, 'init.sh'),
    process.execPath,
    join(import.meta.dirname, 'supervisor.ts'),
  ];
  const child = spawn('unshare', [...namespaces, ...init], {
    cwd: folder,
    detached: true,
    stdio: ['ignore', log.fd, log.fd, 'ipc'],
    env: {
      ...env,
      CGROUP_FOLDERS: cgroups.map((cgroup) => cgroup.folder).join('\n'),
      CGROUP_V1_HIERARCHIES: cgroups.flatMap((cgroup) => cgroup.controllers ?? []).join(' '),
    },
  });
  await once(child, 'spawn');
  return child;
}
