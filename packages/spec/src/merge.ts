import { isRecord, own } from '@tiphys/core';

/** Lists whose members are matched by a key when merged, as in a strategic merge patch. Other lists are replaced. */
const mergeKeys: Record<string, string> = {
  templates: 'name',
  parameters: 'name',
  artifacts: 'name',
  volumes: 'name',
  imagePullSecrets: 'name',
  resourceClaims: 'name',
  initContainers: 'name',
  sidecars: 'name',
  env: 'name',
  volumeMounts: 'mountPath',
  volumeDevices: 'devicePath',
  ports: 'containerPort',
  tolerations: 'key',
  hostAliases: 'ip',
};

/** Lays `over` on `base`. Clients write an unset string as `""`, so that overrides nothing but a value. */
export function overlay<T>(base: T, over: T): T {
  return mergeField('', base, over) as T;
}

function mergeField(field: string, base: unknown, over: unknown): unknown {
  if (over === undefined) return base;
  if (over === '' && field !== 'value' && field !== 'default') return base ?? over;
  if (isRecord(base) && isRecord(over)) {
    const keys = new Set([...Object.keys(base), ...Object.keys(over)]);
    return Object.fromEntries([...keys].map((key) => [key, mergeField(key, own(base, key), own(over, key))]));
  }
  const key = own(mergeKeys, field);
  return key !== undefined && Array.isArray(base) && Array.isArray(over) ? mergeList(key, base, over) : over;
}

function mergeList(key: string, base: unknown[], over: unknown[]): unknown[] {
  const identify = (item: unknown): unknown => (isRecord(item) ? item[key] : item);
  const inherited = new Map(base.map((item) => [identify(item), item]));
  const overridden = new Set(over.map(identify));
  return [
    ...over.map((item) => mergeMember(inherited.get(identify(item)), item)),
    ...base.filter((item) => !overridden.has(identify(item))),
  ];
}

/** A parameter or variable has one source, so naming a new one drops the inherited one. */
function mergeMember(base: unknown, over: unknown): unknown {
  if (!isRecord(base) || !isRecord(over) || !('value' in over || 'valueFrom' in over))
    return mergeField('', base, over);
  const { value: _value, valueFrom: _valueFrom, ...rest } = base;
  return mergeField('', rest, over);
}
