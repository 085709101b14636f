import { connect, type ClientHttp2Session, type ClientHttp2Stream } from 'node:http2';
import { setImmediate } from 'node:timers/promises';

export interface GrpcOutcome {
  code: number;
  message: string;
  /** The messages with their frames. */
  body: Buffer;
}

/** A gRPC client that sends whatever bytes it is given. */
export class RawGrpc implements Disposable {
  readonly session: ClientHttp2Session;

  constructor(url: string | URL) {
    this.session = connect(url, { rejectUnauthorized: false, maxSessionMemory: 100 }).on('error', () => {});
  }

  open(path: string, message: Uint8Array, token?: string): ClientHttp2Stream {
    const headers = { ':method': 'POST', ':path': path, 'content-type': 'application/grpc', te: 'trailers' };
    const frame = Buffer.concat([Buffer.alloc(5), message]);
    frame.writeUInt32BE(message.length, 1);
    return this.session.request({ ...headers, ...(token && { authorization: `Bearer ${token}` }) }).end(frame);
  }

  call(path: string, message: Uint8Array, token?: string): Promise<GrpcOutcome> {
    return outcomeOf(this.open(path, message, token));
  }

  [Symbol.dispose](): void {
    this.session.destroy();
  }
}

export async function outcomeOf(stream: ClientHttp2Stream): Promise<GrpcOutcome> {
  const chunks: Buffer[] = [];
  const { promise, resolve, reject } = Promise.withResolvers<Record<string, string>>();
  stream.on('response', (headers) => headers['grpc-status'] && resolve(headers as Record<string, string>));
  stream.on('trailers', (trailers) => stream.once('end', () => resolve(trailers))).on('error', reject);
  stream.on('data', (chunk: Buffer) => chunks.push(chunk));
  stream.on('close', () => reject(new Error(`The stream closed without a status, with code ${stream.rstCode}`)));
  const { 'grpc-status': code, 'grpc-message': message = '' } = await promise;
  // Node 24's client can use freed memory if a stream is destroyed while nghttp2 is still reading a frame.
  await setImmediate();
  // As any client does, this stops sending once it has the status.
  stream.destroy();
  return { code: Number(code), message: decodeURIComponent(message), body: Buffer.concat(chunks) };
}
