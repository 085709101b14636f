import { messageOf, type KubernetesObject, type Parameter } from '@tiphys/core';
import { kubectlJsonPath } from '@tiphys/expr';
import { withoutManagedFields } from '@tiphys/kube';
import type { Jq } from './ports.ts';

export function readsObject({ valueFrom }: Parameter): boolean {
  return Boolean(valueFrom?.jsonPath || valueFrom?.jqFilter);
}

/** Fills in the parameters that come from the object. Without an object, after an empty `get`, each takes its default. */
export async function extractParameters(
  declared: readonly Parameter[],
  object: KubernetesObject | undefined,
  jq: Jq,
  signal: AbortSignal,
): Promise<Parameter[]> {
  const shown = object && withoutManagedFields(object);
  const valueOf = async ({
    jsonPath,
    jqFilter = '',
    default: fallback = '',
  }: NonNullable<Parameter['valueFrom']>): Promise<string> => {
    if (!shown) return fallback;
    return jsonPath ? kubectlJsonPath(jsonPath, shown) : (await jq(jqFilter, JSON.stringify(shown), signal)).trim();
  };
  const parameters: Parameter[] = [];
  for (const parameter of declared) {
    try {
      parameters.push(
        readsObject(parameter) ? { ...parameter, value: await valueOf(parameter.valueFrom ?? {}) } : parameter,
      );
    } catch (error) {
      throw new Error(`output parameter "${parameter.name}": ${messageOf(error)}`, { cause: error });
    }
  }
  return parameters;
}
