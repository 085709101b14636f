import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { credentials, status, type MethodDefinition } from '@grpc/grpc-js';
import type { Chunks } from '../content.ts';
import { ArtifactNotFoundError, causeOf, fieldOf, TransientError, UnimplementedError } from '../errors.ts';
import {
  ArtifactServiceClient,
  type Artifact,
  type OpenStreamResponse,
  type SaveArtifactResponse,
} from '../generated/services/artifact_plugin.ts';
import type { RetryPolicy } from '../retry-policy.ts';
import { partsOf } from './parts.ts';

/** A plugin may report a failure here, with the gRPC status OK. */
type Answer = object & { error?: string };

const socketPollMs = 50;
const frameBytes = 2 * 1024 * 1024;
const channelOptions = {
  'grpc.max_receive_message_length': 64 * 1024 * 1024,
  'grpc.initial_reconnect_backoff_ms': 100,
  'grpc.use_local_subchannel_pool': 1,
  'grpc.enable_http_proxy': 0,
  // Retries would keep a copy of what was sent.
  'grpc.enable_retries': 0,
};

/** gRPC calls to one plugin, each over a connection of its own. */
export class PluginClient {
  readonly #socket: string;
  readonly #connectMs: number;
  readonly #retryPolicy: RetryPolicy;

  constructor(socket: string, connectMs: number, retryPolicy: RetryPolicy) {
    this.#socket = socket;
    this.#connectMs = connectMs;
    this.#retryPolicy = retryPolicy;
  }

  call<Request, Response extends Answer>(
    method: MethodDefinition<Request, Response>,
    request: Request,
    limitMs = this.#retryPolicy.timeouts.answerMs,
  ): Promise<Response> {
    const { path, requestSerialize, responseDeserialize } = method;
    return this.#retryPolicy.retry(async () => {
      const client = await this.#connect();
      const answer = settlement<Response>();
      const call = client.makeUnaryRequest(path, requestSerialize, responseDeserialize, request, answer.callback);
      try {
        return await this.#within(limitMs, () => answer.promise);
      } finally {
        call.cancel();
        client.close();
      }
    });
  }

  async *download(artifact: Artifact): Chunks {
    const client = await this.#connect();
    const call = client.openStream({ artifact });
    // Cancelling raises an error on the call after its reader has gone.
    call.on('error', () => {});
    try {
      for await (const frame of this.#retryPolicy.watch<OpenStreamResponse>(call)) {
        if (frame.error) throw reported(frame.error);
        if (frame.isEnd) return;
        if (frame.data?.length) yield frame.data;
      }
    } catch (error) {
      throw translate(error);
    } finally {
      call.cancel();
      client.close();
    }
  }

  async upload(outputArtifact: Artifact, content: Chunks): Promise<SaveArtifactResponse> {
    const { answerMs, pluginTransferMs } = this.#retryPolicy.timeouts;
    const client = await this.#connect();
    const answer = settlement<SaveArtifactResponse>();
    const call = client.saveStream(answer.callback);
    try {
      call.write({ outputArtifact });
      for await (const { bytes } of partsOf(content, { partBytes: frameBytes })) {
        if (answer.isSettled()) break;
        // Once written, the frame is encoded, so its buffer may be filled again.
        const written = new Promise((resolve) => call.write({ chunk: bytes }, resolve));
        await this.#within(answerMs, () => Promise.race([written, answer.promise]));
      }
      call.end();
      return await this.#within(pluginTransferMs, () => answer.promise);
    } finally {
      call.cancel();
      client.close();
    }
  }

  /** A plugin that is connected and silent is stuck, so that is not retried. */
  async #within<T>(limitMs: number, wait: () => Promise<T>): Promise<T> {
    return this.#retryPolicy.within(limitMs, wait).catch((error: unknown) => {
      throw error instanceof TransientError ? new Error(error.message) : translate(error);
    });
  }

  /** Resolves once the plugin has created its socket. */
  async started(): Promise<void> {
    const { signal, timeouts } = this.#retryPolicy;
    const deadline = performance.now() + timeouts.pluginStartMs;
    while (!existsSync(this.#socket)) {
      if (performance.now() > deadline) {
        const seconds = timeouts.pluginStartMs / 1000;
        throw new Error(`the plugin did not create ${this.#socket} within ${seconds} s. Check its container's log.`);
      }
      await sleep(socketPollMs, undefined, { signal });
    }
  }

  async #connect(): Promise<ArtifactServiceClient> {
    await this.started();
    const client = new ArtifactServiceClient(`unix:${this.#socket}`, credentials.createInsecure(), channelOptions);
    const ready = (): Promise<void> => new Promise((resolve) => client.waitForReady(Infinity, () => resolve()));
    try {
      await this.#retryPolicy.within(this.#connectMs, ready);
      return client;
    } catch (error) {
      client.close();
      throw new Error(`cannot connect to ${this.#socket}: ${causeOf(error)}. Check the plugin's log.`);
    }
  }
}

/** A gRPC callback and the promise that it settles. */
function settlement<T extends Answer>(): {
  promise: Promise<T>;
  callback: (error: Error | null, answer?: T) => void;
  isSettled: () => boolean;
} {
  const { promise, resolve, reject } = Promise.withResolvers<T>();
  let isSettled = false;
  // Nobody waits for the answer to a call that was cancelled.
  promise.catch(() => {});
  const callback = (error: Error | null, answer?: T): void => {
    isSettled = true;
    if (!answer) reject(error);
    else if (answer.error) reject(reported(answer.error));
    else resolve(answer);
  };
  return { promise, callback, isSettled: () => isSettled };
}

/** The protocol has no code for "not found" in an answer, so the words must tell. */
function reported(message: string): Error {
  const isMissing = /not ?found|no such (?:key|file)|NoSuchKey|does not exist/i.test(message);
  const isAboutSetUp = /secret|credential|bucket (?:was |does )?not/i.test(message);
  return isMissing && !isAboutSetUp ? new ArtifactNotFoundError(message) : new Error(message);
}

function translate(error: unknown): unknown {
  const [code, details] = [fieldOf(error, 'code'), fieldOf(error, 'details')];
  if (typeof details !== 'string') return error;
  if (code === status.NOT_FOUND) return new ArtifactNotFoundError(`not found (${details})`);
  if (code === status.UNAVAILABLE) return new TransientError(details);
  if (code === status.UNIMPLEMENTED) return new UnimplementedError(`the plugin does not implement that (${details})`);
  return reported(details || causeOf(error));
}
