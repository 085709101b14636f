import type { ObjectMeta } from '@tiphys/core';
import type { Variables } from '@tiphys/expr';
import type { StandIns } from './stand-ins.ts';

const ofEveryRun =
  /^(?:workflow\.(?:uid|duration|scheduledTime|creationTimestamp(?:\..+)?)|(?:steps|tasks)\.[^.]+\.(?:ip|hostNodeName|startedAt|finishedAt))$/;
const fromTheName = /^(?:workflow\.name|pod\.name|node\.name|(?:steps|tasks)\.[^.]+\.id)$/;
const noFailures = JSON.stringify('null');

/** Hides the values that a rehearsal makes up, such as times and addresses, so that no branch is decided by them. */
export function masked(variables: Variables, written: ObjectMeta, standIns: StandIns): Variables {
  const isUnknown = (value: unknown): boolean => standIns.needsOf(value).length > 0;

  function isMadeUp(name: string, value: unknown): boolean {
    if (name === 'workflow.namespace') return !written.namespace;
    if (name === 'workflow.failures') return value !== noFailures;
    if (name === 'lastRetry.duration') return Boolean(variables.get('lastRetry.status'));
    return ofEveryRun.test(name) || (!written.name && fromTheName.test(name));
  }

  return {
    get(name) {
      // A tag inside the tag was unknown.
      if (isUnknown(name)) return standIns.for(name);
      const value = variables.get(name);
      if (value !== undefined) return isMadeUp(name, value) ? standIns.for(name) : value;
      // An unknown item may be a map, with any key.
      const item = name === 'item' || !name.startsWith('item.') ? undefined : variables.get('item');
      return isUnknown(item) ? item : undefined;
    },
    namesUnder: (prefix) => variables.namesUnder(prefix),
  };
}
