import { isRecord, own, parseTime, type Workflow } from '@tiphys/core';

/** The workflow or pod that a link is about. */
export interface LinkSubject {
  workflow: Workflow;
  name?: string;
  times?: { startedAt?: string; finishedAt?: string };
}

/** Fills in the `${variables}` of a link from the configuration. Gives nothing for what is no web address. */
export function linkAddress(pattern: string, subject: LinkSubject | undefined, now: number): string | undefined {
  const { workflow, name = workflow?.metadata.name, times = workflow?.status } = subject ?? {};
  const { startedAt, finishedAt } = times ?? {};
  const variables = {
    workflow,
    metadata: { ...workflow?.metadata, name },
    status: {
      startedAt,
      finishedAt: finishedAt ?? 'null',
      startedAtEpoch: parseTime(startedAt),
      finishedAtEpoch: parseTime(finishedAt) ?? now,
    },
  };
  const address = pattern.replaceAll(/\$\{([^{}]*)\}/g, (_, path: string) => {
    const value = valueAt(variables, path);
    return typeof value === 'string' || typeof value === 'number' ? encodeURIComponent(value) : '';
  });
  return /^(https?:\/\/|[/?])/i.test(address) ? address : undefined;
}

/** The last key may hold dots, as a label's does. */
function valueAt(value: unknown, path: string): unknown {
  if (!isRecord(value)) return undefined;
  const [key = '', ...rest] = path.split('.');
  return own(value, path) ?? valueAt(own(value, key), rest.join('.'));
}
