import { Metadata, Server, status, type ServerDuplexStream } from '@grpc/grpc-js';
import { methodNames, methods, type MethodName } from '@tiphys/api';
import { decodeProtobuf, encodeProtobuf, grpcPath } from '@tiphys/api/grpc';
import { limits } from '@tiphys/core';
import type { HeaderOf } from '../auth/credentials.ts';
import { required } from '../errors.ts';
import type { Gateway } from '../gateway.ts';
import { argoVersion } from '../version.ts';
import { addressHeader } from './grpc-relay.ts';
import { send } from './streams.ts';

type RawCall = ServerDuplexStream<Buffer, Buffer>;

/** An error's message travels in a header, and headers are small. */
const longestMessage = 4000;

export function grpcServer(gateway: Gateway): Server {
  const server = new Server({ 'grpc.max_receive_message_length': limits.fileBytes, 'grpc.enable_channelz': 0 });
  for (const name of methodNames) {
    // All kinds of method look alike on the wire. As a two-way stream of bytes, a call reaches us before its message is
    // read, and a bad message is ours to explain.
    server.register<Buffer, Buffer>(
      grpcPath(name),
      (call: RawCall) => void serve(gateway, name, call),
      (bytes) => bytes,
      (bytes) => bytes,
      'bidi',
    );
  }
  return server;
}

async function serve(gateway: Gateway, name: MethodName, call: RawCall): Promise<void> {
  const method = methods[name];
  const closed = new AbortController();
  const end = gateway.measure(name);
  call.once('cancelled', () => closed.abort());
  try {
    const header: HeaderOf = (key) => call.metadata.get(key).at(-1)?.toString();
    const caller = await gateway.admit({ address: header(addressHeader) ?? '', header, changesState: true });
    const request = decodeProtobuf(method.request, required('A request message', await firstMessage(call)));
    const result = await gateway.invoke(name, request, caller, closed.signal, call.metadata.toJSON());

    const metadata = new Metadata();
    metadata.set('argo-version', argoVersion);
    call.sendMetadata(metadata);
    for await (const response of method.streams ? (result as AsyncIterable<object>) : [result]) {
      await send(call, encodeProtobuf(method.response, response), closed.signal);
    }
    call.end();
    end(status.OK);
  } catch (error) {
    if (closed.signal.aborted) return end(status.CANCELLED);
    const { code, message } = gateway.explain(error, name);
    end(code);
    call.emit('error', { code, details: message.slice(0, longestMessage).toWellFormed() });
  }
}

async function firstMessage(call: RawCall): Promise<Buffer | undefined> {
  const { value } = await call.iterator({ destroyOnReturn: false }).next();
  return value as Buffer | undefined;
}
