import { formatTime, type Workflow } from '@tiphys/core';

export const epoch = Date.UTC(2026, 0, 1);

interface Details {
  namespace?: string;
  uid?: string;
  labels?: Record<string, string>;
  /** When it started, in minutes after `epoch`. It ran for half a minute. */
  minute?: number;
}

export function completed(name: string, { namespace = 'one', uid = name, labels, minute = 0 }: Details = {}): Workflow {
  const startedAt = formatTime(epoch + minute * 60_000);
  return {
    metadata: { name, namespace, uid, labels, creationTimestamp: startedAt },
    spec: { entrypoint: 'main', arguments: { parameters: [{ name: 'who', value: name }] } },
    status: {
      phase: 'Succeeded',
      startedAt,
      finishedAt: formatTime(epoch + minute * 60_000 + 30_000),
      progress: '1/1',
      nodes: { [name]: { id: name, name, type: 'Pod', phase: 'Succeeded' } },
    },
  };
}
