import { isRecord, mayHoldSecret, secretMarkerPrefix, type KeySelector, type Path, type Template } from '@tiphys/core';
import { hasTags, substitute, substituteDeep, type Environment } from '@tiphys/expr';
import { signatureOf } from '@tiphys/step-protocol';
import type { Work } from '../rules/contract.ts';
import { secretIn, SecretRead } from '../scope/secrets.ts';

export interface Marked {
  template: Template;
  /** By the marker that stands for each in the template. */
  secrets?: Record<string, KeySelector>;
}

/** Substitutes in a step's template, with a marker for each secret. Throws `SecretRead` for one in the wrong field. */
export function substituteWithMarkers({ run, node }: Work, written: Template, env: Environment): Marked {
  try {
    return { template: substituteDeep(written, env) };
  } catch (error) {
    if (!(error instanceof SecretRead)) throw error;
  }

  const secrets: Record<string, KeySelector> = {};
  function replace(name: string): string | undefined {
    const secret = secretIn(env.variables, name);
    if (!secret) return undefined;
    // Nobody can know it before this attempt, so no value can hold it.
    const subject = JSON.stringify([node.id, run.repair.runOf(node.id), secret.name, secret.key, secret.optional]);
    const marker =
      secretMarkerPrefix + signatureOf(subject, `${run.settings.runtime.secret}/${run.identity.uid}`).slice(0, 24);
    secrets[marker] = secret;
    return marker;
  }
  function visit(value: unknown, path: Path): unknown {
    if (typeof value === 'string') return substitute(value, env, mayHoldSecret(path) ? { replace } : {});
    if (!hasTags(value)) return value;
    if (!isRecord(value)) return (value as unknown[]).map((item, index) => visit(item, [...path, index]));
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [substitute(key, env), visit(item, [...path, key])]),
    );
  }
  return { template: visit(written, []) as Template, secrets };
}
