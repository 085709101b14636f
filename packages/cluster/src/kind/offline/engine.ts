import { mkdir, realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { capture, tool } from '@tiphys/scripts';
import { listenOnLoopback, type Ports } from '../../ports.ts';
import { boot, type HostPlan } from '../../sealed/boot.ts';
import { createCertificates } from '../../sealed/certificates.ts';
import { containerdSocket, stateMount } from '../../sealed/layout.ts';
import { SealedHost } from '../../sealed/sealed-host.ts';
import type { Engine } from '../kind.ts';

export const engineAddress = '172.30.0.1';
/** kind-node.sh routes to the pods of each address in it. */
export const nodeRange = '172.18.0.0/16';

const containerd = `version = 2
disabled_plugins = ["io.containerd.internal.v1.opt", "io.containerd.grpc.v1.cri"]
`;

const dockerd = {
  hosts: [`unix://${stateMount}/docker.sock`],
  group: 'root',
  containerd: containerdSocket,
  'data-root': `${stateMount}/docker`,
  'exec-opts': ['native.cgroupdriver=cgroupfs'],
  'log-level': 'warn',
  bridge: 'none',
};

/** Starts a Docker engine of the cluster's own, on a sealed host. */
export async function startEngine(folder: string): Promise<SealedHost> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await createCertificates(join(folder, 'pki'), engineAddress);
  {
    using listeners = await listenOnLoopback();
    await boot(folder, await enginePlan(listeners.ports), listeners);
  }
  const host = new SealedHost(folder, 'kind-offline');
  const { programs, env } = await engineIn(folder);
  await host.waitFor('The Docker engine', () => capture(join(programs, 'docker'), ['version'], { env }));
  return host;
}

/** It publishes each port under the number that the machine has for it. */
async function enginePlan(ports: Ports): Promise<HostPlan> {
  const root = join(await tool('docker-engine'), 'root');
  const init = join(root, 'usr/bin/tini-static');
  return {
    provider: 'kind-offline',
    address: engineAddress,
    routes: [],
    // kind mounts /lib/modules, and Docker makes that folder if the machine has none.
    overlays: [await realpath('/lib')],
    iptables: 'legacy',
    path: [join(root, 'usr/sbin'), join(root, 'usr/bin')],
    files: { 'containerd.toml': containerd, 'dockerd.json': JSON.stringify({ ...dockerd, 'init-path': init }) },
    programs: [
      { command: 'containerd', args: [`--config=${stateMount}/config/containerd.toml`] },
      { command: 'dockerd', args: [`--config-file=${stateMount}/config/dockerd.json`] },
    ],
    relays: { host: '127.0.0.1', ports },
  };
}

/** The user's own Docker context and proxy play no part. */
export async function engineIn(folder: string): Promise<Engine> {
  const inherited = Object.keys(process.env).filter((name) => /^DOCKER_|_proxy$/i.test(name));
  return {
    programs: join(await tool('docker-engine'), 'root/usr/bin'),
    env: {
      ...Object.fromEntries(inherited.map((name) => [name, undefined])),
      DOCKER_HOST: `unix://${join(folder, 'docker.sock')}`,
      DOCKER_CONFIG: join(folder, 'config'),
    },
  };
}
