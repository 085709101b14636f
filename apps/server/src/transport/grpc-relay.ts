import {
  connect,
  constants,
  type ClientHttp2Session,
  type Http2ServerRequest,
  type Http2ServerResponse,
  type Http2Session,
} from 'node:http2';
import { duplexPair } from 'node:stream';
import { ServerCredentials, type Server } from '@grpc/grpc-js';

/** Tells the gRPC server who called, since all that it sees is the relay. */
export const addressHeader = 'tiphys-client-address';

export type Http2Handler = (request: Http2ServerRequest, response: Http2ServerResponse) => void;

/**
 * grpc-js takes whole connections, but one connection may carry both gRPC and REST. So each gRPC request is passed on
 * through an HTTP/2 session in memory. Every client has its own, so that what one does to it harms no other.
 */
export function grpcRelay(server: Server): Http2Handler {
  const injector = server.createConnectionInjector(ServerCredentials.createInsecure());
  const sessions = new WeakMap<Http2Session, ClientHttp2Session>();

  function sessionFor(outer: Http2Session): ClientHttp2Session {
    const known = sessions.get(outer);
    if (known) return known;
    const [near, far] = duplexPair();
    injector.injectConnection(far);
    const inner = connect('http://relay', { createConnection: () => near });
    inner.on('error', () => outer.destroy()).on('goaway', () => outer.close());
    outer.once('close', () => {
      inner.destroy();
      far.destroy();
    });
    sessions.set(outer, inner);
    return inner;
  }

  return (request, response) => {
    const { session } = request.stream;
    if (!session) return;
    const headers = { ...request.headers, [addressHeader]: request.socket.remoteAddress };
    const relayed = sessionFor(session).request(headers);
    request.pipe(relayed);
    relayed.once('response', ({ ':status': status = 200, ...reply }, flags) => {
      // A failure before any message comes as one frame of headers, and clients expect just that.
      if (flags & constants.NGHTTP2_FLAG_END_STREAM) {
        if (!response.stream.closed) response.stream.respond({ ':status': status, ...reply }, { endStream: true });
        relayed.resume();
      } else {
        relayed.pipe(response.writeHead(status, reply));
      }
    });
    relayed.once('trailers', (trailers) => response.addTrailers(trailers));
    relayed.on('error', () => request.stream.close(constants.NGHTTP2_INTERNAL_ERROR));
    response.once('close', () => relayed.close(constants.NGHTTP2_CANCEL));
  };
}
