import { stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { createAgents } from '@tiphys/net/agents';
import type { Chunks } from '../content.ts';
import { ArtifactNotFoundError } from '../errors.ts';
import { fileChunks, viaFile } from '../files.ts';
import type { Driver, DriverContext } from '../store.ts';
import { authorization, type HttpLocation } from './http-auth.ts';
import { call, type StoreRequest } from './http-client.ts';
import { parseHttpUrl } from './http-url.ts';

/** `headersFor` adds to the upload of a file. */
export async function openHttp(
  location: HttpLocation,
  context: DriverContext,
  headersFor?: (path: string) => Promise<Record<string, string>>,
): Promise<Driver> {
  const { credentials, retryPolicy } = context;
  const { auth = {} } = location;
  const url = parseHttpUrl(location.url ?? '', 'url');
  const agents = createAgents({
    cert: await credentials.read(auth.clientCert?.clientCertSecret),
    key: await credentials.read(auth.clientCert?.clientKeySecret),
  });

  async function ask(request: Pick<StoreRequest, 'method' | 'body'>, extra = {}): Promise<Readable> {
    const headers = new Headers(extra);
    for (const { name, value = '' } of location.headers ?? []) {
      try {
        headers.append(name, value);
      } catch {
        throw new Error(`header "${name}" has a character that HTTP does not allow, such as a line break.`);
      }
    }
    const authorized = await authorization(auth, agents, context);
    if (authorized) headers.set('authorization', authorized);
    return (await call({ ...request, url, headers: Object.fromEntries(headers), agents }, retryPolicy)).body;
  }

  async function put(body: () => Chunks, extra?: Record<string, string>): Promise<void> {
    try {
      (await ask({ method: 'PUT', body }, extra)).destroy();
    } catch (error) {
      // A 404 here is about the URL, and says nothing about the artifact.
      throw error instanceof ArtifactNotFoundError ? new Error(error.message) : error;
    }
  }

  async function save(path: string): Promise<void> {
    const stats = await stat(path);
    if (stats.isDirectory()) throw new Error('a URL cannot hold a folder. Use a tar or zip archive.');
    const headers = { ...(await headersFor?.(path)), 'content-length': String(stats.size) };
    await retryPolicy.retry(() => put(() => fileChunks(path), headers));
  }

  const saveViaFile = (content: Chunks): Promise<void> => viaFile(content, save, retryPolicy.signal);

  function saveDirectly(content: Chunks): Promise<void> {
    let isSpent = false;
    const body = (): Chunks => {
      if (isSpent) throw new Error('the server redirected a streamed upload. Set saveStreamViaFile: true.');
      isSpent = true;
      return content;
    };
    return put(body);
  }

  return {
    open: async () => retryPolicy.watch(await retryPolicy.retry(() => ask({ method: 'GET' }))),
    save,
    saveStream: location.saveStreamViaFile ? saveViaFile : saveDirectly,
    saveArchive: saveViaFile,
  };
}
