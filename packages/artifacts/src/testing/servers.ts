import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { program } from '@tiphys/scripts';
import { onTestFinished } from 'vitest';
import { temporaryFolder } from './fixtures.ts';

export interface Received {
  method: string;
  url: URL;
  headers: IncomingMessage['headers'];
  body: Buffer;
}

/** A loopback server for the length of one test. */
export async function serve(handle: (request: Received, response: ServerResponse) => unknown, tls?: ServerOptions) {
  const requests: Received[] = [];
  const server = tls ? createTlsServer(tls) : createServer();
  server.on('request', (request: IncomingMessage, response: ServerResponse) => {
    const receive = (body: Buffer) => {
      const received = { method: request.method!, url: new URL(request.url!, url), headers: request.headers, body };
      requests.push(received);
      return handle(received, response);
    };
    buffer(request)
      .then(receive)
      .catch((error) => response.destroy(error));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `${tls ? 'https' : 'http'}://${host}`;
  return { url, host, requests };
}

/** A self-signed certificate for 127.0.0.1. */
export async function certificate() {
  const [key, cert] = ['key', 'cert'].map((name) => join(temporaryFolder(), name));
  const kind = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1'.split(' ');
  const subject = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1'.split(' ');
  execFileSync(await program('openssl'), ['req', ...kind, ...subject, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  return { key: readFileSync(key, 'utf8'), cert: readFileSync(cert, 'utf8') };
}
