import type { RequestPreview } from '@tiphys/api';
import type { NodeStatus, RequestKind } from '@tiphys/core';

const plurals = {
  'runs again': 'run again',
  'is stopped': 'are stopped',
  'is skipped': 'are skipped',
  'is resumed': 'are resumed',
} as const;

type Fate = keyof typeof plurals;

/** What a request would do to each node that it changes, by the node's ID. */
export type Fates = ReadonlyMap<string, Fate>;

export function fatesOf(kind: RequestKind, { nodes, chosen = [], stopped = [], dropped }: RequestPreview): Fates {
  const marked = (ids: Iterable<string>, fate: Fate): [string, Fate][] => Array.from(ids, (id) => [id, fate]);
  return new Map([
    ...marked(stopped, 'is stopped'),
    ...marked(new Set(nodes).difference(new Set(dropped)), 'runs again'),
    ...marked(kind === 'skip' ? chosen : [], 'is skipped'),
    ...marked(kind === 'resume' ? chosen : [], 'is resumed'),
  ]);
}

/** A member that is a template may keep some of its own steps, and then is not counted. */
export function fateOfAll(members: readonly NodeStatus[], fates: Fates): string {
  const own = members.flatMap(({ id }) => fates.get(id) ?? []);
  const [first = fates.values().next().value ?? 'runs again'] = own;
  const count = own.filter((fate) => fate === first).length;
  return `${count > 0 ? `${count} of ${members.length}` : 'parts'} ${plurals[first]}`;
}
