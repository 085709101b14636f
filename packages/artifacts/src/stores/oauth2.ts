import { causeOf, fieldOf, isTransient, TransientError } from '../errors.ts';
import type { DriverContext } from '../store.ts';
import type { Agents } from '@tiphys/net/agents';
import { parseAnswer, readText, call } from './http-client.ts';

export class TokenRefusedError extends Error {
  override readonly name = 'TokenRefusedError';
}

/** Some servers answer with a form, whatever was asked for, and some call their JSON plain text. */
function tokenIn(answer: string): unknown {
  const text = answer.trim();
  return text.startsWith('{')
    ? fieldOf(parseAnswer(text), 'access_token')
    : new URLSearchParams(text).get('access_token');
}

/** Posts a grant to an OAuth2 token endpoint, and returns the access token. It does not retry. */
export async function requestToken(
  { url, form, headers }: { url: URL; form: URLSearchParams; headers?: Record<string, string> },
  agents: Agents,
  { credentials, retryPolicy }: DriverContext,
): Promise<string> {
  const body = Buffer.from(form.toString());
  const formHeaders = { ...headers, accept: 'application/json', 'content-type': 'application/x-www-form-urlencoded' };
  try {
    const request = { method: 'POST', url, headers: formHeaders, body, agents };
    const token = tokenIn(await readText(await call(request, retryPolicy), retryPolicy));
    if (typeof token !== 'string' || token === '') throw new Error('the answer has no access_token.');
    return credentials.hide(token);
  } catch (error) {
    const Kind = isTransient(error) ? TransientError : TokenRefusedError;
    throw new Kind(`the OAuth2 server gave no token: ${causeOf(error)}`);
  }
}
