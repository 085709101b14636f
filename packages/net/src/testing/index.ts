// Loopback servers for the length of one test.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer, type ServerOptions } from 'node:https';
import { connect, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { program } from '@tiphys/scripts';
import { onTestFinished } from 'vitest';

export interface Received {
  method: string;
  url: URL;
  headers: IncomingMessage['headers'];
  body: Buffer;
}

type Handler = (request: Received, response: ServerResponse) => unknown;

export async function serve(handle: Handler, tls?: ServerOptions) {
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
  const { port } = server.address() as AddressInfo;
  const host = `127.0.0.1:${port}`;
  const url = `${tls ? 'https' : 'http'}://${host}`;
  return { url, host, port, requests, server };
}

/** A self-signed certificate for 127.0.0.1 and the names. */
export async function certificate(...names: string[]) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'certificate-'));
  const [key, cert] = ['key', 'cert'].map((name) => join(folder.path, name));
  const kind = '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1'.split(' ');
  const subject = [
    '-subj',
    '/CN=test',
    '-addext',
    `subjectAltName=${['IP:127.0.0.1', ...names.map((name) => `DNS:${name}`)].join(',')}`,
  ];
  execFileSync(await program('openssl'), ['req', ...kind, ...subject, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  return { key: readFileSync(key, 'utf8'), cert: readFileSync(cert, 'utf8') };
}

/** A trusted TLS server for the names, which only `proxy` leads to, wherever that is asked to connect. */
export async function serveBehindProxy(names: string[], handle: Handler) {
  const tls = await certificate(...names);
  const usual = getCACertificates();
  setDefaultCACertificates([tls.cert]);
  onTestFinished(() => setDefaultCACertificates(usual));
  const { port, requests } = await serve(handle, tls);
  const proxy = await serve(handle);
  proxy.server.on('connect', (_request, client) => {
    const upstream = connect(port, '127.0.0.1', () => client.write('HTTP/1.1 200 OK\r\n\r\n'));
    for (const [from, to] of [
      [client, upstream],
      [upstream, client],
    ])
      from.on('error', () => to.destroy()).pipe(to);
    onTestFinished(() => void client.destroy());
  });
  return { proxy: proxy.url, requests };
}
