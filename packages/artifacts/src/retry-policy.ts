import type { Readable } from 'node:stream';
import { retry } from '@tiphys/net/retry';
import { causeOf, isTransient, TransientError } from './errors.ts';

export interface Timeouts {
  /** How long a store may stay silent. */
  answerMs: number;
  /** The pause before the first retry. Each further one is twice as long. */
  retryMs: number;
  /** How long a plugin may take to create its socket. */
  pluginStartMs: number;
  /** How long a plugin's Load or Save may take; they report no progress. */
  pluginTransferMs: number;
}

const defaultTimeouts: Timeouts = {
  answerMs: 30_000,
  retryMs: 700,
  pluginStartMs: 120_000,
  pluginTransferMs: 3_600_000,
};
const attempts = 5;
/** An upload gets one more `answerMs` for each this many bytes. */
const slowestUploadBytes = 2 * 1024 * 1024;

/** How long one store is waited for, and how often it is tried again. */
export class RetryPolicy {
  readonly timeouts: Timeouts;
  readonly signal: AbortSignal;

  constructor({ timeouts, signal }: { timeouts?: Partial<Timeouts>; signal?: AbortSignal }) {
    this.timeouts = { ...defaultTimeouts, ...timeouts };
    // A signal of its own, so that concurrent transfers do not pile listeners on the caller's.
    this.signal = AbortSignal.any(signal ? [signal] : []);
  }

  /** Repeats `work` while it fails transiently. The last failure is not transient, so nested retries do not multiply. */
  async retry<T>(work: () => Promise<T>): Promise<T> {
    const mayPass = (error: unknown): boolean => !this.signal.aborted && isTransient(error);
    try {
      return await retry(work, {
        backoff: { firstMs: this.timeouts.retryMs, longestMs: Infinity },
        isWorthRetrying: (error, failures) => failures < attempts && mayPass(error),
        signal: this.signal,
      });
    } catch (error) {
      throw mayPass(error) ? new Error(`${causeOf(error)} (tried ${attempts} times)`) : error;
    }
  }

  /** Stops waiting after `limitMs`, whether or not `work` heeds its signal. */
  async within<T>(limitMs: number, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.signal.throwIfAborted();
    const controller = new AbortController();
    const interrupted = Promise.withResolvers<never>();
    const interrupt = (reason: unknown): void => {
      interrupted.reject(reason);
      controller.abort(reason);
    };
    const cancel = (): void => interrupt(this.signal.reason);
    const timer = setTimeout(() => interrupt(silence(limitMs)), limitMs);
    this.signal.addEventListener('abort', cancel);
    try {
      return await Promise.race([work(controller.signal), interrupted.promise]);
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener('abort', cancel);
    }
  }

  /** One request that is safe to repeat: bounded, and retried. */
  request<T>(send: (signal: AbortSignal) => Promise<T>, uploadBytes = 0): Promise<T> {
    return this.retry(() => this.within(this.uploadMs(uploadBytes), send));
  }

  uploadMs(bytes: number): number {
    return this.timeouts.answerMs * (1 + Math.floor(bytes / slowestUploadBytes));
  }

  /** The body's chunks, failing when the store goes silent. Time that the reader takes does not count. */
  async *watch<T = Uint8Array>(body: Readable): AsyncIterable<T> {
    const { answerMs } = this.timeouts;
    let reading = false;
    const timer = setTimeout(() => reading || body.destroy(silence(answerMs)), answerMs);
    const cancel = (): void => void body.destroy(new Error('cancelled'));
    this.signal.addEventListener('abort', cancel);
    try {
      this.signal.throwIfAborted();
      for await (const chunk of body) {
        reading = true;
        yield chunk;
        reading = false;
        timer.refresh();
      }
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener('abort', cancel);
      body.destroy();
    }
  }
}

export function silence(limitMs: number): TransientError {
  return new TransientError(`no answer within ${limitMs / 1000} s`);
}
