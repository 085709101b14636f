import type { Need } from './needs.ts';

export interface Rule {
  group: string;
  resource: string;
  verbs: string[];
  /** Empty for all objects. */
  names: string[];
  /** The steps behind the rule, by what they do. */
  reasons: { reason: string; steps: string[] }[];
}

export interface Role extends Pick<Need, 'account' | 'namespace' | 'isClusterWide'> {
  rules: Rule[];
}

const verbOrder = ['get', 'list', 'watch', 'create', 'update', 'patch', 'delete'];

function groups<T>(items: readonly T[], keyOf: (item: T) => unknown): [T, ...T[]][] {
  return [...Map.groupBy(items, (item) => JSON.stringify(keyOf(item))).values()] as [T, ...T[]][];
}

const distinct = <T>(items: readonly T[]): T[] => [...new Set(items)];

/** One role for each account and namespace, which grants the needs and nothing more. */
export function rolesFor(needs: readonly Need[]): Role[] {
  return groups(needs, ({ account, namespace, isClusterWide }) => [account, namespace, isClusterWide || undefined]).map(
    (ofRole) => {
      const [{ account, namespace, isClusterWide }] = ofRole;
      const rules = groups(ofRole, ({ group, resource }) => [group, resource]).flatMap(rulesFor);
      return { account, namespace, isClusterWide, rules };
    },
  );
}

/** Verbs share a rule when they are needed on the same objects. */
function rulesFor(needs: [Need, ...Need[]]): Rule[] {
  const [{ group, resource }] = needs;
  const grants = verbOrder.flatMap((verb) => {
    const behind = needs.filter(({ verbs }) => verbs.includes(verb));
    const names = behind.every(({ name }) => name) ? distinct(behind.flatMap(({ name }) => name ?? [])).sort() : [];
    return behind.length > 0 ? [{ verb, names, behind }] : [];
  });
  return groups(grants, ({ names }) => names).map((alike) => ({
    group,
    resource,
    verbs: alike.map(({ verb }) => verb),
    names: alike[0].names,
    reasons: groups(
      alike.flatMap(({ behind }) => behind),
      ({ reason }) => reason,
    ).map((same) => ({
      reason: same[0].reason,
      steps: distinct(same.map(({ step }) => step)),
    })),
  }));
}
