import { causeOf, fieldOf, isTransient, TransientError } from '../errors.ts';
import type { DriverContext } from '../store.ts';
import type { Agents } from './agents.ts';
import { readJson, send } from './http-client.ts';

export class TokenRefusedError extends Error {
  override readonly name = 'TokenRefusedError';
}

/** Posts a grant to an OAuth2 token endpoint, and returns the access token. It does not retry. */
export async function requestToken(
  { url, form, headers }: { url: URL; form: URLSearchParams; headers?: Record<string, string> },
  agents: Agents,
  { credentials, patience }: DriverContext,
): Promise<string> {
  const body = Buffer.from(form.toString());
  const formHeaders = { ...headers, accept: 'application/json', 'content-type': 'application/x-www-form-urlencoded' };
  try {
    const request = { method: 'POST', url, headers: formHeaders, body: () => [body], length: body.length } as const;
    const token = fieldOf(await readJson(await send(request, agents, patience), patience), 'access_token');
    if (typeof token !== 'string') throw new Error('the answer has no access_token.');
    return credentials.hide(token);
  } catch (error) {
    const Kind = isTransient(error) ? TransientError : TokenRefusedError;
    throw new Kind(`the OAuth2 server gave no token: ${causeOf(error)}`);
  }
}
