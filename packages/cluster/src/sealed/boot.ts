import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, open, readdir, symlink, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import { tool } from '@tiphys/scripts';
import { asset } from '../assets.ts';
import type { ProviderName } from '../cluster.ts';
import type { Listeners, Ports } from '../ports.ts';
import { type Cgroup, createCgroups, planCgroups } from './cgroups.ts';
import { stateMount } from './layout.ts';
import { cgroupName, writeRecord } from './record.ts';
import { registryProgram, registrySettings } from './registry.ts';
import type { Handover, Program } from './supervisor.ts';
import { volumeFolder } from './volumes.ts';

/** What a provider runs on a sealed host, beside the registry. */
export interface HostPlan {
  provider: ProviderName;
  /** The host's own, in a /22. */
  address: string;
  /** Further ranges for the host's bridge. */
  routes: string[];
  /** Further folders whose changes must not reach the machine. */
  overlays: string[];
  iptables: 'nft' | 'legacy';
  /** Where the programs are, beside those of the container runtime. */
  path: string[];
  /** By path under the folder `config`. */
  files: Record<string, string>;
  programs: Program[];
  /** Where the connections to each of the machine's loopback ports go. */
  relays: { host: string; ports: Ports };
}

/** Starts a sealed host in a folder that has its certificates. It outlives this process. */
export async function boot(folder: string, plan: HostPlan, { ports, servers }: Listeners): Promise<void> {
  const runtime = join(await tool('container-runtime'), 'root');
  const cgroups = await planCgroups(cgroupName(folder));
  await writeFiles(folder, plan, runtime);
  // Recorded before they exist, so that `stop` finds them whenever this process is killed.
  await writeRecord(folder, plan.provider, { cgroups, ports });
  await createCgroups(cgroups);

  const child = await spawnInit(folder, cgroups, await environment(plan, runtime));
  await writeRecord(folder, plan.provider, { cgroups, ports, pid: child.pid });
  for (const name of ['api', 'server', 's3'] as const) {
    const relay: Handover = { relayTo: { host: plan.relays.host, port: plan.relays.ports[name] } };
    child.send(relay, servers[name], () => {});
  }
  const run: Handover = { programs: [registryProgram, ...plan.programs], apiPort: plan.relays.ports.api };
  child.send(run, () => {});
  await Promise.race([once(child, 'message'), once(child, 'exit')]);
  if (child.connected) child.disconnect();
  child.unref();
}

async function writeFiles(folder: string, { files, address, iptables }: HostPlan, runtime: string): Promise<void> {
  await mkdir(join(folder, 'logs'), { recursive: true, mode: 0o700 });
  for (const name of ['init.sh', 'kernel-settings.sh']) await writeFile(join(folder, name), await asset(name));
  for (const [name, content] of Object.entries({ ...files, 'registry.json': registrySettings(address) })) {
    const file = join(folder, 'config', name);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content);
  }
  // Debian makes these links when it installs the package, and it is only unpacked.
  await mkdir(join(folder, 'bin'));
  for (const name of ['iptables', 'iptables-save', 'iptables-restore']) {
    await symlink(join(runtime, `usr/sbin/xtables-${iptables}-multi`), join(folder, 'bin', name));
  }
}

/** Nothing of the caller's environment, such as a proxy or a credential, reaches the cluster. */
async function environment(plan: HostPlan, runtime: string): Promise<NodeJS.ProcessEnv> {
  const multiarch = (await readdir(join(runtime, 'usr/lib'))).find((name) => name.endsWith('-linux-gnu'));
  const libraries = `${runtime}/usr/lib/${multiarch}`;
  const ownPrograms = [`${stateMount}/bin`, ...plan.path, `${runtime}/usr/bin`, `${runtime}/usr/sbin`];
  return {
    PATH: [...ownPrograms, '/usr/sbin', '/usr/bin', '/sbin', '/bin'].join(':'),
    LD_LIBRARY_PATH: libraries,
    XTABLES_LIBDIR: `${libraries}/xtables`,
    SSL_CERT_FILE: `${stateMount}/pki/ca.crt`,
    // The components are Go programs. On a small machine, CPU is scarcer than memory.
    GOGC: '300',
    STATE_MOUNT: stateMount,
    VOLUME_FOLDER: volumeFolder,
    HOST_NAME: 'tiphys',
    HOST_ADDRESS: plan.address,
    MORE_ROUTES: plan.routes.join(' '),
    MORE_OVERLAYS: plan.overlays.join(' '),
  };
}

async function spawnInit(folder: string, cgroups: Cgroup[], env: NodeJS.ProcessEnv): Promise<ChildProcess> {
  await using log = await open(join(folder, 'logs/supervisor.log'), 'a');
  const namespaces = ['--pid', '--mount', '--net', '--uts', '--ipc', '--fork', '--kill-child', '--mount-proc'];
  // It lies beside this file both in the source and in the CLI's bundle.
  const supervisor = join(import.meta.dirname, `supervisor${extname(import.meta.filename)}`);
  const child = spawn('unshare', [...namespaces, 'sh', join(folder, 'init.sh'), process.execPath, supervisor], {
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
