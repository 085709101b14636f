export type Phase = 'Succeeded' | 'Failed' | 'Error' | 'Skipped' | 'Omitted';

/** What has become of a step, a member of a loop, an attempt or a hook. */
export interface Entry {
  /** Absent when a retry has left it to go on. */
  phase?: Phase;
  output?: string;
  /** It called no other template, and was executed or waited for. */
  isLeaf?: boolean;
  /** A memoized resubmit took its result from the original. */
  isReused?: boolean;
  /** A daemon that later steps could start beside. */
  wasReady?: boolean;
  /** By `failFast`, a stop or a deadline. */
  isLeftOut?: boolean;
  /** An attempt of an earlier run that a later attempt followed. Nothing depends on what becomes of it. */
  isSuperseded?: boolean;
}

export function hasFailed(phase: string | undefined): phase is 'Failed' | 'Error' {
  return phase === 'Failed' || phase === 'Error';
}

/** A member of a loop is known by its item, since a retry can move it in the list. */
export function keyOf(name: string): string {
  return name.replaceAll(/\(\d+:/g, '(:');
}

export function isWithin(key: string, outer: string): boolean {
  return key.startsWith(outer) && /^$|[.[(]/.test(key.charAt(outer.length));
}

/** The entries of one workflow, by their node's name less the workflow's. So the entry point's name is empty. */
export class History {
  readonly entries: Map<string, Entry>;

  constructor(earlier?: History) {
    this.entries = new Map(earlier?.entries);
  }

  get(name: string): Entry | undefined {
    return this.entries.get(keyOf(name));
  }

  set(name: string, entry: Entry): Entry {
    this.entries.set(keyOf(name), entry);
    return entry;
  }

  /** The entry itself, and those of its members, attempts, steps and hooks. */
  within(name: string): [key: string, entry: Entry][] {
    const outer = keyOf(name);
    return [...this.entries].filter(([key]) => isWithin(key, outer));
  }

  /** Whether it is an attempt, and another came after it. */
  isFollowed(key: string): boolean {
    const next = key.replace(/\((\d+)\)$/, (_, number: string) => `(${Number(number) + 1})`);
    return next !== key && this.entries.has(next);
  }

  forget(name: string): void {
    for (const [key] of this.within(name)) this.entries.delete(key);
  }
}
