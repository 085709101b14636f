import { agentLimits, type AgentSettings, type Secret } from '@tiphys/core';
import type { Clock } from '@tiphys/kube';
import pLimit from 'p-limit';
import { idempotencyHeader, idempotencyKey } from '@tiphys/net/idempotency-key';
import { BodyTooLargeError, NetworkError } from '@tiphys/net/http';
import type { HttpResponse, SendHttp } from '../http/send.ts';
import { readReply, type PluginReply } from './reply.ts';

export type PluginAnswer =
  | { kind: 'reply'; reply: PluginReply }
  | { kind: 'declined' }
  /** It has yet to open its port. That is no failure, since it starts together with the agent. */
  | { kind: 'starting' }
  | { kind: 'unavailable'; reason: string };

export interface PluginCall {
  body: Uint8Array;
  attemptId: string;
  signal: AbortSignal;
}

export interface PluginClientOptions {
  clock: Clock;
  send: SendHttp;
  readToken(container: string): Promise<Secret>;
}

const callTimeoutMs = 30_000;
const startUpMs = 45_000;
/** Plugins written for Argo never see more calls at once. */
const concurrentCalls = 16;

/** Calls one executor plugin. */
export class PluginClient {
  readonly name: string;
  readonly #plugin: AgentSettings['plugins'][number];
  readonly #options: PluginClientOptions;
  readonly #limit = pLimit(concurrentCalls);
  #startingUntil: number;
  #isRetired = false;

  constructor(plugin: AgentSettings['plugins'][number], options: PluginClientOptions) {
    this.name = plugin.name;
    this.#plugin = plugin;
    this.#options = options;
    this.#startingUntil = options.clock.monotonic() + startUpMs;
  }

  /** Throws if the plugin's answer fails the step. */
  execute(call: PluginCall): Promise<PluginAnswer> {
    return this.#limit(async () => {
      call.signal.throwIfAborted();
      if (this.#isRetired) return { kind: 'declined' };
      try {
        return this.#read(await this.#post(call));
      } catch (error) {
        if (error instanceof BodyTooLargeError) {
          throw new Error(
            `the reply of plugin "${this.name}" is larger than ${agentLimits.result / 1024} KiB, which is the limit`,
          );
        }
        if (!(error instanceof NetworkError)) throw error;
        const isStarting = error.code === 'ECONNREFUSED' && this.#options.clock.monotonic() < this.#startingUntil;
        return isStarting ? { kind: 'starting' } : { kind: 'unavailable', reason: error.message };
      }
    });
  }

  async #post({ body, attemptId, signal }: PluginCall): Promise<HttpResponse> {
    const token = await this.#options.readToken(this.#plugin.container);
    return this.#options.send({
      url: `http://localhost:${this.#plugin.port}/api/v1/template.execute`,
      method: 'POST',
      headers: {
        Authorization: [`Bearer ${token.reveal()}`],
        'Content-Type': ['application/json'],
        [idempotencyHeader]: [idempotencyKey(attemptId)],
      },
      body,
      timeoutMs: callTimeoutMs,
      maxBodyBytes: agentLimits.result,
      signal,
    });
  }

  #read({ statusCode, statusMessage, body }: HttpResponse): PluginAnswer {
    this.#startingUntil = 0;
    if (statusCode === 404) {
      this.#isRetired = true;
      return { kind: 'declined' };
    }
    const failure = `${statusCode} ${statusMessage}: ${body}`;
    if (statusCode === 503) return { kind: 'unavailable', reason: failure };
    if (statusCode !== 200) throw new Error(failure);
    const reply = readReply(this.name, body);
    return reply ? { kind: 'reply', reply } : { kind: 'declined' };
  }
}
