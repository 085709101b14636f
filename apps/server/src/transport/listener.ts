import { once } from 'node:events';
import http from 'node:http';
import http2 from 'node:http2';
import net from 'node:net';
import tls from 'node:tls';
import type { Logger } from '@tiphys/kube';
import type { Certificate } from './certificate.ts';
import type { Http2Handler } from './grpc-relay.ts';

export interface ListenerOptions {
  port: number;
  host?: string;
  /** With one, only TLS is served. */
  certificate?: Certificate;
  rest: http.RequestListener;
  grpc: Http2Handler;
  logger: Logger;
}

export interface Listener {
  port: number;
  useCertificate(certificate: Certificate): void;
  /** Takes no more calls, and gives those under way so long to end. */
  close(graceMs: number): Promise<void>;
}

const greetingTimeoutMs = 10_000;
const idleTimeoutMs = 120_000;
const tlsHandshakeByte = 0x16;
const notTls = 'HTTP/1.0 400 Bad Request\r\n\r\nThis port speaks TLS. Use https, or set ARGO_SECURE=true.\n';

/** Serves gRPC and REST, over HTTP/1.1 and HTTP/2, on one port. */
export async function listen({ port, host, certificate, rest, grpc, logger }: ListenerOptions): Promise<Listener> {
  const sockets = new Set<net.Socket>();
  const sessions = new Set<http2.Http2Session>();

  // The time for a request is generous because an upload is one.
  // The headers have room for the cookies of a user with many groups.
  const h1Limits = { keepAliveTimeout: idleTimeoutMs, requestTimeout: 3_600_000, maxHeaderSize: 64 * 1024 };
  const h1 = http.createServer(h1Limits, (request, response) => {
    response.once('close', () => front.listening || h1.closeIdleConnections());
    rest(request, response);
  });
  // It never listens by itself, and only this event starts its time-outs and its count of idle connections.
  h1.emit('listening');

  const h2 = http2.createServer({ settings: { maxConcurrentStreams: 1000 }, maxSessionMemory: 256 });
  h2.on('request', (request, response) => {
    // Node never closes a stream that the client resets without an error code while a write to it is waiting.
    request.once('aborted', () => request.stream.destroy());
    const handle = request.headers['content-type']?.startsWith('application/grpc')
      ? grpc
      : (rest as unknown as Http2Handler);
    try {
      handle(request, response);
    } catch (err) {
      logger.warn({ err }, 'An HTTP/2 request was dropped');
      request.stream.close(http2.constants.NGHTTP2_REFUSED_STREAM);
    }
  });
  h2.on('session', (session) => {
    sessions.add(session.once('close', () => sessions.delete(session)));
    // Closing lets open streams go on, however quiet they are.
    session.setTimeout(idleTimeoutMs, () => session.close());
  });

  const secure = tls.createServer({
    ...certificate,
    ALPNProtocols: ['h2', 'http/1.1'],
    handshakeTimeout: greetingTimeoutMs,
  });
  secure.on('secureConnection', (socket) => (socket.alpnProtocol === 'h2' ? h2 : h1).emit('connection', socket));
  secure.on('tlsClientError', (_error, socket) => socket.destroy());

  const front = net.createServer({ noDelay: true, keepAlive: true, keepAliveInitialDelay: 30_000 }, (socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    peek(socket, (greeting) => {
      if (!certificate) (greeting.toString() === 'PRI' ? h2 : h1).emit('connection', socket);
      else if (greeting[0] === tlsHandshakeByte) secure.emit('connection', socket);
      else socket.end(notTls, () => socket.destroy());
    });
  });
  await once(front.listen(port, host), 'listening');
  front.on('error', (err) => logger.warn({ err }, 'A connection could not be accepted'));

  return {
    port: (front.address() as net.AddressInfo).port,
    useCertificate: (renewed) => secure.setSecureContext(renewed),
    async close(graceMs) {
      const cutOff = setTimeout(() => sockets.forEach((socket) => socket.destroy()), graceMs);
      front.close();
      h1.close();
      for (const session of sessions) session.close();
      await once(front, 'close');
      clearTimeout(cutOff);
    },
  };
}

/** Shows a connection's first three bytes, which tell its protocol, and leaves them to be read again. */
function peek(socket: net.Socket, then: (greeting: Buffer) => void): void {
  const drop = (): void => void socket.destroy();
  const look = (): void => {
    const greeting = socket.read(3) as Buffer | null;
    if (!greeting) return;
    socket.off('readable', look).off('timeout', drop).setTimeout(0).unshift(greeting);
    then(greeting);
  };
  socket.on('error', drop).on('readable', look).setTimeout(greetingTimeoutMs, drop);
}
