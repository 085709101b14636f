import { StepSecrets, type KeySelector } from '@tiphys/core';
import { StepError } from '@tiphys/engine';
import type { Surroundings } from '@tiphys/plan';

/** What the user's files hold, in place of a cluster. */
export interface Sources extends Surroundings {
  getSecret(name: string): { data?: Record<string, string> } | undefined;
  hasClaim(name: string): boolean;
}

type Kind = 'ConfigMap' | 'Secret';

/** Empty for an optional one that is missing. Throws `StepError`. */
export function entriesOf(
  sources: Sources,
  kind: Kind,
  { name = '', optional }: { name?: string; optional?: boolean },
): Map<string, Buffer> {
  const decoded = (data: Record<string, string> = {}, encoding: BufferEncoding): [string, Buffer][] =>
    Object.entries(data).map(([key, value]) => [key, Buffer.from(value, encoding)]);
  const secret = kind === 'Secret' ? sources.getSecret(name) : undefined;
  const configMap = kind === 'ConfigMap' ? sources.getConfigMap(name) : undefined;
  if (!secret && !configMap && !optional)
    throw new StepError(`the ${kind} "${name}" is in none of the files. Name a file that holds it.`);
  return new Map([...decoded(configMap?.data, 'utf8'), ...decoded(secret?.data ?? configMap?.binaryData, 'base64')]);
}

/** Undefined for an optional key that is missing. Throws `StepError`. */
export function valueOf(sources: Sources, kind: Kind, selector: KeySelector): Buffer | undefined {
  const value = entriesOf(sources, kind, selector).get(selector.key);
  if (!value && !selector.optional) throw new StepError(`the ${kind} "${selector.name}" has no key "${selector.key}".`);
  return value;
}

/** The values of a step's secret parameters. Throws `StepError`. */
export function stepSecrets(
  { secrets = {} }: { secrets?: Record<string, KeySelector> },
  sources: Sources,
): StepSecrets {
  const values = Object.entries(secrets).map(
    ([marker, secret]) => [marker, String(valueOf(sources, 'Secret', secret) ?? '')] as const,
  );
  return new StepSecrets(new Map(values));
}
