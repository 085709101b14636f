import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { get } from 'node:https';
import { join } from 'node:path';

/** Throws unless the API server on a loopback port says that it is ready. */
export async function checkApiServer(port: number, pki: string): Promise<void> {
  const ca = await readFile(join(pki, 'ca.crt'));
  const request = get(`https://127.0.0.1:${port}/readyz`, { ca, agent: false, signal: AbortSignal.timeout(20_000) });
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  response.resume();
  if (response.statusCode !== 200) throw new Error(`The API server is not ready (HTTP ${response.statusCode}).`);
}
