import { json } from 'node:stream/consumers';
import type { ArtifactLocation } from '@tiphys/core';
import { causeOf, fieldOf, isTransient } from '../errors.ts';
import type { Credentials } from '../secrets.ts';
import type { DriverContext } from '../store.ts';
import { capped } from '../streams.ts';
import type { Agents } from './agents.ts';
import { parseHttpUrl, send } from './http-client.ts';

export type HttpLocation = NonNullable<ArtifactLocation['http']>;
type HttpAuth = NonNullable<HttpLocation['auth']>;

const maxTokenAnswerBytes = 1024 * 1024;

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
  { credentials, patience }: DriverContext,
): Promise<string> {
  const url = parseHttpUrl((await credentials.read(oauth2.tokenURLSecret)) ?? '', 'the value of tokenURLSecret');
  const id = (await credentials.read(oauth2.clientIDSecret)) ?? '';
  const secret = (await credentials.read(oauth2.clientSecretSecret)) ?? '';
  const form = new URLSearchParams(
    (oauth2.endpointParams ?? []).map(({ key, value }): [string, string] => [key, value ?? '']),
  );
  if (!form.has('grant_type')) form.set('grant_type', 'client_credentials');
  if (oauth2.scopes?.length) form.set('scope', oauth2.scopes.join(' '));

  const post = async (extraHeaders: Record<string, string>): Promise<unknown> => {
    const body = Buffer.from(form.toString());
    const headers = {
      ...extraHeaders,
      accept: 'application/json',
      'content-type': 'application/x-www-form-urlencoded',
    };
    const request = { method: 'POST', url, headers, body: () => [body], length: body.length } as const;
    const answer = patience.watch(await send(request, agents, patience));
    return json(capped(answer, maxTokenAnswerBytes, () => new Error('its answer is too large')));
  };
  // Servers want the client's credentials either in a header or in the form, and do not say which.
  const postEitherWay = (): Promise<unknown> =>
    post({ authorization: basic(encodeURIComponent(id), encodeURIComponent(secret), credentials) }).catch((error) => {
      if (isTransient(error)) throw error;
      form.set('client_id', id);
      form.set('client_secret', secret);
      return post({});
    });

  const answer = await patience.retry(postEitherWay).catch((error: unknown) => {
    // A syntax error quotes the answer, which may hold a token.
    const cause = error instanceof SyntaxError ? 'its answer is not JSON' : causeOf(error);
    throw new Error(`the OAuth2 server gave no token: ${cause}`);
  });
  const token = fieldOf(answer, 'access_token');
  if (typeof token !== 'string') throw new Error('the OAuth2 server gave no token: its answer has no access_token.');
  return credentials.hide(token);
}
