import { isFinished, own, type Nodes, type SynchronizationStatus, type WorkflowIdentity } from '@tiphys/core';

export interface Lock {
  /**
   * `<namespace>/Mutex/<name>`, `<namespace>/ConfigMap/<name>/<key>` or `<namespace>/Database/<key>`, as in Argo.
   * A status names a mutex in the database in that last way too; here it is `<namespace>/DatabaseMutex/<name>`.
   */
  name: string;
  limit: number;
}

export function isMutex(lockName: string): boolean {
  return ['Mutex', 'DatabaseMutex'].includes(lockName.split('/')[1] ?? '');
}

export function shownName(lockName: string): string {
  return lockName.replace(/^([^/]*)\/DatabaseMutex\//, '$1/Database/');
}

/** The name in the database's tables, for a lock that is kept there. */
export function databaseKey(lockName: string): string | undefined {
  const [, namespace, mutex, name] = /^([^/]*)\/Database(Mutex)?\/(.*)$/s.exec(lockName) ?? [];
  return name === undefined ? undefined : `${mutex ? 'mtx' : 'sem'}/${namespace}/${name}`;
}

/** Where a semaphore's limit is kept. */
export function limitSource(lockName: string): { namespace: string; name: string; key: string } | undefined {
  const [namespace = '', kind, name = '', key = ''] = lockName.split('/');
  return kind === 'ConfigMap' ? { namespace, name, key } : undefined;
}

export function parseLimit(text: string | undefined): number | undefined {
  return text !== undefined && /^\s*\d{1,9}\s*$/.test(text) ? Number(text) : undefined;
}

export function holderName({ namespace, name }: WorkflowIdentity, nodeId?: string): string {
  return nodeId === undefined ? `${namespace}/${name}` : `${namespace}/${name}/${nodeId}`;
}

/** The names of the locks that each holder has, by a workflow's status. */
export function heldLocks(status: SynchronizationStatus | undefined): Map<string, string[]> {
  const held = new Map<string, string[]>();
  const add = (holder: string | undefined, lock: string | undefined): void => {
    if (holder && lock) held.set(holder, [...(held.get(holder) ?? []), lock]);
  };
  for (const { holder, mutex } of status?.mutex?.holding ?? [])
    add(holder, mutex?.replace(/^([^/]*)\/Database\//, '$1/DatabaseMutex/'));
  for (const { holders, semaphore } of status?.semaphore?.holding ?? []) {
    for (const holder of holders ?? []) add(holder, semaphore);
  }
  return held;
}

export function synchronizationStatus(
  held: ReadonlyMap<string, readonly string[]>,
  awaited: ReadonlySet<string>,
): SynchronizationStatus | undefined {
  const pairs = [...held].flatMap(([holder, locks]) => locks.map((lock) => ({ lock, holder })));
  const holding = [...Map.groupBy(pairs, ({ lock }) => lock)]
    .map(([lock, holders]) => ({ lock, holders: holders.map(({ holder }) => holder).sort() }))
    .sort((a, b) => (a.lock < b.lock ? -1 : 1));
  const waiting = [...awaited].sort();
  const mutex = section(
    holding
      .filter(({ lock }) => isMutex(lock))
      .map(({ lock, holders }) => ({ mutex: shownName(lock), holder: holders[0] })),
    waiting.filter(isMutex).map((lock) => ({ mutex: shownName(lock) })),
  );
  const semaphore = section(
    holding.filter(({ lock }) => !isMutex(lock)).map(({ lock, holders }) => ({ semaphore: lock, holders })),
    waiting.filter((lock) => !isMutex(lock)).map((lock) => ({ semaphore: lock })),
  );
  return mutex || semaphore ? { mutex, semaphore } : undefined;
}

/** Less the locks of nodes that have ended or gone. */
export function withoutAbandoned(
  status: SynchronizationStatus | undefined,
  nodes: Nodes = {},
): SynchronizationStatus | undefined {
  const isLive = ([holder]: [string, string[]]): boolean => {
    const [, , nodeId] = holder.split('/');
    return nodeId === undefined || (own(nodes, nodeId) !== undefined && !isFinished(nodes[nodeId]?.phase));
  };
  return synchronizationStatus(new Map([...heldLocks(status)].filter(isLive)), new Set());
}

function section<T>(holding: T[], waiting: T[]): { holding?: T[]; waiting?: T[] } | undefined {
  if (holding.length + waiting.length === 0) return undefined;
  return { ...(holding.length > 0 && { holding }), ...(waiting.length > 0 && { waiting }) };
}
