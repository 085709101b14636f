import { request as httpRequest, STATUS_CODES, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { errorForStatus } from '../errors.ts';
import { silence, type Patience } from '../patience.ts';
import type { Chunks } from '../store.ts';
import { capped } from '../streams.ts';
import type { Agents } from './agents.ts';

export interface HttpRequest {
  method: 'GET' | 'PUT' | 'POST' | 'DELETE';
  url: URL;
  /** Sent to the URL's own origin only, because any of them may be a credential. */
  headers: OutgoingHttpHeaders;
  /** Called again for each redirect. */
  body?: () => Chunks | Iterable<Uint8Array>;
  length?: number;
  /** A status that counts as a success too. */
  expect?: number;
}

const maxRedirects = 10;
const maxJsonBytes = 8 * 1024 * 1024;

export function parseHttpUrl(text: string, field: string): URL {
  const url = URL.parse(text.trim());
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') throw new Error(`${field} is not an http or https URL.`);
  return url;
}

/** Follows redirects, and rejects unless the answer is a success. It does not retry. */
export async function send(request: HttpRequest, agents: Agents, patience: Patience): Promise<IncomingMessage> {
  let { url } = request;
  for (let redirects = 0; redirects <= maxRedirects; redirects++) {
    const headers = url.origin === request.url.origin ? request.headers : {};
    const response = await exchange({ ...request, url, headers }, agents, patience);
    const { statusCode: status = 0, headers: answer } = response;
    if ((status >= 200 && status < 300) || status === request.expect) return response;
    // The body is never quoted: a server may echo what it was sent.
    response.destroy();
    const followed = request.method === 'GET' ? [301, 302, 303, 307, 308] : [307, 308];
    if (!answer.location || !followed.includes(status)) {
      throw errorForStatus(status, `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim());
    }
    url = parseHttpUrl(URL.parse(answer.location, url.href)?.href ?? '', 'the target of a redirect');
  }
  throw new Error(`more than ${maxRedirects} redirects.`);
}

export function readText(response: IncomingMessage, patience: Patience): Promise<string> {
  return text(capped(patience.watch(response), maxJsonBytes, () => new Error('the answer is too large.')));
}

export async function readJson(response: IncomingMessage, patience: Patience): Promise<unknown> {
  return parseAnswer(await readText(response, patience));
}

export function parseAnswer(answer: string): unknown {
  try {
    return JSON.parse(answer);
  } catch {
    // A syntax error quotes the answer, which may hold a token.
    throw new Error('the answer is not JSON.');
  }
}

function exchange(
  { method, url, headers, body, length }: HttpRequest,
  { httpAgent, httpsAgent }: Agents,
  { signal, timeouts }: Patience,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const content = body?.() ?? [];
    const sized = length === undefined ? headers : { ...headers, 'content-length': length };
    const options = { method, headers: { 'user-agent': 'tiphys', ...sized }, signal, timeout: timeouts.answerMs };
    const request =
      url.protocol === 'https:'
        ? httpsRequest(url, { ...options, agent: httpsAgent })
        : httpRequest(url, { ...options, agent: httpAgent });
    const giveUp = (): void => void request.destroy(silence(timeouts.answerMs));
    request.on('timeout', giveUp).on('error', reject);
    request.on('response', (response) => {
      // From here on the body's reader keeps the time.
      request.off('timeout', giveUp);
      resolve(response);
    });
    pipeline(content, request).catch(reject);
  });
}
