import { isRecord, own } from '@tiphys/core';
import { StepError } from '../step-error.ts';

type Fields = Record<string, unknown>;

/** The lists of a pod spec whose members are matched by a key. A patch replaces any other list. */
const containerLists = { env: 'name', ports: 'containerPort', volumeMounts: 'mountPath', volumeDevices: 'devicePath' };
const mergeKeys = new Map([
  ...['containers', 'initContainers', 'ephemeralContainers'].flatMap((list): [string, string][] => [
    [list, 'name'],
    ...Object.entries(containerLists).map(([field, key]): [string, string] => [`${list}.${field}`, key]),
  ]),
  ['volumes', 'name'],
  ['imagePullSecrets', 'name'],
  ['resourceClaims', 'name'],
  ['schedulingGates', 'name'],
  ['hostAliases', 'ip'],
  ['topologySpreadConstraints', 'topologyKey'],
]);

const orderPrefix = '$setElementOrder/';
const deletePrefix = '$deleteFromPrimitiveList/';

/** Kubernetes's strategic merge of a patch into a pod spec, or into the part of one at `path`. Changes neither. */
export function strategicMerge(base: object, patch: object, path = ''): Fields {
  return mergeMap({ ...base }, { ...patch }, path) ?? {};
}

function mergeValue(base: unknown, patch: unknown, path: string): unknown {
  if (isRecord(patch)) return mergeMap(isRecord(base) ? base : {}, patch, path);
  if (Array.isArray(patch)) return mergeList(listOf(base), patch, path);
  return patch ?? undefined;
}

function mergeMap(base: Fields, patch: Fields, path: string): Fields | undefined {
  const directive = directiveOf(patch, path);
  if (directive === 'delete') return undefined;
  const merged = new Map(directive === 'replace' ? [] : Object.entries(base));
  const below = (field: string): string => (path ? `${path}.${field}` : field);

  for (const [field, value] of Object.entries(patch)) {
    if (!isDirective(field)) merged.set(field, mergeValue(merged.get(field), value, below(field)));
  }
  for (const [name, value] of Object.entries(patch)) {
    const field = name.slice(name.indexOf('/') + 1);
    const list = listOf(merged.get(field));
    if (name.startsWith(orderPrefix)) merged.set(field, inOrder(list, listOf(value), mergeKeys.get(below(field))));
    if (name.startsWith(deletePrefix)) {
      const unwanted = new Set(listOf(value));
      merged.set(
        field,
        list.filter((item) => !unwanted.has(item)),
      );
    }
  }
  const retained = own(patch, '$retainKeys');
  const isKept = (field: string): boolean => !Array.isArray(retained) || retained.includes(field);
  return Object.fromEntries([...merged].filter(([field, value]) => value !== undefined && isKept(field)));
}

function mergeList(base: unknown[], patch: unknown[], path: string): unknown[] {
  const key = mergeKeys.get(path);
  const isReplaceMarker = (item: unknown): boolean =>
    isRecord(item) && directiveOf(item, path) === 'replace' && Object.keys(item).length === 1;
  const members = patch.filter((item) => !isReplaceMarker(item));
  if (key === undefined || members.length < patch.length) {
    return members.map((item) => mergeValue(undefined, item, path));
  }

  const merged = [...base];
  for (const member of members) {
    const identity = identify(member, key);
    if (identity === undefined) throw new StepError(`each item of ${path} needs a "${key}" to be matched by.`);
    const index = merged.findIndex((item) => identify(item, key) === identity);
    if (index < 0) merged.push(mergeValue(undefined, member, path));
    else merged[index] = mergeValue(merged[index], member, path);
  }
  const remaining = merged.filter((item) => item !== undefined);
  return inOrder(remaining, members, key, base);
}

/**
 * Items that `order` names come in that order. Each of the others goes before the first named item that it stood before
 * in `original`. So new items lead, as they do in Kubernetes: a variable that a patch adds can be used by the others.
 */
function inOrder(items: unknown[], order: unknown[], key: string | undefined, original = items): unknown[] {
  const positionIn = (list: unknown[]) => (item: unknown) =>
    list.findIndex((other) => identify(other, key) === identify(item, key));
  const [rank, originalPosition] = [positionIn(order), positionIn(original)];
  let others = items.filter((item) => rank(item) < 0);
  const named = items.filter((item) => rank(item) >= 0).sort((a, b) => rank(a) - rank(b));
  const result = named.flatMap((item) => {
    const earlier = others.filter((other) => originalPosition(other) < originalPosition(item));
    others = others.slice(earlier.length);
    return [...earlier, item];
  });
  return [...result, ...others];
}

function directiveOf(patch: Fields, path: string): 'merge' | 'replace' | 'delete' {
  const directive = own(patch, '$patch') ?? 'merge';
  if (directive === 'merge' || directive === 'replace' || directive === 'delete') return directive;
  throw new StepError(`${path || 'the patch'}: $patch must be merge, replace or delete.`);
}

function isDirective(field: string): boolean {
  return ['$patch', '$retainKeys'].includes(field) || field.startsWith(orderPrefix) || field.startsWith(deletePrefix);
}

function identify(item: unknown, key: string | undefined): unknown {
  return key === undefined ? item : isRecord(item) ? own(item, key) : undefined;
}

function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}
