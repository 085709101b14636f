import type { ArtifactLocation } from '@tiphys/core';
import type { Credentials } from '../secrets.ts';
import type { DriverContext } from '../store.ts';
import type { Agents } from '@tiphys/net/agents';
import { parseHttpUrl } from './http-url.ts';
import { requestToken, TokenRefusedError } from './oauth2.ts';

export type HttpLocation = NonNullable<ArtifactLocation['http']>;
type HttpAuth = NonNullable<HttpLocation['auth']>;

/** The Authorization header, if the location asks for one. An OAuth2 token is fetched anew on each call. */
export async function authorization(
  { basicAuth, oauth2 }: HttpAuth,
  agents: Agents,
  context: DriverContext,
): Promise<string | undefined> {
  const { credentials } = context;
  // Go clients send every kind, with the unused ones empty.
  if (oauth2?.tokenURLSecret ?? oauth2?.clientIDSecret) return `Bearer ${await fetchToken(oauth2, agents, context)}`;
  const username = await credentials.read(basicAuth?.usernameSecret);
  const password = await credentials.read(basicAuth?.passwordSecret);
  return (username ?? password) === undefined ? undefined : basic(username ?? '', password ?? '', credentials);
}

function basic(username: string, password: string, credentials: Credentials): string {
  return `Basic ${credentials.hide(Buffer.from(`${username}:${password}`).toString('base64'))}`;
}

/** The client credentials grant. */
async function fetchToken(
  oauth2: NonNullable<HttpAuth['oauth2']>,
  agents: Agents,
  context: DriverContext,
): Promise<string> {
  const { credentials } = context;
  const url = parseHttpUrl((await credentials.read(oauth2.tokenURLSecret)) ?? '', 'the value of tokenURLSecret');
  const id = (await credentials.read(oauth2.clientIDSecret)) ?? '';
  const secret = (await credentials.read(oauth2.clientSecretSecret)) ?? '';
  const form = new URLSearchParams();
  for (const { key, value = '' } of oauth2.endpointParams ?? []) form.append(key, value);
  if (!form.has('grant_type')) form.set('grant_type', 'client_credentials');
  if (oauth2.scopes?.length) form.set('scope', oauth2.scopes.join(' '));

  // Servers want the client's credentials either in a header or in the form, and do not say which.
  try {
    const headers = { authorization: basic(encodeURIComponent(id), encodeURIComponent(secret), credentials) };
    return await requestToken({ url, form, headers }, agents, context);
  } catch (error) {
    if (!(error instanceof TokenRefusedError)) throw error;
    form.set('client_id', id);
    form.set('client_secret', secret);
    return requestToken({ url, form }, agents, context);
  }
}
