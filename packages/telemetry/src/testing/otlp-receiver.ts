import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import { buffer } from 'node:stream/consumers';
import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

/** A protobuf message, read by field number. The numbers are those of opentelemetry-proto. */
class Message {
  readonly #fields: [number, any][] = [];

  constructor(bytes: Uint8Array = new Uint8Array()) {
    for (const reader = new BinaryReader(bytes); reader.pos < reader.len;) {
      const [number, type] = reader.tag();
      const value =
        type === WireType.Varint
          ? Number(reader.uint64())
          : Buffer.from(type === WireType.LengthDelimited ? reader.bytes() : reader.skip(type));
      this.#fields.push([number, value]);
    }
  }

  value(number: number): any {
    return this.#fields.find(([each]) => each === number)?.[1];
  }

  all(number: number): Message[] {
    return this.#fields.filter(([each]) => each === number).map(([, bytes]) => new Message(bytes));
  }

  attributes(number: number): Record<string, string> {
    const text = (pair: Message) => String(pair.all(2)[0].value(1) ?? pair.all(2)[0].value(2));
    return Object.fromEntries(this.all(number).map((pair) => [String(pair.value(1)), text(pair)]));
  }
}

function itemsOf(body: Uint8Array): { item: Message; resource: Record<string, string> }[] {
  return new Message(body).all(1).flatMap((group) => {
    const resource = group.all(1)[0].attributes(1);
    return group.all(2).flatMap((scope) => scope.all(2).map((item) => ({ item, resource })));
  });
}

function spansOf(body: Uint8Array) {
  return itemsOf(body).map(({ item, resource }) => ({
    resource,
    traceId: item.value(1).toString('hex'),
    spanId: item.value(2).toString('hex'),
    parentId: item.value(4)?.toString('hex') || undefined,
    name: String(item.value(5)),
    start: Number(item.value(7).readBigUInt64LE() / 1_000_000n),
    end: Number(item.value(8).readBigUInt64LE() / 1_000_000n),
    attributes: item.attributes(9),
    error: item.all(15)[0]?.value(2)?.toString(),
  }));
}

/** Gauges and sums. */
function pointsOf(body: Uint8Array) {
  return itemsOf(body).flatMap(({ item }) =>
    [...item.all(5), ...item.all(7)]
      .flatMap((data) => data.all(1))
      .map((point) => ({
        name: String(item.value(1)),
        labels: point.attributes(7),
        value: point.value(4).readDoubleLE(),
      })),
  );
}

/** An OTLP collector on loopback, for either protocol. */
export async function otlpReceiver(protocol: 'grpc' | 'http/protobuf') {
  const spans: ReturnType<typeof spansOf> = [];
  const points: ReturnType<typeof pointsOf> = [];
  const receive = (path = '', body: Uint8Array) =>
    /trace/.test(path) ? spans.push(...spansOf(body)) : points.push(...pointsOf(body));

  const overHttp = createServer((request, response) => {
    void buffer(request).then((body) => {
      receive(request.url, body);
      response.end();
    });
  });
  const overGrpc = createHttp2Server((request, response) => {
    const frameHeader = 5;
    void buffer(request).then((body) => {
      receive(request.url, body.subarray(frameHeader));
      response.addTrailers({ 'grpc-status': '0' });
      response.writeHead(200, { 'content-type': 'application/grpc' }).end(Buffer.alloc(frameHeader));
    });
  });
  const server = protocol === 'grpc' ? overGrpc : overHttp;
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const endpoint = `http://127.0.0.1:${(server.address() as any).port}`;
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: endpoint,
    OTEL_EXPORTER_OTLP_PROTOCOL: protocol,
    OTEL_EXPORTER_OTLP_TIMEOUT: '60000',
  };
  return { spans, points, env, [Symbol.dispose]: () => void server.close() };
}
