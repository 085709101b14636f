import { own, type Parameter } from '@tiphys/core';
import type { Guard } from '../run/guard.ts';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';
import { StepError } from '../step-error.ts';

/** The ConfigMap's `text`, which may hold tags, or else a final `value`. */
export function* readConfigMapParameter(
  run: Run,
  valueFrom: NonNullable<Parameter['valueFrom']>,
  guard?: Guard,
): Process<{ text: string } | { value: string }> {
  const { name = '', key = '', optional } = valueFrom.configMapKeyRef ?? {};
  const { namespace } = run.identity;
  const configMap = yield* run.outbox.ask('getConfigMap', { namespace, name }, { guard });
  const { rehearsal } = run.settings;
  if (rehearsal && !configMap) return { value: rehearsal.unknown(`key ${key} of ConfigMap ${name}`) };
  const text = own(configMap?.data, key);
  if (text !== undefined) return { text };
  const value = valueFrom.default ?? (optional ? '' : undefined);
  if (value !== undefined) return { value };
  const fault = configMap ? `does not have the key "${key}"` : 'does not exist';
  throw new StepError(`ConfigMap ${namespace}/${name} ${fault}. Create it, or give valueFrom.default.`);
}
