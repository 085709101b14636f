import { annotations, parseTime, type KubernetesEvent, type Workflow } from '@tiphys/core';
import { BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { stream } from '../api/client.ts';
import { useLive, watched } from '../api/live.ts';
import { Empty, Loaded } from '../ui/states.tsx';
import { Moment } from '../ui/time.tsx';

const mostEvents = 300;

function timeOf({ lastTimestamp, eventTime, metadata }: KubernetesEvent): number {
  return parseTime(lastTimestamp ?? eventTime ?? metadata.creationTimestamp) ?? 0;
}

/** The Kubernetes Events of a pod, of another node, or of the whole workflow. */
export function Events({
  workflow,
  nodeId,
  podName,
}: {
  workflow: Workflow;
  nodeId?: string;
  podName?: string;
}): ReactNode {
  const { namespace, uid } = workflow.metadata;
  const fieldSelector = podName
    ? `involvedObject.kind=Pod,involvedObject.name=${podName}`
    : `involvedObject.uid=${uid}`;
  const live = useLive(
    `${fieldSelector} ${nodeId}`,
    watched(async function* (signal) {
      const events = await stream('WatchEvents', { namespace, listOptions: { fieldSelector } }, signal);
      const known = new Map<string | undefined, KubernetesEvent>();
      // One map in a new wrapper, since a copy for each of thousands of events would be quadratic.
      yield { known };
      for await (const event of events) {
        if (nodeId && !podName && event.metadata.annotations?.[annotations.nodeId] !== nodeId) continue;
        yield { known: known.set(event.metadata.uid, event) };
      }
    }),
  );
  return <Loaded live={live}>{({ known }) => <EventList events={[...known.values()]} />}</Loaded>;
}

function EventList({ events }: { events: KubernetesEvent[] }): ReactNode {
  if (events.length === 0) {
    return (
      <Empty icon={BellOff} title="No events">
        <p>Kubernetes usually keeps them for an hour.</p>
      </Empty>
    );
  }
  const newest = events
    .toSorted((a, b) => timeOf(a) - timeOf(b))
    .slice(-mostEvents)
    .reverse();
  return (
    <ol className="scroll events" aria-label="Events" tabIndex={0}>
      {newest.map((event) => (
        <li key={event.metadata.uid}>
          <b className={event.type === 'Warning' ? 'warning' : undefined}>
            {event.reason} {(event.count ?? 1) > 1 && `×${event.count}`}
          </b>
          <Moment at={timeOf(event)} />
          <p>{event.message}</p>
        </li>
      ))}
      {events.length > mostEvents && <li className="quiet">{events.length - mostEvents} older ones are not shown.</li>}
    </ol>
  );
}
