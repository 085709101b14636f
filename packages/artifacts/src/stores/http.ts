import { stat } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ArtifactNotFoundError } from '../errors.ts';
import { fileChunks, withScratchFolder } from '../files.ts';
import type { Chunks, Driver, DriverContext } from '../store.ts';
import { writeChunks } from '../streams.ts';
import { createAgents } from './agents.ts';
import { authorization, type HttpLocation } from './http-auth.ts';
import { parseHttpUrl, send, type HttpRequest } from './http-client.ts';

/** `headersFor` adds to the upload of a file. */
export async function openHttp(
  location: HttpLocation,
  context: DriverContext,
  headersFor?: (path: string) => Promise<Record<string, string>>,
): Promise<Driver> {
  const { credentials, patience } = context;
  const { auth = {} } = location;
  const url = parseHttpUrl(location.url ?? '', 'url');
  const agents = createAgents({
    cert: await credentials.read(auth.clientCert?.clientCertSecret),
    key: await credentials.read(auth.clientCert?.clientKeySecret),
  });

  async function call(request: Omit<HttpRequest, 'url' | 'headers'>, extra = {}): Promise<IncomingMessage> {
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
    return send({ ...request, url, headers: Object.fromEntries(headers) }, agents, patience);
  }

  async function put(request: Pick<HttpRequest, 'body' | 'length'>, extra?: Record<string, string>): Promise<void> {
    try {
      (await call({ ...request, method: 'PUT' }, extra)).destroy();
    } catch (error) {
      // A 404 here is about the URL, and says nothing about the artifact.
      throw error instanceof ArtifactNotFoundError ? new Error(error.message) : error;
    }
  }

  async function save(path: string): Promise<void> {
    const stats = await stat(path);
    if (stats.isDirectory()) throw new Error('a URL cannot hold a folder. Use a tar or zip archive.');
    const headers = await headersFor?.(path);
    await patience.retry(() => put({ body: () => fileChunks(path), length: stats.size }, headers));
  }

  function saveViaFile(content: Chunks): Promise<void> {
    return withScratchFolder(tmpdir(), async (scratch) => {
      const path = join(scratch, 'upload');
      await writeChunks(path, content, patience.signal);
      await save(path);
    });
  }

  function saveDirectly(content: Chunks): Promise<void> {
    let isSpent = false;
    const body = (): Chunks => {
      if (isSpent) throw new Error('the server redirected a streamed upload. Set saveStreamViaFile: true.');
      isSpent = true;
      return content;
    };
    return put({ body });
  }

  return {
    open: async () => patience.watch(await patience.retry(() => call({ method: 'GET' }))),
    save,
    saveStream: location.saveStreamViaFile ? saveViaFile : saveDirectly,
    saveArchive: saveViaFile,
  };
}
