// HDFS through WebHDFS, which a cluster serves by default. Node has no well-kept client for the native protocol.
import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { STATUS_CODES } from 'node:http';
import type { ArtifactLocation } from '@tiphys/core';
import { createAgents } from '@tiphys/net/agents';
import { NetworkError, type HttpResponse } from '@tiphys/net/http';
import { ArtifactNotFoundError, causeOf, errorForStatus, fieldOf, isTransient, TransientError } from '../errors.ts';
import { fileChunks, viaFile } from '../files.ts';
import type { Driver, DriverContext } from '../store.ts';
import { exchange, parseAnswer, readText, type StoreRequest } from './http-client.ts';
import { parseHttpUrl } from './http-url.ts';

type HdfsLocation = NonNullable<ArtifactLocation['hdfs']>;

const rpcPorts = ['8020', '9000'];
/** Of Hadoop 3 and Hadoop 2. */
const webPorts = ['9870', '50070'];
const refusedFields = ['krbCCacheSecret', 'krbKeytabSecret', 'dataTransferProtection'] as const;

/** This address is a standby name node, or none at all. */
class WrongServerError extends Error {
  override readonly name = 'WrongServerError';
}

/** Argo's addresses are those of the native protocol. A URL says exactly where WebHDFS is. */
export function webAddressesOf(address: string): URL[] {
  if (/^https?:\/\//.test(address)) return [parseHttpUrl(address, 'an address')];
  const given = parseHttpUrl(`http://${address.replace(/^hdfs:\/\//, '')}`, 'an address');
  const ports = new Set([given.port, ...webPorts].filter((port) => port && !rpcPorts.includes(port)));
  return Array.from(ports, (port) => Object.assign(new URL(given), { port }));
}

export function openHdfs(location: HdfsLocation, { retryPolicy }: DriverContext): Driver {
  const { path = '', hdfsUser, force } = location;
  const refused = refusedFields.find((field) => location[field]);
  if (refused) throw new Error(`${refused} is not supported. Use an artifact plugin for a secured cluster.`);
  if (!hdfsUser) throw new Error('hdfsUser is required.');
  if (!path.startsWith('/')) throw new Error('the path must begin with "/".');
  const servers = new Set((location.addresses ?? []).flatMap(webAddressesOf));
  const agents = createAgents();

  /** An answer of 2xx, or a redirect that was not followed. */
  async function ask(request: Omit<StoreRequest, 'agents'>): Promise<HttpResponse> {
    const response = await exchange({ ...request, agents, redirects: [] }, retryPolicy);
    if (response.status < 400) return response;
    throw failureIn(response.status, await readText(response, retryPolicy));
  }

  async function askNameNode(method: string, file: string, query: Record<string, string>): Promise<HttpResponse> {
    const failures: Error[] = [];
    for (const server of Array.from(servers)) {
      const url = new URL(
        `${server.href.replace(/\/$/, '')}/webhdfs/v1${file.split('/').map(encodeURIComponent).join('/')}`,
      );
      url.search = new URLSearchParams({ ...query, 'user.name': hdfsUser ?? '' }).toString();
      try {
        return await ask({ method, url });
      } catch (error) {
        if (!(error instanceof WrongServerError || error instanceof NetworkError)) throw error;
        failures.push(new (isTransient(error) ? TransientError : Error)(`${server.host}: ${causeOf(error)}`));
        // The next call begins with another.
        servers.delete(server);
        servers.add(server);
      }
    }
    const Kind = failures.some(isTransient) ? TransientError : Error;
    throw new Kind(
      `no active name node answered over WebHDFS (${failures.map(causeOf).join('; ')}). Give its URL in addresses.`,
    );
  }

  /** The name node sends a client on to a data node for the content. */
  async function dataNodeFor(...request: Parameters<typeof askNameNode>): Promise<URL | HttpResponse> {
    const response = await askNameNode(...request);
    const [target] = response.headers.location ?? [];
    if (response.status !== 307 || !target) return response;
    response.body.destroy();
    return parseHttpUrl(target, "the data node's address");
  }

  /** Under another name first, so that nobody reads half of it and a failed attempt is not in the next one's way. */
  async function save(source: string): Promise<void> {
    const stats = await stat(source);
    if (stats.isDirectory()) throw new Error('HDFS artifacts cannot be folders. Use a tar or zip archive.');
    const draft = `${path}.${randomUUID()}._COPYING_`;
    try {
      await retryPolicy.retry(async () => {
        const url = await dataNodeFor('PUT', draft, { op: 'CREATE', overwrite: 'true' });
        if (!(url instanceof URL)) throw new Error('the name node named no data node.');
        const headers = { 'content-type': 'application/octet-stream', 'content-length': String(stats.size) };
        (await ask({ method: 'PUT', url, headers, body: () => fileChunks(source) })).body.destroy();
      });
      const rename = { op: 'RENAME', destination: path, renameoptions: force ? 'OVERWRITE' : 'NONE' };
      (await retryPolicy.retry(() => askNameNode('PUT', draft, rename))).body.destroy();
    } catch (error) {
      await remove(draft).catch(() => {});
      throw error instanceof ArtifactNotFoundError ? new Error(error.message) : error;
    }
  }

  async function remove(file: string): Promise<void> {
    (await askNameNode('DELETE', file, { op: 'DELETE' })).body.destroy();
  }

  async function open(): Promise<HttpResponse> {
    const found = await dataNodeFor('GET', path, { op: 'OPEN' });
    return found instanceof URL ? ask({ url: found }) : found;
  }

  return {
    open: async () => retryPolicy.watch((await retryPolicy.retry(open)).body),
    save,
    saveStream: (content) => viaFile(content, save, retryPolicy.signal),
    delete: () => retryPolicy.retry(() => remove(path)),
  };
}

function failureIn(status: number, answer: string): Error {
  const remote = answer.startsWith('{') ? fieldOf(parseAnswer(answer), 'RemoteException') : undefined;
  if (!remote) return new WrongServerError(`HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim());
  const [exception, text] = ['exception', 'message'].map((name) => String(fieldOf(remote, name)));
  const message = `${exception}: ${text?.split('\n')[0]}`;
  if (exception === 'StandbyException') return new WrongServerError(exception);
  if (exception === 'RetriableException' || exception === 'SafeModeException') return new TransientError(message);
  if (exception === 'FileAlreadyExistsException') return new Error(`${message}. Set force: true to replace it.`);
  if (text?.startsWith('Path is not a file')) return new Error('HDFS artifacts cannot be folders.');
  // Hadoop answers 403 to every failure of I/O.
  return status === 403 && exception !== 'AccessControlException'
    ? new Error(message)
    : errorForStatus(status, message);
}
