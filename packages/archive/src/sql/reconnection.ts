import { messageOf, type DatabaseConfig } from '@tiphys/core';
import { retry } from '@tiphys/net/retry';
import { codeOf } from './dialect.ts';

/** The network failed, or the server is starting or stopping. */
const passingCodes =
  /^(E(CONN\w+|HOSTUNREACH|NETUNREACH|NOTFOUND|AI_AGAIN|PIPE|TIMEDOUT)|PROTOCOL_CONNECTION_LOST|57P0\d)$/;

/**
 * Makes `connect` wait for a server that is away, as `reconnectionConfig` asks. No statement is repeated, since it may
 * have taken effect. Without that key a call fails at once, and its caller decides when to come back.
 */
export function reconnecting<T>({ reconnectionConfig }: DatabaseConfig, connect: () => Promise<T>): () => Promise<T> {
  if (!reconnectionConfig) return connect;
  const { maxRetries, baseDelaySeconds, maxDelaySeconds, retryMultiple } = reconnectionConfig;
  return () =>
    retry(connect, {
      backoff: {
        firstMs: (baseDelaySeconds || 0.1) * 1000,
        longestMs: (maxDelaySeconds || 30) * 1000,
        factor: Math.max(1, Number(retryMultiple ?? 2)),
      },
      isWorthRetrying: (error, failures) =>
        failures <= (maxRetries || 5) &&
        (passingCodes.test(codeOf(error)) || /Connection terminated/.test(messageOf(error))),
    });
}
