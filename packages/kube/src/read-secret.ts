import { own, Secret } from '@tiphys/core';
import type { KubeClient } from './client.ts';
import { resources } from './resources.ts';

export async function readSecret(
  client: Pick<KubeClient, 'get'>,
  { namespace, name, key }: { namespace: string; name: string; key: string },
): Promise<Secret> {
  const value = own((await client.get(resources.secrets, { namespace, name })).data, key);
  if (value === undefined) throw new Error(`Secret "${name}" in "${namespace}" has no key "${key}".`);
  return new Secret(Buffer.from(value, 'base64').toString());
}
