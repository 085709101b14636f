import { descend, spend } from '../budget.ts';
import { type Datum, sortedEntries } from '../data/datum.ts';

export type Filter = (item: Datum, root: Datum) => boolean;

export type Step =
  | { kind: 'keys'; keys: (string | number)[] }
  | { kind: 'slice'; start: number | undefined; end: number | undefined; stride: number }
  | { kind: 'filter'; test: Filter }
  | { kind: 'all' | 'descend' };

export interface Path {
  readonly fromRoot: boolean;
  readonly steps: readonly Step[];
}

/** Everything that a path matches, in one flat list. */
export function select({ fromRoot, steps }: Path, current: Datum, root: Datum): Datum[] {
  spend(steps.length);
  return steps.reduce<Datum[]>(
    (values, step) => values.flatMap((value) => applyStep(step, value, root)),
    [fromRoot ? root : current],
  );
}

export function applyStep(step: Step, value: Datum, root: Datum): Datum[] {
  spend(8);
  switch (step.kind) {
    case 'keys':
      spend(step.keys.length);
      return step.keys.map((key) => child(value, key)).filter((item) => item !== undefined);
    case 'all':
      return children(value);
    case 'descend':
      return descendants(value, 0);
    case 'filter':
      return children(value).filter((item) => step.test(item, root));
    case 'slice': {
      const items = Array.isArray(value) ? children(value).slice(step.start, step.end) : [];
      return (step.stride < 0 ? items.toReversed() : items).filter((_, index) => index % step.stride === 0);
    }
  }
}

function child(value: Datum, key: string | number): Datum | undefined {
  if (value instanceof Map) return key === 'length' && !value.has(key) ? BigInt(value.size) : value.get(String(key));
  if (key === 'length' && (Array.isArray(value) || typeof value === 'string')) return BigInt(value.length);
  return Array.isArray(value) && typeof key === 'number' ? value.at(key) : undefined;
}

function children(value: Datum): Datum[] {
  const items = value instanceof Map ? sortedEntries(value).map(([, item]) => item) : value;
  if (!Array.isArray(items)) return [];
  spend(items.length);
  return items;
}

function descendants(value: Datum, depth: number): Datum[] {
  const found = [value, ...children(value).flatMap((item) => descendants(item, descend(depth)))];
  spend(found.length);
  return found;
}
