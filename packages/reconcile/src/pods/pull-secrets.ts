import { isRecord, Secret, type KubernetesSecret } from '@tiphys/core';
import type { EntrypointQuery } from '@tiphys/engine';
import { resources, unlessNotFound, type KubeClient } from '@tiphys/kube';
import { canonicalRegistry, type ImageName } from './image-name.ts';

/** The logins for an image, as base64 of `user:password`, from the pod's pull secrets and its service account's. */
export async function loginsFor(client: KubeClient, query: EntrypointQuery, image: ImageName): Promise<Secret[]> {
  const { namespace, serviceAccountName } = query;
  const account = await unlessNotFound(client.get(resources.serviceAccounts, { namespace, name: serviceAccountName }));
  const names = new Set([
    ...query.imagePullSecrets,
    ...(account?.imagePullSecrets ?? []).flatMap(({ name }) => name ?? []),
  ]);
  // The kubelet, too, passes over a pull secret that is missing or malformed.
  const secrets = await Promise.all(
    [...names].map((name) => unlessNotFound(client.get(resources.secrets, { namespace, name }))),
  );
  return secrets
    .flatMap((secret) => Object.entries(entriesOf(secret)))
    .filter(([pattern]) => covers(pattern, image))
    .sort(([a], [b]) => b.length - a.length)
    .flatMap(([, entry]) => loginOf(entry) ?? []);
}

function entriesOf(secret: KubernetesSecret | undefined): Record<string, unknown> {
  const { '.dockerconfigjson': current, '.dockercfg': legacy } = secret?.data ?? {};
  try {
    const parsed: unknown = JSON.parse(Buffer.from(current ?? legacy ?? '', 'base64').toString());
    const entries = current && isRecord(parsed) ? parsed.auths : parsed;
    return isRecord(entries) ? entries : {};
  } catch {
    return {};
  }
}

/** A pattern is a host, in which `*` stands for one label, and perhaps the start of a repository's path. */
export function covers(pattern: string, { registry, repository }: ImageName): boolean {
  const [host = '', ...path] = pattern.replace(/^https?:\/\//, '').split('/');
  const folders = (/^v[12]$/.test(path[0] ?? '') ? path.slice(1) : path).filter(Boolean);
  const [wanted, actual] = [canonicalRegistry(host).split('.'), registry.split('.')];
  return (
    wanted.length === actual.length &&
    wanted.every((label, index) => label === '*' || label === actual[index]) &&
    `${repository}/`.startsWith(folders.map((folder) => `${folder}/`).join(''))
  );
}

function loginOf(entry: unknown): Secret | undefined {
  if (!isRecord(entry)) return undefined;
  const { auth, username, password } = entry;
  // Encoded afresh: a stray character is not allowed in a header.
  if (typeof auth === 'string' && auth) return new Secret(Buffer.from(auth, 'base64').toString('base64'));
  if (typeof username !== 'string' || typeof password !== 'string') return undefined;
  return new Secret(Buffer.from(`${username}:${password}`).toString('base64'));
}
