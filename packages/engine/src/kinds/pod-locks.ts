import { locksAnnotation } from '../pod/held-locks.ts';
import type { CallSite, Work } from '../rules/contract.ts';
import { heldLocks, holderName } from '../sharing/locks.ts';
import type { Leaf } from './leaf.ts';

/** Has the pod name the locks that it runs under, since it can outlive the workflow that records them. */
export function withLocksNamed({ run, site }: Work, leaf: Leaf): Leaf {
  if (!run.locks.holdsAny) return leaf;
  const holders = new Set([holderName(run.identity)]);
  for (let call: CallSite | undefined = site; call; call = call.boundary?.work.site)
    holders.add(holderName(run.identity, run.nodes.find(call.name)?.id));
  const held = [...heldLocks(run.locks.status)].filter(([holder]) => holders.has(holder));
  if (held.length === 0) return leaf;
  const { metadata } = leaf.template;
  const annotations = {
    ...metadata?.annotations,
    [locksAnnotation]: JSON.stringify(held.map(([holder, locks]) => ({ holder, locks }))),
  };
  return { ...leaf, template: { ...leaf.template, metadata: { ...metadata, annotations } } };
}
