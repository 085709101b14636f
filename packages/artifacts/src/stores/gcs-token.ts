import { sign } from 'node:crypto';
import { requireOwnIdentity } from '../guard.ts';
import type { DriverContext } from '../store.ts';
import type { Agents } from './agents.ts';
import { parseHttpUrl } from './http-client.ts';
import { requestToken } from './oauth2.ts';

const scope = 'https://www.googleapis.com/auth/devstorage.read_write';
const googleTokenUrl = 'https://oauth2.googleapis.com/token';
const lifetimeSeconds = 3600;
const renewAfterMs = 30 * 60 * 1000;

interface ServiceAccountKey {
  client_email: string;
  private_key: string;
  private_key_id?: string;
  token_uri?: string;
}

/** Access tokens for a service account's key or, without one, for the pod's own identity. */
export async function tokenSource(
  keyFile: string | undefined,
  agents: Agents,
  context: DriverContext,
): Promise<() => Promise<string>> {
  const { credentials, patience } = context;
  if (keyFile === undefined) {
    requireOwnIdentity(context);
    const { GoogleAuth } = await import('./gcs-identity.ts');
    const auth = new GoogleAuth({ scopes: scope });
    return async () =>
      credentials.hide((await patience.within(patience.timeouts.answerMs, () => auth.getAccessToken())) ?? '');
  }

  const key = parseKey(keyFile);
  const url = context.guard ? ownTokenUrl() : parseHttpUrl(key.token_uri ?? googleTokenUrl, "the key's token_uri");
  let current: { token: string; renewAt: number } | undefined;
  return async () => {
    if (!current || Date.now() > current.renewAt) {
      const grant = { grant_type: 'urn:ietf:params:oauth:grant-type:jwt-bearer', assertion: assertionFor(key, url) };
      const token = await requestToken({ url, form: new URLSearchParams(grant) }, agents, context);
      current = { token, renewAt: Date.now() + renewAfterMs };
    }
    return current.token;
  };
}

/** Whoever writes the Secret could have any address called through its `token_uri`. */
function ownTokenUrl(): URL {
  const emulator = process.env.STORAGE_EMULATOR_HOST;
  return emulator ? new URL('/token', emulator) : new URL(googleTokenUrl);
}

/** Other kinds of key file name files to read or commands to run, which a workflow must not choose for the server. */
function parseKey(keyFile: string): ServiceAccountKey {
  try {
    const key: ServiceAccountKey = JSON.parse(keyFile);
    if (key.client_email && key.private_key) return key;
  } catch {
    // The parser's message would quote the key.
  }
  throw new Error("serviceAccountKeySecret does not hold a service account's JSON key.");
}

function assertionFor(key: ServiceAccountKey, audience: URL): string {
  const iat = Math.floor(Date.now() / 1000);
  const header = { alg: 'RS256', typ: 'JWT', kid: key.private_key_id };
  const claims = { iss: key.client_email, scope, aud: audience.href, iat, exp: iat + lifetimeSeconds };
  const signed = [header, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${signed}.${sign('sha256', Buffer.from(signed), key.private_key).toString('base64url')}`;
}
