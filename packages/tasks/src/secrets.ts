import { own, StepSecrets, type AgentTask, type KeySelector } from '@tiphys/core';
import { resources, unlessNotFound, type Clock, type KubeClient } from '@tiphys/kube';
import { retrying } from './retrying.ts';
import type { TaskResult } from './task.ts';

export interface SecretSource {
  client: KubeClient;
  clock: Clock;
  namespace: string;
}

/** Undefined for an optional key that is missing. */
export async function readSecretKey(
  { client, clock, namespace }: SecretSource,
  { name, key, optional }: KeySelector,
  signal: AbortSignal,
): Promise<string | undefined> {
  const secret = await unlessNotFound(
    retrying(() => client.get(resources.secrets, { namespace, name }, { signal }), { clock, signal }),
  );
  const encoded = own(secret?.data, key);
  if (encoded !== undefined) return Buffer.from(encoded, 'base64').toString();
  if (optional) return undefined;
  throw new Error(
    secret ? `Secret "${name}" has no key "${key}"` : `Secret "${name}" does not exist in namespace "${namespace}"`,
  );
}

export async function secretsOf(
  source: SecretSource,
  { secrets = {} }: AgentTask,
  signal: AbortSignal,
): Promise<StepSecrets> {
  const values = new Map<string, string>();
  for (const [marker, selector] of Object.entries(secrets))
    values.set(marker, (await readSecretKey(source, selector, signal)) ?? '');
  return new StepSecrets(values);
}

export function maskedResult({ message, outputs, ...result }: TaskResult, secrets: StepSecrets): TaskResult {
  const parameters = outputs?.parameters?.map((parameter) => ({ ...parameter, value: secrets.mask(parameter.value) }));
  return {
    ...result,
    message: secrets.mask(message),
    outputs: outputs && { ...outputs, result: secrets.mask(outputs.result), parameters },
  };
}
