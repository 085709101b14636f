// The controller's own cloud identity as a login. A token goes only to its own cloud's registries.
import { Secret } from '@tiphys/core';
import { readObject, type RegistryAccess } from './registry.ts';

type CloudLogin = (registry: string, send: RegistryAccess['send']) => Promise<Secret>;

const ecrHost = /^\d{12}\.dkr[.-]ecr(?:-fips)?\.([a-z\d-]+)\.(?:amazonaws\.com(?:\.cn)?|on\.aws)$/;

const loginOf = (user: string, password: unknown): Secret => {
  if (typeof password !== 'string' || !password) throw new Error('no token was given');
  return new Secret(Buffer.from(`${user}:${password}`).toString('base64'));
};

const amazon: CloudLogin = async (registry) =>
  new Secret(await (await import('./ecr-token.ts')).ecrToken(ecrHost.exec(registry)?.[1] ?? ''));

const google: CloudLogin = async () =>
  loginOf('oauth2accesstoken', await (await import('./google-token.ts')).googleToken());

const azure: CloudLogin = async (registry, send) => {
  const { DefaultAzureCredential } = await import('@azure/identity');
  const { token } = await new DefaultAzureCredential().getToken('https://containerregistry.azure.net/.default');
  const form = new URLSearchParams({ grant_type: 'access_token', service: registry, access_token: token });
  const exchanged = await send({
    url: new URL(`https://${registry}/oauth2/exchange`),
    method: 'POST',
    headers: { 'content-type': 'application/x-www-form-urlencoded' },
    body: Buffer.from(form.toString()),
    redirects: [],
  });
  return loginOf('00000000-0000-0000-0000-000000000000', (await readObject(registry, exchanged)).refresh_token);
};

/** Undefined for a registry that is no cloud's. */
export function cloudLoginFor(registry: string): CloudLogin | undefined {
  if (ecrHost.test(registry)) return amazon;
  if (/^(([a-z\d-]+\.)?gcr\.io|[a-z\d.-]+\.pkg\.dev)$/.test(registry)) return google;
  return /^[a-z\d.-]+\.azurecr\.(io|cn|us)$/.test(registry) ? azure : undefined;
}
