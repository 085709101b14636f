import { STATUS_CODES, type OutgoingHttpHeaders } from 'node:http';
import { writeResponse } from '@tiphys/api';
import type { FastifyReply } from 'fastify';
import type { ApiError } from '../errors.ts';
import { send } from './streams.ts';

interface StreamOptions {
  /** The type of the messages, if `proto/` has it. */
  type?: string;
  closed: AbortSignal;
  explain: (error: unknown) => ApiError;
}

const keepAliveMs = 15_000;

/** Sends server-sent events to a caller who accepts them, and otherwise one JSON object a line. */
export async function sendStream(
  reply: FastifyReply,
  messages: AsyncIterable<object>,
  { type, closed, explain }: StreamOptions,
): Promise<void> {
  const asEvents = reply.request.headers.accept?.includes('text/event-stream');
  // The stock CLI reads nothing but `data:` lines and empty comments.
  const frame = (json: object): string =>
    asEvents ? `data: ${JSON.stringify(json)}\n\n` : `${JSON.stringify(json)}\n`;
  reply.type(asEvents ? 'text/event-stream' : 'application/json').header('X-Accel-Buffering', 'no');
  const { raw } = reply.hijack();
  raw.writeHead(200, reply.getHeaders() as OutgoingHttpHeaders).flushHeaders();

  const keepAlive = asEvents ? setInterval(() => raw.writableLength || raw.write(':\n'), keepAliveMs) : undefined;
  try {
    for await (const message of messages)
      await send(raw, frame({ result: type ? writeResponse(type, message) : message }), closed);
  } catch (error) {
    if (closed.aborted) return;
    const { code, httpStatus, message } = explain(error);
    raw.write(
      frame({ error: { grpc_code: code, http_code: httpStatus, message, http_status: STATUS_CODES[httpStatus] } }),
    );
  } finally {
    clearInterval(keepAlive);
    raw.end();
  }
}
