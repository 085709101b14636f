import { STATUS_CODES } from 'node:http';
import { text } from 'node:stream/consumers';
import { send, type HttpRequest, type HttpResponse } from '@tiphys/net/http';
import { errorForStatus } from '../errors.ts';
import type { RetryPolicy } from '../retry-policy.ts';
import { capped } from '../streams.ts';

export type StoreRequest = Pick<HttpRequest, 'url' | 'method' | 'headers' | 'body' | 'agents'>;

const maxJsonBytes = 8 * 1024 * 1024;

/** A redirect that would turn an upload into a GET is not followed: its success would pass for the upload's. */
export function exchange(
  request: StoreRequest & Pick<HttpRequest, 'redirects'>,
  retryPolicy: RetryPolicy,
): Promise<HttpResponse> {
  const { method = 'GET', headers = {} } = request;
  return send({
    redirects: method === 'GET' ? undefined : [307, 308],
    ...request,
    // Any of them may be a credential.
    privateHeaders: Object.keys(headers).filter((name) => name !== 'content-length'),
    silenceMs: retryPolicy.timeouts.answerMs,
    signal: retryPolicy.signal,
  });
}

/** Rejects unless the answer is a success. It does not retry. */
export async function call(request: StoreRequest, retryPolicy: RetryPolicy): Promise<HttpResponse> {
  const response = await exchange(request, retryPolicy);
  const { status } = response;
  if (status >= 200 && status < 300) return response;
  // The body is never quoted: a server may echo what it was sent.
  response.body.destroy();
  throw errorForStatus(status, `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim());
}

export function readText({ body }: HttpResponse, retryPolicy: RetryPolicy): Promise<string> {
  return text(capped(retryPolicy.watch(body), maxJsonBytes, () => new Error('the answer is too large.')));
}

export function parseAnswer(answer: string): unknown {
  try {
    return JSON.parse(answer);
  } catch {
    // A syntax error quotes the answer, which may hold a token.
    throw new Error('the answer is not JSON.');
  }
}
