import type { Agents } from '@tiphys/net/agents';
import { GoogleAuth, JWT, type JWTInput } from 'google-auth-library';
import { requireOwnIdentity } from '../guard.ts';
import type { DriverContext } from '../store.ts';
import { parseHttpUrl } from './http-url.ts';

const scopes = 'https://www.googleapis.com/auth/devstorage.read_write';
const googleTokenUrl = 'https://oauth2.googleapis.com/token';

/** Signs in with a key file or, without one, as the pod. All of the SDK's requests go through the result. */
export function googleAuth(
  keyFile: string | undefined,
  { httpAgent, httpsAgent }: Agents,
  context: DriverContext,
): GoogleAuth {
  const agent = ({ protocol }: URL): typeof httpAgent => (protocol === 'https:' ? httpsAgent : httpAgent);
  const clientOptions = { transporterOptions: { agent, signal: context.retryPolicy.signal } };
  if (keyFile === undefined) {
    requireOwnIdentity(context);
    return new GoogleAuth({ scopes, clientOptions });
  }

  const key = parseKey(keyFile);
  if (!key.client_email || !key.private_key) {
    // Other kinds of key name files to read and addresses to call, which a workflow must not choose for the server.
    if (context.guard || !key.type) throw new Error(notAKey);
    return new GoogleAuth({ scopes, clientOptions, credentials: key });
  }
  const authClient = new JWT({ email: key.client_email, key: key.private_key, scopes, ...clientOptions });
  const tokenUrl = context.guard ? ownTokenUrl() : parseHttpUrl(key.token_uri ?? googleTokenUrl, "the key's token_uri");
  // The library passes over `token_uri`, which Go's follows.
  authClient.transporter.interceptors.request.add({
    resolved: async (request) => (request.url.href === googleTokenUrl ? { ...request, url: tokenUrl } : request),
  });
  return new GoogleAuth({ authClient });
}

/** Whoever writes the Secret could have any address called through its `token_uri`. */
function ownTokenUrl(): URL {
  const emulator = process.env.STORAGE_EMULATOR_HOST;
  return emulator ? new URL('/token', emulator) : new URL(googleTokenUrl);
}

const notAKey = "serviceAccountKeySecret does not hold a service account's JSON key.";

function parseKey(keyFile: string): JWTInput & { token_uri?: string } {
  try {
    return { ...(JSON.parse(keyFile) as object) };
  } catch {
    // The parser's message would quote the key.
    throw new Error(notAKey);
  }
}
