import { hash } from 'node:crypto';
import { annotations, labels, parseTime, runNumber, type Workflow } from '@tiphys/core';

// A manual retry keeps a workflow's UID, and the table has room for one record of it. That is the latest run's.

/** Negative if `a` is an earlier run of a workflow than `b`, and zero for the same run. Argo does not number runs. */
export function compareRuns(a: Workflow, b: Workflow): number {
  return runNumber(a) - runNumber(b) || startOf(a) - startOf(b);
}

/** The record under a UID of its own, which is always the same for one run. */
export function asEarlierRun(record: Workflow): Workflow {
  const { metadata } = record;
  const run = runNumber(record);
  // The stock CLI takes anything but a UUID for a name.
  const digits = hash('sha256', `${metadata.uid}/${run}/${startOf(record)}`);
  const uid = digits.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
  return {
    ...record,
    metadata: {
      ...metadata,
      uid,
      labels: { ...metadata.labels, [labels.earlierRunOf]: metadata.uid ?? '' },
      annotations: { ...metadata.annotations, [annotations.run]: `${uid}/${run}` },
    },
  };
}

/** The record under the workflow's UID. A workflow that was made from an earlier run's YAML is not one itself. */
export function asLatestRun(record: Workflow): Workflow {
  const { [labels.earlierRunOf]: _, ...others } = record.metadata.labels ?? {};
  return { ...record, metadata: { ...record.metadata, labels: others } };
}

function startOf({ status }: Workflow): number {
  return parseTime(status?.startedAt) ?? 0;
}
