import type { WorkflowWatchEvent } from '@tiphys/api';
import { isFinished, type KubernetesEvent, type Workflow } from '@tiphys/core';
import { resources, type WatchEvent } from '@tiphys/kube';
import { may } from '../../auth/access.ts';
import type { Call, Operation } from '../../operation.ts';
import { withOffloadedNodes } from '../archive/records.ts';
import { FieldFilter } from '../fields.ts';
import { labelSelectorFor } from '../objects.ts';
import { openWatch } from '../watching.ts';
import { withChunksNoted, withWantedNodes } from './chunks.ts';
import { latest, resolveName, withNodes } from './find.ts';

/** The one workflow that a field selector names, if it does. */
function nameIn(fieldSelector = ''): string | undefined {
  return /(?:^|,)metadata\.name==?([^,]+)/.exec(fieldSelector)?.[1];
}

export const watchWorkflows: Operation<'WatchWorkflows'> = {
  access: ({ namespace, listOptions }) =>
    may('watch', resources.workflows, { namespace, name: nameIn(listOptions?.fieldSelector) }),
  async run({ namespace, listOptions = {}, fields }, call) {
    const filter = FieldFilter.parse(fields).within('result', 'object');
    const { name = '' } = await resolveName({ namespace, name: nameIn(listOptions.fieldSelector) }, call);
    const selection = {
      namespace,
      labelSelector: labelSelectorFor(listOptions.labelSelector, call),
      fieldSelector: listOptions.fieldSelector?.replace(latest, name),
    };
    return filtered(await openWatch(resources.workflows, selection, listOptions, call), filter, call);
  },
};

async function* filtered(
  events: AsyncIterable<WatchEvent<Workflow>>,
  filter: FieldFilter,
  call: Call,
): AsyncGenerator<WorkflowWatchEvent> {
  const wantsNodes = filter.wants('status', 'nodes');
  for await (const { type, object } of events) {
    const whole = wantsNodes && namesVersion(object) ? await withOffloadedNodes(object, call) : object;
    // One that runs is written several times a second, and a watch that read all its chunks each time would fall behind.
    const isChanging = wantsNodes && !isFinished(object.status?.phase) && !filter.drops('status', 'chunks');
    const shown = isChanging ? withChunksNoted(withNodes(whole)) : await withWantedNodes(whole, filter, call);
    yield { type, object: filter.apply(shown) };
  }
}

/** A stored status may hold a version that the database would refuse, which must not end everyone's watch. */
function namesVersion({ status }: Workflow): boolean {
  const version = status?.offloadNodeStatusVersion;
  return typeof version === 'string' && /^[ -~]+$/.test(version);
}

export const watchEvents: Operation<'WatchEvents'> = {
  access: ({ namespace }) => may('watch', resources.events, { namespace }),
  async run({ namespace, listOptions = {} }, call) {
    const { labelSelector, fieldSelector } = listOptions;
    return objectsOf(await openWatch(resources.events, { namespace, labelSelector, fieldSelector }, listOptions, call));
  },
};

async function* objectsOf(events: AsyncIterable<WatchEvent<KubernetesEvent>>): AsyncGenerator<KubernetesEvent> {
  for await (const { type, object } of events) if (type !== 'DELETED') yield object;
}
