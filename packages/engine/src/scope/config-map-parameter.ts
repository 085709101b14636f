import { own, type Parameter } from '@tiphys/core';
import type { Guard } from '../run/guard.ts';
import type { Run } from '../run/run.ts';
import type { Process } from '../run/scheduler.ts';
import { StepError } from '../step-error.ts';

export function* readConfigMapParameter(
  run: Run,
  valueFrom: NonNullable<Parameter['valueFrom']>,
  guard?: Guard,
): Process<string> {
  const { name = '', key = '', optional } = valueFrom.configMapKeyRef ?? {};
  const { namespace } = run.identity;
  const configMap = yield* run.outbox.ask('getConfigMap', { namespace, name }, { guard });
  const { rehearsal } = run.settings;
  if (rehearsal && !configMap) return rehearsal.unknown(`key ${key} of ConfigMap ${name}`);
  const value = own(configMap?.data, key) ?? valueFrom.default ?? (optional ? '' : undefined);
  if (value !== undefined) return value;
  const fault = configMap ? `does not have the key "${key}"` : 'does not exist';
  throw new StepError(`ConfigMap ${namespace}/${name} ${fault}. Create it, or give valueFrom.default.`);
}
