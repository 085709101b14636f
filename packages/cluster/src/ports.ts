import { once } from 'node:events';
import { type AddressInfo, type Server, createServer } from 'node:net';
import { freePort } from '@tiphys/scripts';
import { type ExposedService, exposedPorts } from './cluster.ts';

export type Ports = Record<'api' | ExposedService, number>;

export interface Listeners extends Disposable {
  ports: Ports;
  servers: Record<keyof Ports, Server>;
}

/** Takes the ports of a cluster on the host's loopback: the usual ones, or others if a second cluster has those. */
export async function listenOnLoopback(): Promise<Listeners> {
  const servers = {
    api: await listen(await freePort()),
    server: await listen(exposedPorts.server.preferredPort),
    s3: await listen(exposedPorts.s3.preferredPort),
  };
  const portOf = (server: Server): number => (server.address() as AddressInfo).port;
  return {
    servers,
    ports: { api: portOf(servers.api), server: portOf(servers.server), s3: portOf(servers.s3) },
    [Symbol.dispose]: () => Object.values(servers).forEach((server) => server.close()),
  };
}

async function listen(port: number): Promise<Server> {
  const server = createServer((socket) => socket.destroy()).listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
    return server;
  } catch {
    return listen(await freePort());
  }
}
