import type { ObjectMeta } from '@tiphys/core';
import type { Variables } from '@tiphys/expr';
import type { StandIns } from './stand-ins.ts';

const ofEveryRun =
  /^(?:workflow\.(?:uid|duration|scheduledTime|creationTimestamp(?:\..+)?)|(?:steps|tasks)\.[^.]+\.(?:ip|hostNodeName|startedAt|finishedAt))$/;
const fromTheName = /^(?:workflow\.name|pod\.name|node\.name|(?:steps|tasks)\.[^.]+\.id)$/;
const noFailures = JSON.stringify('null');

/** Hides the values that a plan makes up, such as times and addresses, so that no branch is decided by them. */
export function masked(variables: Variables, written: ObjectMeta, standIns: StandIns): Variables {
  function isMadeUp(name: string, value: unknown): boolean {
    if (name === 'workflow.namespace') return !written.namespace;
    if (name === 'workflow.failures') return value !== noFailures;
    if (name === 'lastRetry.duration') return Boolean(variables.get('lastRetry.status'));
    return ofEveryRun.test(name) || (!written.name && fromTheName.test(name));
  }

  return {
    get(name) {
      // A tag inside the tag was unknown.
      if (standIns.needsOf(name).length > 0) return standIns.for(name);
      const value = variables.get(name);
      return value !== undefined && isMadeUp(name, value) ? standIns.for(name) : value;
    },
    namesUnder: (prefix) => variables.namesUnder(prefix),
  };
}
