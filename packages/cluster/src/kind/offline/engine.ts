import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { tool } from '@tiphys/scripts';
import type { Ports } from '../../ports.ts';
import type { HostPlan } from '../../sealed/boot.ts';
import { containerdSocket, stateMount } from '../../sealed/layout.ts';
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

/** A Docker engine of the cluster's own. It publishes each port under the number that the machine has for it. */
export async function enginePlan(ports: Ports): Promise<HostPlan> {
  const root = join(await tool('docker-engine'), 'root');
  return {
    provider: 'kind-offline',
    address: engineAddress,
    routes: [],
    // kind mounts /lib/modules, and Docker makes that folder if the machine has none.
    overlays: [await realpath('/lib')],
    iptables: 'legacy',
    path: [join(root, 'usr/sbin'), join(root, 'usr/bin')],
    files: { 'containerd.toml': containerd, 'dockerd.json': JSON.stringify(dockerd) },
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
