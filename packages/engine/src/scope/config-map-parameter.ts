import { own, type Parameter } from '@tiphys/core';
import type { Guard } from '../runtime/guard.ts';
import type { Process } from '../runtime/scheduler.ts';
import type { RunView } from '../runtime/view.ts';
import { StepError } from '../step-error.ts';

/** The ConfigMap's `text`, which may hold tags, or else a final `value`. */
export function* readConfigMapParameter(
  run: RunView,
  valueFrom: NonNullable<Parameter['valueFrom']>,
  guard?: Guard,
): Process<{ text: string } | { value: string }> {
  const { name = '', key = '', optional } = valueFrom.configMapKeyRef ?? {};
  const { namespace } = run.identity;
  const configMap = yield* run.outbox.ask(
    'getConfigMap',
    { namespace, name, needs: { key, as: 'parameter' } },
    { guard },
  );
  const text = own(configMap?.data, key);
  if (text !== undefined) return { text };
  const value = valueFrom.default ?? (optional ? '' : undefined);
  if (value !== undefined) return { value };
  const fault = configMap ? `does not have the key "${key}"` : 'does not exist';
  throw new StepError(`ConfigMap ${namespace}/${name} ${fault}. Create it, or give valueFrom.default.`);
}
